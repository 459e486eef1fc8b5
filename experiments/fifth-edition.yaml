# Can four heroes of level 5 beat a young green dragon, and how much does it matter whom it goes for?
name: The young green dragon
description: Four heroes of level 5 meet a young green dragon.
trials: 10000
ruleset: fifth-edition
characters:
  Fighter: { preset: fighter, side: party }
  Rogue: { preset: rogue, side: party }
  Cleric: { preset: cleric, side: party }
  Wizard: { preset: wizard, side: party }
  Dragon: { preset: young-green-dragon }
# With a bestiary's file here in place of this sheet, any of its monsters is a preset.
bestiary:
  young-green-dragon:
    challenge: 8
    kind: dragon
    size: 4
    hp: 136
    ac: 18
    initiativeBonus: 1
    strSave: 4
    dexSave: 4
    conSave: 6
    intSave: 3
    wisSave: 4
    chaSave: 5
    immuneTo: poison
    conditionImmunities: poisoned
    rechargesOn: 5
    abilities:
      bite: { use: attack, toHit: 7, damage: 2d10 + 4, type: piercing, extra: 2d6, extraType: poison }
      claw: { use: attack, toHit: 7, damage: 2d6 + 4, type: slashing }
      multiattack: [bite, claw, claw]
      breath: { use: area, ability: con, dc: 14, damage: 12d6, type: poison, half: true, cost: { charge: 1 } }
    actions: [breath, multiattack]
rules:
  areaCatches: 3
