/**
 * Reads the prose of a stat block's entries, clause by clause. A clause is a pattern whose named groups become facts.
 * An entry is whole only if every one of its words belongs to some clause.
 */

/** What an entry says, such as `{ toHit: "+4", damage: "1d6+2", type: "slashing" }`. A flag is an empty string. */
export type Facts = Readonly<Record<string, string | undefined>>;

export interface Understood {
  readonly facts: Facts;
  readonly isWhole: boolean;
}

export const DAMAGE_TYPES =
  "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder".split(" ");
export const SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"];
export const CONDITIONS = "blinded frightened paralyzed poisoned prone restrained stunned unconscious".split(" ");
export const CREATURE_TYPES =
  "aberration beast celestial construct dragon elemental elf fey fiend giant humanoid monstrosity ooze plant undead".split(
    " ",
  );

/** The monster, which `tidied` has cut down to one word. */
export const SELF = "the [\\w'-]+";
const VICTIM = "(?:it|(?:the|a|that) (?:\\w+ed )?(?:target|creature))";
const TYPE = `(?:${DAMAGE_TYPES.join("|")})`;
const KIND = `an? (?:${CREATURE_TYPES.join("|")})`;
const ANY_DAMAGE = `<[^>]+> ${TYPE} damage`;
const NEAR = `within \\d+ feet of (?:it|that point|${SELF})`;
const AFTER_SAVE = "(?<=saving throw(?: against this magic| against disease)?,? )";
const AFTER_CONDITION = `(?<=(?:${CONDITIONS.join("|")}) )`;
const STATE = "(?:knocked |frightened|charmed|blinded|deafened|stunned|unconscious|prone|,? (?:and |or )?)+";

const damage = (dice: string, type: string): string => `<(?<${dice}>[^>]+)> (?<${type}>${TYPE}) damage`;
const upTo = (size: string): string => `(?:a )?(?<${size}>${SIZES.join("|")}) or smaller(?: creature)?`;

/** The rest of a sentence that is there for colour. It may hold no word of the rules of combat. */
const COLOUR = "(?<colour>[^.]*)";
const COMBAT_WORD =
  /\b(?:damage|sav(?:e|ing)|attack|hit|dc|ac\b|advantage|disadvantage|immun|resist|reaction|spell|die|dead|kill|regain|heal|can't|cannot|must|turn|invisible|swallow|grappl|charm|blinded|frighten|paraly|petrif|poisoned|prone|restrain|stun|unconscious|incapacit|exhaust|provided|unless)|[<>]/;

const ATTACKS = [
  `(?<reach>melee or ranged|melee|ranged) (?<means>weapon|spell) attack: (?<toHit>[+-]\\d+) to hit(?<unread>[^,]+)?, (?:(?:reach|range) [\\d/]+ feet(?: or |, ?))+` +
    `one (?:(?<onlyProne>)prone |${upTo("largestTarget")} )?(?:target|creature|(?=willing))(?: in ${SELF}'s space)?(?<unreadToo>[^.]+)?\\. hit:`,
  `(?<=hit: )<(?<damage>[^>]+)> (?<type>${TYPE}) damage`,
  `or ${ANY_DAMAGE} if (?:used|wielded) with two hands(?: to make a melee attack)?`,
  `or <(?<weakened>[^>]+)> ${TYPE} damage if ${SELF} has half of its hit points or fewer`,
  `(?<meleeOnly>)in melee or ${ANY_DAMAGE} at range`,
  `plus <(?<extra>[^>]+)> (?<extraType>${TYPE})(?: or ${TYPE})? damage(?: \\([\\w']+ choice\\))?`,
  `(?:if the target is (?:a creature|${upTo("largestHeld")}), )?${VICTIM} is grappled \\(escape dc (?<escape>\\d+)\\)`,
  `(?<restrains>)(?:until (?:this|the) grapple ends, ${VICTIM} is restrained|(?<=\\) and )restrained until the grapple ends)`,
  `(?<holdsOne>)(?:until this grapple ends, )?${SELF} can't (?:bite|constrict|use its \\w+ on) another target`,
  `${SELF} has (?<holds>two|ten) \\w+, each of which can grapple (?:only )?one target`,
  `(?<subdues>)(?:if the poison damage reduces the target to 0 hit points, the target|a creature reduced to 0 hit points by a swarm of \\w+) is stable but poisoned for 1 hour, even after regaining hit points, and (?:is )?paralyzed while poisoned in this way`,
  `${VICTIM} is (?<webs>)restrained by webbing\\. as an action, ${VICTIM} can make a dc (?<escape>\\d+) strength check, \\w+ (?:from )?the webbing on a success\\. the (?:effect ends if the )?webbing .*`,
  // None of these changes the fight that is being fought.
  `every 24 hours that elapse, [^.]*\\. this reduction lasts until the disease is cured\\. the creature dies if [^.]*`,
  `${AFTER_SAVE}or contract a disease\\. until the disease is cured, the target can't regain hit points except by magical means, [^.]* every 24 hours\\. if [^.]*`,
  `the poison lasts until it is removed by [^.]*`,
  `if the target is a flammable object${COLOUR}`,
  `if the target is a humanoid, it must succeed on a dc \\d+ \\w+ saving throw or be cursed with \\w+ lycanthropy`,
  `a humanoid slain by this attack rises 24 hours later as a zombie [^.]*\\. ${SELF} can have no more than \\w+ zombies under its control at one time`,
  `if the target is ${upTo("largestPulled")}, it must succeed on a strength contest against ${SELF} or be pulled${COLOUR}`,
];

const SAVES = [
  `${SELF} (?:exhales|breathes|spits|beats its wings|emits|(?<magical>)(?:magically emits|hurls a magical))${COLOUR}`,
  `(?<area>)each creature (?:of ${SELF}'s choice )?(?:that is )?(?:in (?:that|the|a \\d+-foot) (?:area|line|cone)|${NEAR})(?: and aware of it| that can (?:see|hear) (?:it|the \\w+))?(?= must)`,
  `(?<single>)(?:one creature of ${SELF}'s choice ${NEAR}(?= must)|${SELF} targets one creature it can see ${NEAR}(?:\\. if the target can see (?:it|${SELF}))?)`,
  `(?:if the target is (?:a creature(?: other than (?<spares>${KIND}(?: or (?:an? )?(?:${CREATURE_TYPES.join("|")}))?))?|${upTo("largestSaver")}), )?` +
    `(?:${VICTIM} )?must (?:then )?(?:make|succeed)(?: on)? a dc (?<dc>\\d+) (?<ability>str|dex|con|int|wis|cha)\\w+ saving throw(?<magical> against this magic)?(?: against disease)?`,
  `(?<area>)${SELF} targets one or more creatures it can see ${NEAR}\\. each target(?= must)`,
  `(?<slows>)on a failed save, ${VICTIM} can't use reactions, its speed is halved, and it can't make more than one attack on its turn\\. in addition, [^.]* not both\\. these effects last for 1 minute`,
  `${AFTER_SAVE}(?<weakens>)or have disadvantage on strength-based attack rolls, strength checks, and strength saving throws for 1 minute`,
  `${AFTER_SAVE}(?<half>)taking ${damage("saveDamage", "saveType")} on a failed save, or half as much damage on a successful one`,
  `${AFTER_SAVE}or take ${damage("saveDamage", "saveType")}`,
  `(?:${AFTER_SAVE}or |(?<=or take ${ANY_DAMAGE} and ))(?:be|become|fall) (?:pushed up to \\d+ feet away[\\w ]* and )?(?:knocked )?(?<inflicts>${CONDITIONS.join("|")})`,
  `(?:${AFTER_SAVE}or be (?:pushed|pulled) up to|(?<=saving throw\\. )on a failed save, ${VICTIM} is pushed) \\d+ feet${COLOUR}`,
  `${AFTER_SAVE}(?<drains>)or its hit point maximum is reduced by an amount equal to the damage taken\\. this reduction lasts until ${VICTIM} finishes a long rest\\. the target dies if this effect reduces its hit point maximum to 0`,
  `${AFTER_CONDITION}(?:for \\d+ (?:minute|hour)s?|until the disease is cured)`,
  `${AFTER_CONDITION}until the (?<untilEdge>start|end) of (?:(?<untilOwn>its|the (?:target|creature)'s)|${SELF}'s) next turn`,
  `(?<repeats>)${VICTIM} can repeat the saving throw (?:at the end of|on) each of its turns, ending the effect on itself (?:on a success|with a successful save)`,
  `(?<once>)if ${VICTIM}'s saving throw is successful or the effect ends for it, ${VICTIM} is immune to ${SELF}'s [\\w ]+ for the next 24 hours`,
  `(?<wakes>)this effect ends for ${VICTIM} if ${VICTIM} takes damage or someone uses an action to wake it`,
];

const TRAITS = [
  `(?<magicResistance>)${SELF} has advantage on saving throws against spells and other magical effects`,
  `(?<packTactics>)${SELF} has advantage on (?:an attack roll|attack rolls) against a creature if at least one of ${SELF}'s allies is within 5 feet of the creature and the ally isn't incapacitated`,
  `(?<bloodFrenzy>)${SELF} has advantage on melee attack rolls against any creature that doesn't have all its hit points`,
  `(?<magicWeapons>)${SELF}'s weapon attacks are magical`,
  `(?<legendaryResistance>)if ${SELF} fails a saving throw, it can choose to succeed instead`,
  `${SELF} regains (?<regeneration>\\d+) hit points at the start of its turn(?<whileUp> if it has at least 1 hit\\.? point)?`,
  `if ${SELF} takes (?<regenerationStoppedBy>${TYPE}(?: or ${TYPE})*) damage(?: or damage from holy water)?, this trait doesn't function at the start of ${SELF}'s next turn`,
  `(?<regeneratesFromZero>)${SELF} dies only if it starts its turn with 0 hit points and doesn't regenerate`,
  `(?<undeadFortitude>)if damage reduces ${SELF} to 0 hit points, it must make a constitution saving throw with a dc of 5 ?\\+ ?the damage taken, unless the damage is radiant or from a critical hit\\. on a success, ${SELF} drops to 1 hit point instead`,
  `if ${SELF} takes (?<relentless>\\d+) damage or less that would reduce it to 0 hit points, it is reduced to 1 hit point instead`,
  `(?<bursts>)when ${SELF} dies, it explodes(?: in a (?:burst|cloud) of${COLOUR})?`,
  `a creature that touches ${SELF} or hits it with a melee attack while ${NEAR} takes ${damage("sears", "searType")}`,
  `(?<reckless>)at the start of its turn, ${SELF} can gain advantage on all melee weapon attack rolls (?:it makes )?during that turn, but attack rolls against it have advantage until the start of its next turn`,
  `once per turn, ${SELF} can deal an extra <(?<martialAdvantage>[^>]+)> damage to a creature it hits with a weapon attack if that creature is within 5 feet of an ally of ${SELF} that isn't incapacitated`,
  `${SELF} deals an extra <(?<sneakAttack>[^>]+)> damage when it hits a target with a weapon attack and has advantage on the attack roll, or when the target is within 5 feet of an ally of ${SELF} that isn't incapacitated and ${SELF} doesn't have disadvantage on the attack roll`,
  `${SELF} has advantage on (?:wisdom \\(perception\\) checks and on )?(?:strength and dexterity )?saving throws (?:made )?against (?:being |effects that would knock it )(?<steadyAgainst>${STATE})(?=\\.|$)`,
  `(?<evasion>)if ${SELF} is subjected to an effect that allows it to make a dexterity saving throw to take only half damage, ${SELF} instead takes no damage if it succeeds on the saving throw, and only half damage if it fails`,
  `whenever ${SELF} is subjected to (?<absorbs>${TYPE}) damage, it takes no damage and instead regains a number of hit points equal to the \\k<absorbs> damage dealt`,
  `(?<neverHeals>)${SELF} can't regain hit points or gain temporary hit points`,
  `(?<sunlightSensitivity>)while in sunlight, ${SELF} has disadvantage on attack rolls, as well as on wisdom \\(perception\\) checks that rely on sight`,
  `${SELF} adds (?<parry>\\d+) to its ac against one melee attack that would hit it(?:\\. to do so, ${SELF} must see the attacker and be wielding a melee weapon)?`,
  `if ${SELF} moves at least \\d+ feet straight toward a (?:target|creature) and then hits it with (?:an?|its) (?<chargesWith>\\w+)(?: attack)? on the same turn(?:, the target takes an extra <(?<chargeDamage>[^>]+)> (?:${TYPE} )?damage)?`,
  `if the target is prone, ${SELF} can make (?:one|another) (?:attack with its )?(?<followsWith>\\w+) (?:attack )?against it as a bonus action`,
  `when ${SELF} reduces a creature to 0 hit points with a melee attack on its turn, ${SELF} can take a bonus action to move up to half its speed and make an? (?<rampagesWith>\\w+) attack`,
  `(?:a melee weapon deals|when ${SELF} hits with|(?<=are magical and )deal) [^.]* \\(included in the attacks?\\)`,
];

/** Movement, senses, and what has no part in a fight. */
const IDLE = [
  `(?:as a bonus action, |with a 10-foot running start, |while out of water, )?${SELF} (?:can (?:then |magically )?(?:breathe|hold its breath|climb|burrow|move|fly|long jump|occupy|enter a hostile|mimic|communicate|transmit|pinpoint|perfectly recall|see \\d)|moves up to|sheds \\w+ light|ignores movement|knows|senses|is considered to be|makes a wisdom \\(perception\\) check)${COLOUR}`,
  `${SELF} (?:has advantage on (?:wisdom \\(perception\\)|dexterity \\(stealth\\)) checks|can't use its blindsight while|doesn't provoke (?:an )?opportunity attacks?|moves up to its speed without provoking opportunity attacks|magically teleports,|deals double damage to objects and structures)${COLOUR}`,
  `${SELF}(?:'s long jump is| can magically command any shark| is immune to any spell or effect that would alter its form| can use its action to polymorph into)${COLOUR}`,
  `(?:its statistics(?:, other than its (?:size|ac|size and ac),)? are the same in each form|it reverts to its true form if it dies|(?:any )?equipment it is wearing or carrying isn ?'t transformed)(?:, except for the speed changes noted)?`,
  `(?:while ${SELF} remains motion ?less|while in contact with a web|magical darkness doesn't impede|additionally, difficult terrain|it can move through a space|while doing so, ${SELF} doesn't disturb|this form of telepathy|flammable objects that aren't|when one of ${SELF}'s heads is asleep|being underwater doesn't grant resistance against this damage)${COLOUR}`,
  `(?:on each of its turns, )?${SELF} can (?:use a bonus action to )?take the (?:dash, )?disengage,? or hide action(?: as a bonus action on each of its turns)?`,
  `(?:as a bonus action, ${SELF} can magically shift from the material plane|a \\d+-foot-radius cloud of ink extends all around ${SELF} if it is underwater|the area is heavily obscured for 1 minute, although a significant current|after releasing the ink|when bright light or a creature is ${NEAR}, it emits a shriek|${SELF} continues to shriek|${SELF} has twenty-four tail spikes|used spikes regrow)${COLOUR}`,
  `(?:before or after teleporting, ${SELF} can make one \\w+ attack|a \\w+ that dies in the nine hells comes back to life [^.]*|${SELF} is incapacitated while in the area of an antimagic field\\. if targeted by dispel magic, [^.]*)`,
  `it takes <[^>]+> force damage if it ends its turn inside an object`,
  `a creature that hears the sounds can tell they are imitations with a successful dc \\d+ wisdom \\(insight\\) check`,
];

let clauses: RegExp[] | undefined;

/** Lower case and plain spelling, with each amount of damage as `<2d6+3>` and the monster's name as one word. */
export function tidied(prose: string, monster: string): string {
  const name = monster.toLowerCase().match(/[a-z'-]+/g) ?? [];
  return prose
    .toLowerCase()
    .replace(/[*_]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[−–]/g, "-")
    .replace(/\s+/g, " ")
    .replace(/ ([.,])/g, "$1")
    .replace(/\bft\b\.?/g, "feet")
    .replace(/\d+ \((\d+d\d+(?: ?[+-] ?\d+)?)\)/g, (_, dice: string) => `<${dice.replaceAll(" ", "")}>`)
    .replace(new RegExp(`\\b(\\d+(?:d\\d+(?:[+-]\\d+)?)?) (?=${TYPE} damage)`, "g"), "<$1> ")
    .replace(new RegExp(`\\bthe (?:(?:${name.join("|")}) )+(?=(?:${name.join("|")})\\b)`, "g"), "the ")
    .trim();
}

/** A clause does not count if it would overwrite a fact, as a second saving throw in one attack would. */
function clauseAt(text: string, at: number, known: Facts): { facts: Facts; end: number } | undefined {
  clauses ??= [...ATTACKS, ...SAVES, ...TRAITS, ...IDLE].map((clause) => new RegExp(`(?:${clause})(?!\\w)`, "y"));
  for (const clause of clauses) {
    clause.lastIndex = at;
    const match = clause.exec(text);
    if (match === null) continue;
    const { colour = "", ...groups } = match.groups ?? {};
    const found = Object.entries(groups).filter(([, value]) => value !== undefined);
    if (COMBAT_WORD.test(colour) || found.some(([key, value]) => value !== "" && key in known)) continue;
    return { facts: Object.fromEntries(found), end: clause.lastIndex };
  }
  return undefined;
}

/** Takes `tidied` text. At words that no clause fits, it passes over the rest of that sentence. */
export function understand(text: string): Understood {
  let facts: Facts = {};
  let isWhole = true;
  for (let at = 0; ; ) {
    at += /^[., ]*(?:and )?/.exec(text.slice(at))?.[0].length ?? 0;
    if (at >= text.length) return { facts, isWhole: isWhole && !facts.unread && !facts.unreadToo };
    const clause = clauseAt(text, at, facts);
    facts = { ...facts, ...clause?.facts };
    isWhole &&= clause !== undefined;
    at = clause?.end ?? `${text}.`.indexOf(".", at);
  }
}
