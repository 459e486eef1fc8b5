# Combat in the fifth edition of the best-known role-playing game, by its 2014 rules.
# docs/fifth-edition.md shows how to use it, and docs/games.md explains every key.
game: fifth-edition
title: Fifth edition
credit: >-
  Unofficial. The rules follow the System Reference Document 5.1 by Wizards of the Coast LLC,
  which is under the Creative Commons Attribution 4.0 International licence.

words:
  abilityScore: [str, dex, con, int, wis, cha]
  damageType:
    [acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]
  creatureType:
    [
      aberration,
      beast,
      celestial,
      construct,
      dragon,
      elemental,
      elf,
      fey,
      fiend,
      giant,
      humanoid,
      monstrosity,
      ooze,
      plant,
      undead,
    ]
  material: [ordinary, silvered, adamantine, enchanted]
  line: [front, back]
  distance: [melee, ranged, either]
  ending: [withFight, onSave, nextTurn, onDamage, withGrapple]
  feature:
    [
      bloodFrenzy,
      evasion,
      magicResistance,
      neverHeals,
      packTactics,
      risesFromZero,
      sunlightSensitivity,
      undeadFortitude,
    ]

settings:
  partyLevel: { default: 5, min: 1, max: 20, meaning: The level of each hero whose sheet gives none. }
  areaCatches:
    default: 100
    min: 1
    assumed: true
    meaning: The most enemies that a breath, a fireball or another area catches. It catches no allies.
  roomToCharge:
    default: false
    assumed: true
    meaning: Whether creatures have a run-up in the first round, for Charge, Pounce and the like.
  sunlight: { default: false, assumed: true, meaning: Whether the fight is in sunlight. }
  alwaysSaveAgain:
    default: true
    assumed: true
    meaning: The poisoned and the paralysed save again as each of their turns ends, even where the stat block gives no such save.
  helplessFailSaves:
    default: false
    assumed: true
    meaning: Whether the paralysed, stunned, petrified and unconscious fail Strength and Dexterity saves outright, as in the book.
  fallenAreSpared:
    default: false
    assumed: true
    meaning: Whether dying heroes live when their whole side has fallen. Otherwise the victors kill them.

tables: # each by level
  proficiencyAt: { 1: 2, 5: 3, 9: 4, 13: 5, 17: 6 }
  modifierAt: { 1: 3, 4: 4, 8: 5 } # of a hero's best ability score
  attacksAt: { 1: 1, 5: 2, 11: 3, 20: 4 }
  cantripDiceAt: { 1: 1, 5: 2, 11: 3, 17: 4 }
  slotsAt: { 1: 2, 2: 3, 3: 6, 4: 7 }
  highSlotsAt: { 1: 0, 5: 2, 6: 3, 7: 4, 8: 5, 9: 7, 10: 8, 11: 9, 13: 10, 15: 11, 17: 12, 18: 13, 19: 14, 20: 15 }

attributes:
  hero: { default: false, meaning: "At 0 HP a hero is dying, and anyone else is dead." }
  level: { default: partyLevel, min: 1, max: 20, meaning: A hero's level. }
  challenge: { default: 0, decimal: true, meaning: "A monster's challenge rating, which no rule reads." }
  hp:
    default: hitDie + (level - 1) * (floor(hitDie / 2) + 1) + level * toughness
    min: 0
    max: start.hp
    label: HP
    aliases: [hit points]
  ac: { default: 10, label: AC, aliases: [armor class, armour class] }
  initiativeBonus: 0
  strSave: 0
  dexSave: 0
  conSave: 0
  intSave: 0
  wisSave: 0
  chaSave: 0
  trainedSaves: { listOf: abilityScore, meaning: Saves to which a hero adds the proficiency bonus of its level. }
  escapeBonus: { default: 0, meaning: The better of Athletics and Acrobatics. }
  hitDie: { default: 8, min: 1, meaning: The sides of a hero's Hit Dice. }
  toughness: { default: 2, meaning: "A hero's Constitution modifier, for hit points." }
  size: { default: 3, min: 1, max: 6, meaning: "From 1 for Tiny, through 3 for Medium, to 6 for Gargantuan." }
  kind: { oneOf: creatureType, default: humanoid, meaning: An elf counts as a humanoid too. }
  rank: { oneOf: line, default: front, meaning: The back rank is out of melee while an ally stands in front. }
  weapons: { oneOf: material, default: ordinary, meaning: What its weapons are. }
  resists: { listOf: damageType }
  immuneTo: { listOf: damageType }
  vulnerableTo: { listOf: damageType }
  absorbs: { listOf: damageType, meaning: Damage of these types heals it. }
  resistsMundane: { listOf: damageType, meaning: "Resisted only from weapons, and not from those under harmedBy." }
  immuneToMundane: { listOf: damageType, meaning: Likewise for immunity. }
  harmedBy: { listOf: material, meaning: "Weapons that are not mundane to it, besides enchanted ones." }
  conditionImmunities: { listOf: conditions }
  steadyAgainst: { listOf: conditions, meaning: It saves against these with advantage. }
  features: { listOf: feature }
  evasionLevel: { default: 21, meaning: The level at which a hero gains Evasion. }
  regeneration: { default: 0, meaning: HP regained as its turn starts. }
  regenerationStoppedBy: { listOf: damageType }
  rechargesOn: { default: 7, meaning: The least roll of a d6 that gives back its charge. }
  caster: { default: false, meaning: It has the spell slots of its level. }

  # What is spent and regained.
  slots: { default: "if(caster, slotsAt(level), 0)", min: 0, label: spell slots of levels 1 and 2 }
  highSlots: { default: "if(caster, highSlotsAt(level), 0)", min: 0, label: spell slots of level 3 and up }
  hitDice: { default: "if(hero, level, 0)", min: 0, hidden: true }
  legendaryActions: { default: 0, min: 0, hidden: true }
  legendaryMoment:
    { default: 1, min: 0, hidden: true, meaning: Each turn of another has room for one legendary action. }
  legendaryResistances: { default: 0, min: 0, hidden: true }
  charge: { default: 1, min: 0, hidden: true, meaning: Spent by an action that recharges. }
  lastReserve: { default: 1, min: 0, hidden: true, meaning: "Spent by Second Wind or Relentless, until a rest." }
  surges: { default: "if(level >= 17, 2, if(level >= 2, 1, 0))", min: 0, hidden: true }
  reaction: { default: 1, min: 0, hidden: true }
  bonusAction: { default: 1, min: 0, hidden: true }
  bloodlust: { default: 0, min: 0, hidden: true, meaning: "It has felled someone this turn, for Rampage." }
  turnAttacks: { default: 0, hidden: true, meaning: "The attacks that it has made this turn, while it is slowed." }
  turnSpell: { default: 1, min: 0, hidden: true, meaning: A turn has room for one spell from a slot. }
  deathSavesPassed: { default: 0, hidden: true }
  deathSavesFailed: { default: 0, hidden: true }
  slain: { default: false, hidden: true }

arguments:
  toHit: 0
  reach: { oneOf: distance, default: melee }
  spell: { default: false, meaning: An attack that is not made with a weapon. }
  criticalFrom: 20
  onlyProne: { default: false, meaning: Only the prone can be attacked so. }
  holds: { default: 0, meaning: "With this many in its grip, it can attack only those. 0 is no limit." }
  onHit: { listOf: actions, meaning: "What else a hit does, such as a save or a grapple." }
  damage: { dice: 0 }
  type: { oneOf: damageType }
  extra: { dice: 0, meaning: Damage of a second type. }
  extraType: { oneOf: damageType }
  subdues: { default: false, meaning: A hero whom this damage fells is stable but paralysed. }
  ability: { oneOf: abilityScore, default: con }
  dc: 10
  half: { default: false, meaning: A successful save still takes half of the damage. }
  magical: { default: false, meaning: Magic Resistance helps against it. }
  inflicts: { oneOf: conditions }
  ends: { oneOf: ending, default: withFight }
  sustained: { default: false, meaning: The condition ends with the caster's concentration. }
  spares: { listOf: creatureType }
  largest: { default: 6, meaning: The largest size that it works on. }
  bonus: 0
  healing: { dice: 0 }
  # An attack tells its wound these three.
  isHit: false
  inMelee: false
  critical: false

derived:
  proficiency: proficiencyAt(level)
  modifier: modifierAt(level)
  spellDc: 8 + proficiency + modifier
  bloodied: hp * 2 <= start.hp
  charging: roomToCharge and round = 1
  helpless: paralyzed or unconscious or envenomed
  rollWith(favour): if(favour > 0, 2d20kh1, if(favour < 0, 2d20kl1, 1d20))
  blessing: if(blessed, 1d4, 0)

  # Who can reach whom.
  inFront: rank = front or not any(allies, rank = front)
  adjacent: inFront and target.inFront
  shoots: reach = ranged or (reach = either and not inFront)
  flanks: target.inFront and any(allies, inFront and not incapacitated)
  gripAllows: holds = 0 or target.grappled.mine or count(enemies, grappled.mine) < holds
  charms: target.charmed.mine

  advantage: >-
    target.helpless or target.stunned or target.petrified or target.restrained or target.blinded or target.reckless
    or (target.prone and adjacent) or invisible or (packTactics in features and flanks)
    or (not shoots and (reckless or (bloodFrenzy in features and target.hp < target.start.hp)))
  disadvantage: >-
    poisoned or frightened or blinded or restrained or prone or (weakened and not shoots and not spell) or target.invisible or (target.prone and not adjacent)
    or (shoots and inFront) or (sunlight and sunlightSensitivity in features)

  saveBonus: >-
    if(ability = str, strSave, if(ability = dex, dexSave, if(ability = con, conSave,
    if(ability = int, intSave, if(ability = wis, wisSave, chaSave))))) + if(ability in trainedSaves, proficiency, 0)
  saveAdvantage: (magical and magicResistance in features) or inflicts in steadyAgainst
  savingThrow: rollWith(saveAdvantage - ((restrained and ability = dex) or (weakened and ability = str))) + saveBonus + blessing
  failsOutright: helplessFailSaves and (ability = str or ability = dex) and (helpless or stunned or petrified)
  evades: half and ability = dex and (evasion in features or level >= evasionLevel)
  isSpared: kind in spares or (kind = elf and humanoid in spares) or size > largest

  # What is left of some damage after the target's defences.
  mundane: isHit and not spell and weapons != enchanted and not (weapons in target.harmedBy)
  ignored(type): type in target.immuneTo or type in target.absorbs or (mundane and type in target.immuneToMundane)
  resisted(type): type in target.resists or (mundane and type in target.resistsMundane) or target.petrified
  taken(points, type): >-
    if(ignored(type), 0, if(resisted(type), floor(max(points, 0) / 2), max(points, 0)) * if(type in target.vulnerableTo, 2, 1))

down: hp = 0
out: hp = 0 and not (risesFromZero in features)
dead: slain or deathSavesFailed >= 3 or (hp = 0 and not hero and not (risesFromZero in features))
initiative: 1d20 + initiativeBonus

actions:
  # A sheet's abilities are made from these templates.
  attack:
    template: true
    when: >-
      (shoots or adjacent) and (target.prone or not onlyProne) and gripAllows and not target.isSpared
      and not target.charms and not (slowed and turnAttacks > 0)
    gain: { turnAttacks: slowed }
    rolls:
      edge: advantage - disadvantage
      natural: rollWith(edge)
      attackRoll: natural + toHit + blessing
    outcomes:
      miss:
        when: natural = 1 or (natural < criticalFrom and attackRoll < target.ac)
      critical hit:
        when: natural >= criticalFrom or (target.helpless and adjacent)
        do: [{ use: wound, isHit: true, inMelee: not shoots, critical: true }, onHit]
      hit:
        do: [{ use: wound, isHit: true, inMelee: not shoots }, onHit]
  wound:
    template: true
    rolls:
      dealt: damage + if(critical, diceOf(damage), 0)
      dealtToo: extra + if(critical, diceOf(extra), 0)
      harm: taken(dealt, type) + taken(dealtToo, extraType)
    lose: { target.hp: harm }
    gain: { target.hp: "if(type in target.absorbs, dealt, 0) + if(extraType in target.absorbs, dealtToo, 0)" }
    do: { use: subdue, when: subdues and target.down }
  subdue:
    template: true
    set: { target.deathSavesPassed: 3 }
    inflict: target.envenomed
  save:
    template: true
    when: not target.down and not target.isSpared
    rolls: { saveRoll: "if(target.failsOutright, 0, target.savingThrow)" }
    outcomes:
      saved:
        when: saveRoll >= dc
        do: { use: wound, when: half and not target.evades, damage: damage / 2 }
      failed:
        inflict: target.inflicts
        do: { use: wound, when: type != none, damage: "if(target.evades, damage / 2, damage)" }
  area:
    template: true
    target: enemies
    upTo: areaCatches
    rolls: { areaDamage: damage }
    do: { use: save, damage: areaDamage }
  burst: { use: area, template: true, on: dead, forced: true, target: others, upTo: 1000 }
  grapple:
    template: true
    when: not target.down and not target.isSpared and not (grappled in target.conditionImmunities)
    inflict: [target.grappled, target.inflicts]
  fell: { template: true, when: target.down, set: { bloodlust: 1 } }
  heal:
    template: true
    target: ally
    reachesDown: true
    when: not (neverHeals in target.features)
    gain: { target.hp: healing }
  sustain: { template: true, target: enemy, inflict: self.concentrating, do: { use: save, sustained: true } }
  bless: { template: true, target: allies, upTo: 3, inflict: [self.concentrating, target.blessed] }
  guard: { template: true, target: self, inflict: [self.concentrating, self.guarded] }

  escape:
    meaning: It tries to break a grapple.
    target: self
    when: grappled
    rolls: { escapeCheck: rollWith(-(poisoned or frightened)) + escapeBonus }

  # Reactions and traits that a sheet may have.
  parry:
    template: true
    on: { rolledAgainst: attackRoll }
    when: >-
      cause.reach != ranged and cause.inFront and not blinded and cause.natural > 1
      and cause.natural < cause.criticalFrom and cause.attackRoll >= ac and cause.attackRoll < ac + bonus
    cost: { reaction: 1 }
    lose: { cause.attackRoll: bonus }
  shield:
    template: true
    on: { rolledAgainst: attackRoll }
    when: cause.natural > 1 and cause.natural < cause.criticalFrom and cause.attackRoll >= ac and cause.attackRoll < ac + 5
    cost: { reaction: 1, slots: 1 }
    inflict: self.shielded
  uncannyDodge:
    template: true
    on: { rolledAgainst: harm }
    when: level >= 5 and cause.isHit and cause.harm > 0
    cost: { reaction: 1 }
    set: { cause.harm: cause.harm / 2 }
  legendary: { template: true, on: endOfTurn, of: others, cost: { legendaryActions: 1, legendaryMoment: 1 } }
  recklessAttack: { template: true, on: startOfTurn, inflict: self.reckless }
  extraDamage:
    template: true
    on: { rolled: dealt }
    forced: true
    limit: { perTurn: 1 }
    when: cause.isHit
    gain: { cause.dealt: "damage + if(cause.critical, diceOf(damage), 0)" }
  martialAdvantage:
    use: extraDamage
    template: true
    when: cause.isHit and not cause.spell and any(allies, inFront and not incapacitated)
  sneakAttack:
    use: extraDamage
    template: true
    when: >-
      cause.isHit and not cause.spell
      and (cause.edge > 0 or (cause.edge = 0 and any(allies, inFront and not incapacitated)))
  retaliate:
    { template: true, on: { rolledAgainst: dealt }, forced: true, target: cause, when: cause.inMelee, do: wound }
  relentless:
    template: true
    on: { losing: hp }
    forced: true
    when: amount >= hp and amount <= bonus
    cost: { lastReserve: 1 }
    set: { amount: hp - 1 }

  # The rules that hold for everyone.
  regenerate:
    on: startOfTurn
    forced: true
    when: regeneration > 0 and (not down or risesFromZero in features)
    cure: seared
    outcomes:
      dies: { when: seared and down, set: { slain: true } }
      stopped: { when: seared }
      heals: { gain: { hp: regeneration } }
  sear:
    on: { lost: hp }
    forced: true
    when: cause.type in regenerationStoppedBy or cause.extraType in regenerationStoppedBy
    inflict: self.seared
  ready:
    on: startOfTurn
    forced: true
    set:
      reaction: not slowed
      bonusAction: not slowed
      turnSpell: 1
      turnAttacks: 0
      bloodlust: 0
      legendaryActions: start.legendaryActions
  nextMoment: { on: startOfTurn, of: others, forced: true, when: legendaryActions > 0, set: { legendaryMoment: 1 } }
  standUp: { on: startOfTurn, forced: true, when: prone and not (incapacitated or grappled or restrained), cure: prone }
  recharge:
    on: startOfTurn
    forced: true
    when: charge = 0
    outcomes:
      recharges: { when: 1d6 >= rechargesOn, set: { charge: 1 } }
  legendaryResistance:
    on: { rolledAgainst: saveRoll }
    forced: true
    when: cause.saveRoll < cause.dc
    cost: { legendaryResistances: 1 }
    set: { cause.saveRoll: cause.dc }
  fortitude:
    on: { losing: hp }
    forced: true
    when: >-
      undeadFortitude in features and amount >= hp
      and not (cause.critical or cause.type = radiant or cause.extraType = radiant)
    outcomes:
      keeps going: { when: savingThrow >= 5 + amount, set: { amount: hp - 1 } }
  massiveDamage:
    { on: { losing: hp }, forced: true, when: hero and amount >= hp + start.hp, set: { hp: 0, slain: true } }
  revive: { on: { gained: hp }, forced: true, when: hero, set: { deathSavesPassed: 0, deathSavesFailed: 0 } }
  aftermath:
    on: endOfFight
    forced: true
    when: hero and down
    outcomes:
      tended: { when: allies > 0 or fallenAreSpared, set: { deathSavesPassed: 3, deathSavesFailed: 0 } }
      finished off: { set: { slain: true } }

  # What conditions and rests do.
  shakeOff:
    template: true
    target: self
    when: ends = onSave or (ends = withFight and alwaysSaveAgain and (inflicts = poisoned or inflicts = paralyzed))
    rolls: { saveRoll: savingThrow }
    outcomes:
      recovers: { when: saveRoll >= dc, cure: inflicts }
  wearOff: { template: true, target: self, when: ends = nextTurn, cure: inflicts }
  keepConcentration:
    template: true
    target: self
    rolls: { saveRoll: savingThrow }
    outcomes:
      loses the spell: { when: saveRoll < dc, cure: concentrating }
  spendHitDie:
    template: true
    target: self
    outcomes:
      spends one:
        when: hitDice > 0 and (hp = 0 or start.hp - hp > hitDie / 2 + toughness)
        lose: { hitDice: 1 }
        gain: { hp: 1d(hitDie) + toughness }

conditions:
  incapacitated: { while: down or helpless or stunned or petrified, skipsTurn: true }
  prone: { until: endOfFight, immune: prone in conditionImmunities }
  invisible: { until: endOfFight }
  petrified: { immune: petrified in conditionImmunities }
  grappled:
    until: endOfFight
    remembers: [dc]
    endsWhen: source.incapacitated or down
    triggers:
      breakFree: { on: { rolled: escapeCheck }, when: cause.escapeCheck >= dc, cure: grappled }

  # These end as the ability that inflicted them says, by its `ends`.
  blinded:
    until: endOfFight
    immune: blinded in conditionImmunities
    remembers: [inflicts, ends, ability, dc, magical]
    endOfTurn: { do: [shakeOff, wearOff] }
  charmed:
    until: endOfFight
    immune: charmed in conditionImmunities
    remembers: [inflicts, ends, ability, dc, magical]
    endOfTurn: { do: [shakeOff, wearOff] }
  frightened:
    until: endOfFight
    immune: frightened in conditionImmunities
    remembers: [inflicts, ends, ability, dc, magical]
    endOfTurn: { do: [shakeOff, wearOff] }
    endsWhen: source.dead
  paralyzed:
    until: endOfFight
    immune: paralyzed in conditionImmunities
    remembers: [inflicts, ends, ability, dc, magical, sustained]
    endOfTurn: { do: [shakeOff, wearOff] }
    endsWhen: sustained and not source.concentrating
  poisoned:
    until: endOfFight
    immune: poisoned in conditionImmunities
    remembers: [inflicts, ends, ability, dc, magical]
    endOfTurn: { do: [shakeOff, wearOff] }
  restrained:
    until: endOfFight
    immune: restrained in conditionImmunities
    remembers: [inflicts, ends, ability, dc, magical]
    endOfTurn: { do: [shakeOff, wearOff] }
    endsWhen: ends = withGrapple and not grappled
  slowed:
    meaning: It makes one attack a turn, and from its next turn on has no bonus action or reaction.
    until: endOfFight
    remembers: [inflicts, ends, ability, dc, magical]
    endOfTurn: { do: [shakeOff, wearOff] }
  weakened:
    meaning: It has disadvantage on melee weapon attacks and Strength saves.
    until: endOfFight
    remembers: [inflicts, ends, ability, dc, magical]
    endOfTurn: { do: [shakeOff, wearOff] }
  stunned:
    until: endOfFight
    immune: stunned in conditionImmunities
    remembers: [inflicts, ends, ability, dc, magical]
    endOfTurn: { do: [shakeOff, wearOff] }
  unconscious:
    until: endOfFight
    immune: unconscious in conditionImmunities
    remembers: [inflicts, ends, ability, dc, magical]
    endOfTurn: { do: [shakeOff, wearOff] }
    triggers:
      wake: { on: { lost: hp }, when: ends = onDamage, cure: unconscious }

  dying:
    while: hero and hp = 0 and deathSavesPassed < 3
    effect:
      rolls: { deathSave: 1d20 }
      outcomes:
        rallies: { when: deathSave = 20, gain: { hp: 1 } }
        holds on: { when: deathSave >= 10, gain: { deathSavesPassed: 1 } }
        sinks: { gain: { deathSavesFailed: "if(deathSave = 1, 2, 1)" } }
  envenomed: { hidden: true, meaning: Paralysed until a rest. }
  seared: { until: endOfFight, hidden: true, meaning: Its next regeneration fails. }
  reckless: { until: startOfTurn }
  shielded: { until: startOfTurn, modifiers: { ac: 5 } }
  concentrating:
    until: endOfFight
    endsWhen: incapacitated
    triggers:
      shaken: { on: { lost: hp }, when: not down, do: { use: keepConcentration, dc: "max(10, amount / 2)" } }
  blessed: { until: endOfFight, endsWhen: not source.concentrating }
  guarded:
    until: endOfFight
    endsWhen: not concentrating
    triggers:
      guardians:
        on: startOfTurn
        of: enemies
        target: cause
        when: target.inFront
        limit: { perRound: areaCatches }
        do: { use: save, ability: wis, dc: spellDc, damage: 3d8, type: radiant, half: true, magical: true }

stages:
  short-rest:
    meaning: Heroes spend Hit Dice while they lack more HP than one gives on average, and regain what a rest gives back.
    set: { lastReserve: 1, surges: start.surges, charge: 1 }
    cure: envenomed
    do: { use: spendHitDie, times: level }

presets:
  fighter:
    hero: true
    hitDie: 10
    ac: 18
    initiativeBonus: 1
    strSave: 3
    dexSave: 1
    conSave: 2
    wisSave: 1
    trainedSaves: [str, con]
    escapeBonus: 5
    abilities:
      longsword: # a champion who duels
        use: attack
        toHit: proficiency + modifier
        damage: 1d8 + modifier + 2
        type: slashing
        criticalFrom: if(level >= 15, 18, if(level >= 3, 19, 20))
        times: attacksAt(level)
      action-surge: { use: longsword, takes: 0, cost: { surges: 1 } }
      second-wind:
        { use: heal, target: self, healing: 1d10 + level, takes: 0, cost: { bonusAction: 1, lastReserve: 1 } }
    actions: [{ use: second-wind, when: bloodied }, longsword, action-surge]
  rogue:
    hero: true
    ac: 15
    initiativeBonus: 3
    dexSave: 3
    conSave: 2
    intSave: 1
    wisSave: 1
    trainedSaves: [dex, int]
    escapeBonus: 5
    evasionLevel: 7
    abilities:
      rapier: { use: attack, toHit: proficiency + modifier, damage: 1d8 + modifier, type: piercing }
      shortbow: { use: rapier, reach: ranged, damage: 1d6 + modifier }
      sneak-attack: { use: sneakAttack, damage: ((level + 1) / 2)d6 }
      uncanny-dodge: { use: uncannyDodge }
    actions: [rapier, shortbow, uncanny-dodge]
  cleric:
    hero: true
    caster: true
    ac: 18
    strSave: 2
    conSave: 2
    wisSave: 3
    chaSave: 1
    trainedSaves: [wis, cha]
    escapeBonus: 2
    abilities:
      healing-word: # of the life domain
        { use: heal, healing: 1d4 + modifier + 3, takes: 0, cost: { bonusAction: 1, turnSpell: 1, slots: 1 } }
      spirit-guardians: { use: guard, when: not concentrating, cost: { turnSpell: 1, highSlots: 1 } }
      bless: { use: bless, when: not concentrating, cost: { turnSpell: 1, slots: 1 } }
      sacred-flame:
        { use: save, ability: dex, dc: spellDc, damage: (cantripDiceAt(level))d8, type: radiant, magical: true }
    actions:
      - { use: healing-word, when: target.down }
      - spirit-guardians
      - { use: bless, when: allies > 0 and slots > 1 }
      - sacred-flame
  wizard:
    hero: true
    caster: true
    hitDie: 6
    ac: 12
    rank: back
    initiativeBonus: 2
    strSave: -1
    dexSave: 2
    conSave: 2
    intSave: 3
    wisSave: 1
    trainedSaves: [int, wis]
    escapeBonus: 2
    abilities:
      fireball:
        use: area
        ability: dex
        dc: spellDc
        damage: 8d6
        type: fire
        half: true
        magical: true
        cost: { highSlots: 1 }
      hold-person:
        use: sustain
        when: level >= 3 and (target.kind = humanoid or target.kind = elf) and not any(enemies, paralyzed.mine)
        cost: { slots: 1 }
        ability: wis
        dc: spellDc
        magical: true
        inflicts: paralyzed
        ends: onSave
      magic-missile: { use: wound, damage: 3d4 + 3, type: force, cost: { slots: 1 } }
      fire-bolt:
        use: attack
        reach: ranged
        spell: true
        toHit: proficiency + modifier
        damage: (cantripDiceAt(level))d10
        type: fire
      shield: { use: shield }
    actions:
      - { use: fireball, when: not (fire in target.immuneTo) }
      - { use: hold-person, when: allies > 0 and target.hp > 30 and slots > 1 }
      - { use: fire-bolt, when: fire in target.regenerationStoppedBy }
      - { use: magic-missile, when: slots > 1 }
      - fire-bolt
      - shield
