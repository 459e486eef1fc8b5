// Makes a sheet of games/fifth-edition.game.yaml from a stat block. Where a field and the prose disagree, the prose is the rule.

import type { Plain, PlainRecord } from "../../common/plain.ts";
import { mapValues } from "../../common/plain.ts";
import { printable } from "../../common/text.ts";
import { labelOf } from "../../engine/api/field.ts";
import { toId } from "../parse/names.ts";
import type { Option } from "./multiattack.ts";
import { multiattackOf, optionNamed } from "./multiattack.ts";
import type { Facts, Understood } from "./prose.ts";
import { CONDITIONS, CREATURE_TYPES, DAMAGE_TYPES, SELF, SIZES, tidied, understand } from "./prose.ts";
import type { Entry, StatBlock } from "./stat-block.ts";
import { ABILITY_SCORES, OTHER_SECTIONS } from "./stat-block.ts";

type Written = Record<string, Plain | undefined>;

/** An entry, as far as its prose was understood. */
interface Reading extends Understood {
  readonly entry: Entry;
  readonly id: string;
  readonly text: string;
}

const FEATURES = [
  "bloodFrenzy",
  "evasion",
  "magicResistance",
  "neverHeals",
  "packTactics",
  "sunlightSensitivity",
  "undeadFortitude",
];
/** These are understood, and the game has no rule for them. */
const BEYOND_THE_GAME = ["drains"];
const ALL_CONDITIONS = [...CONDITIONS, "charmed", "grappled", "petrified"];
const LEGENDARY_ACTIONS = 3;

const wordsAmong = (text: string | undefined, words: readonly string[]): string[] =>
  words.filter((word) => new RegExp(`\\b${word}\\b`).test(text ?? ""));
const sizeOf = (word: string | undefined): number | undefined =>
  SIZES.indexOf(word?.toLowerCase() ?? "") + 1 || undefined;
const modifierOf = (score: number): number => Math.floor((score - 10) / 2);
const numberIn = (text: string | undefined): number | undefined => (text === undefined ? undefined : Number(text));
const flagIn = (fact: string | undefined): true | undefined => (fact === undefined ? undefined : true);

/** Without what is not there. */
function tidy(written: Written): PlainRecord {
  const isThere = (value: Plain | undefined): boolean =>
    value !== undefined && !(typeof value === "object" && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(written).filter(([, value]) => isThere(value))) as PlainRecord;
}

function averageOf(...dice: (string | undefined)[]): number {
  const terms = dice.flatMap((each) => [...(each ?? "").matchAll(/([+-]?\d+)(?:d(\d+))?/g)]);
  return terms.reduce((sum, [, count, sides = 1]) => sum + (Number(count) * (Number(sides) + 1)) / 2, 0);
}

function conditionIn(facts: Facts): string | undefined {
  return "slows" in facts ? "slowed" : "weakens" in facts ? "weakened" : facts.inflicts;
}

function saveOf(facts: Facts): Written {
  const { repeats, wakes, untilEdge } = facts;
  const inflicts = conditionIn(facts);
  const ends = repeats !== undefined ? "onSave" : wakes !== undefined ? "onDamage" : untilEdge && "nextTurn";
  return {
    ability: facts.ability,
    dc: Number(facts.dc),
    damage: facts.saveDamage,
    type: facts.saveType,
    half: flagIn(facts.half),
    magical: flagIn(facts.magical),
    inflicts,
    ends: inflicts && ends,
    spares: wordsAmong(facts.spares, CREATURE_TYPES),
    largest: sizeOf(facts.largestSaver),
  };
}

const hasSave = (facts: Facts): boolean =>
  facts.dc !== undefined && (facts.saveDamage ?? conditionIn(facts)) !== undefined;
/** A save that only pushes or pulls is about movement. */
const isIdle = (facts: Facts): boolean =>
  Object.keys(facts).every((key) => ["area", "single", "dc", "ability", "magical"].includes(key));

/** An entry that offers one of several, as a metallic dragon's breath does, is one entry for each. */
function entriesIn(entry: Entry): Entry[] {
  const [opening, ...lines] = (entry.desc ?? "").split("\n");
  const parts = lines.map((line) => /^\W*([^.]{1,60})\.\W* (.*)$/.exec(line));
  if (!/one of the following/.test(opening) || parts.length === 0 || parts.includes(null)) return [entry];
  return parts.map((part) => ({ name: part?.[1] ?? "", desc: part?.[2], usage: entry.usage }));
}

function defencesOf(block: StatBlock, left: (what: string) => void): Written {
  const lists: Record<string, string[]> = {};
  const keys = {
    damage_resistances: "resists",
    damage_immunities: "immuneTo",
    damage_vulnerabilities: "vulnerableTo",
  } as const;
  for (const [field, key] of Object.entries(keys)) {
    for (const line of block[field as keyof typeof keys] ?? []) {
      const [, types, mundane, material] =
        /^(.*?)( from nonmagical (?:weapons|attacks)(?: that aren't (silvered|adamantine))?)?$/is.exec(
          line.toLowerCase(),
        ) ?? [];
      const isPlain = types.split(/,? and |, /).every((type) => DAMAGE_TYPES.includes(type.trim()));
      if (!isPlain || (mundane && key === "vulnerableTo"))
        left(`${labelOf(field.replace("_", " "))} (${printable(line)})`);
      else {
        const under = mundane ? `${key}Mundane` : key;
        lists[under] = [...(lists[under] ?? []), ...wordsAmong(types, DAMAGE_TYPES)];
        if (material) lists.harmedBy = [material];
      }
    }
  }
  return {
    ...lists,
    conditionImmunities: ALL_CONDITIONS.filter((name) =>
      block.condition_immunities?.some(({ index }) => index === name),
    ),
  };
}

function figuresOf(block: StatBlock): Written {
  const trained = (index: string): number | undefined =>
    block.proficiencies?.find(({ proficiency }) => proficiency.index === index)?.value;
  const classes = typeof block.armor_class === "number" ? [{ value: block.armor_class, type: "" }] : block.armor_class;
  const saves = ABILITY_SCORES.map((score) => [
    `${score.slice(0, 3)}Save`,
    trained(`saving-throw-${score.slice(0, 3)}`) ?? modifierOf(block[score]),
  ]);
  const kind =
    block.subtype === "elf" ? "elf" : CREATURE_TYPES.find((type) => block.type?.toLowerCase().includes(type));
  return {
    challenge: block.challenge_rating,
    hp: block.hit_points,
    // A second figure is for a spell, a posture, or a shield that it carries.
    ac: (classes.find(({ type }) => type === "armor") ?? classes[0]).value,
    size: sizeOf(block.size),
    kind,
    initiativeBonus: modifierOf(block.dexterity),
    ...Object.fromEntries(saves),
    escapeBonus: Math.max(
      trained("skill-athletics") ?? modifierOf(block.strength),
      trained("skill-acrobatics") ?? modifierOf(block.dexterity),
    ),
  };
}

class SheetMaker {
  readonly sheet: Written = {};
  readonly abilities: Record<string, Written | string[]> = {};
  readonly unmodelled: string[] = [];
  private readonly block: StatBlock;
  /** The actions that a Multiattack or a legendary action may name, the one that deals most first. */
  private readonly options: (Option & { readonly worth: number })[] = [];
  private readonly lines = {
    first: [] as string[],
    multiattack: [] as string[],
    last: [] as string[],
    reactions: [] as string[],
  };

  constructor(block: StatBlock) {
    this.block = block;
    const isMultiattack = ({ id }: Reading): boolean => id.startsWith("multiattack");
    const actions = this.read(block.actions);
    for (const action of actions) if (!isMultiattack(action)) this.note(action, this.addAction(action));
    this.options.sort((a, b) => b.worth - a.worth);
    for (const action of actions.filter(isMultiattack)) this.addMultiattack(action);
    for (const trait of [...this.read(block.special_abilities), ...this.read(block.reactions)])
      this.note(trait, this.addTrait(trait));
    this.addLegendary(this.read(block.legendary_actions));
    for (const section of OTHER_SECTIONS) for (const { name } of block[section] ?? []) this.unmodelled.push(name);
  }

  /** What recharges or is limited comes first, then Multiattack, and then its best attack at each reach. */
  get actions(): string[] {
    const { first, multiattack, last, reactions } = this.lines;
    const atWill = this.options.filter(({ id }) => !first.includes(id));
    const isOpen = ({ id }: Option): boolean => !(this.abilities[id] as Written).onlyProne;
    const best = [atWill.find((each) => each.isMelee && isOpen(each)), atWill.find(({ isRanged }) => isRanged)];
    const attacks = best.flatMap((option) => option?.id ?? []);
    return [...new Set([...first, ...multiattack, ...attacks, ...(attacks.length > 0 ? [] : last), ...reactions])];
  }

  private read(entries: readonly Entry[] | null = []): Reading[] {
    return (entries ?? []).flatMap(entriesIn).map((entry) => {
      const text = tidied(entry.desc ?? "", this.block.name);
      const id = toId(entry.name.replace(/\s*\(.*/s, "")) || "action";
      return { entry, text, id: Object.hasOwn(this.abilities, id) ? `${id}-2` : id, ...understand(text) };
    });
  }

  /** Whatever is not modelled whole is named. */
  private note({ entry, isWhole, facts, text }: Reading, isModelled: boolean): void {
    if (isWhole && text !== "" && !BEYOND_THE_GAME.some((key) => key in facts) && (isModelled || isIdle(facts))) return;
    this.unmodelled.push(`${entry.name.replace(/\s*\(.*/s, "")}${isModelled ? " (in part)" : ""}`);
  }

  private unusedId(wanted: string): string {
    return Object.hasOwn(this.abilities, wanted) ? this.unusedId(`${wanted}-2`) : wanted;
  }

  private addRider(to: string, suffix: string, rider: Written): void {
    const [id, attack] = [this.unusedId(`${to}-${suffix}`), this.abilities[to] as Written];
    this.abilities[id] = rider;
    attack.onHit = [...((attack.onHit ?? []) as string[]), id];
  }

  private addAction({ id: wanted, entry, facts: read, text }: Reading): boolean {
    // With no prose to go by, the fields are all that is known.
    const [hit] = entry.damage ?? [];
    const hasFields =
      !read.toHit &&
      !!entry.attack_bonus &&
      /^\d+(d[1-9]\d*)?([+-]\d+)?$/.test(String(hit?.damage_dice)) &&
      DAMAGE_TYPES.includes(hit?.damage_type?.index ?? "");
    const facts = hasFields
      ? {
          ...read,
          toHit: String(entry.attack_bonus),
          reach: /^ranged/.test(text) ? "ranged" : "melee",
          damage: hit.damage_dice,
          type: hit.damage_type?.index,
        }
      : read;
    if (!facts.toHit && !hasSave(facts)) return false;
    const id = this.unusedId(wanted);
    const { usage } = entry;
    const isRecharged = usage?.type === "recharge on roll";
    const limit = isRecharged ? undefined : usage ? (usage.times ?? 1) : flagIn(facts.once) && 1;
    const price = { cost: isRecharged ? { charge: 1 } : undefined, limit };
    if (isRecharged) this.sheet.rechargesOn = usage.min_value ?? 6;
    if (usage) this.lines.first.push(id);
    const name = entry.name.toLowerCase().replace(/\s*\(.*/s, "");
    if (!facts.toHit) {
      this.abilities[id] = {
        use: facts.single === undefined && facts.area !== undefined ? "area" : "save",
        ...saveOf(facts),
        ...price,
      };
      this.options.push({ id, name, isMelee: false, isRanged: false, worth: 0 });
      this.lines.last.push(id);
      return true;
    }
    const reach =
      facts.reach === "melee or ranged" ? (facts.meleeOnly === undefined ? "either" : "melee") : facts.reach;
    this.abilities[id] = {
      use: "attack",
      toHit: Number(facts.toHit),
      reach: reach === "melee" ? undefined : reach,
      spell: facts.means === "spell" || undefined,
      damage: facts.weakened ? `if(bloodied, ${facts.weakened}, ${facts.damage})` : facts.damage,
      type: facts.type,
      extra: facts.extra,
      extraType: facts.extraType,
      onlyProne: flagIn(facts.onlyProne),
      largest: sizeOf(facts.largestTarget),
      holds: facts.holdsOne === undefined ? { two: 2, ten: 10 }[facts.holds as string] : 1,
      ...price,
    };
    const subdues = flagIn(facts.subdues);
    if (hasSave(facts)) this.addRider(id, "save", { use: "save", ...saveOf(facts), subdues });
    else (this.abilities[id] as Written).subdues = subdues;
    const held = (facts.restrains ?? facts.webs) !== undefined && { inflicts: "restrained", ends: "withGrapple" };
    if (facts.escape)
      this.addRider(id, "grapple", {
        use: "grapple",
        dc: Number(facts.escape),
        largest: sizeOf(facts.largestHeld),
        ...held,
      });
    // To paralyse is worth more than any damage.
    const worth = averageOf(facts.damage, facts.extra) + (facts.inflicts === "paralyzed" ? 1000 : 0);
    this.options.push({ id, name, isMelee: reach !== "ranged", isRanged: reach !== "melee", worth });
    return true;
  }

  private addMultiattack(reading: Reading): void {
    const { melee, ranged, isWhole } = multiattackOf(reading.text, this.options);
    const named = (reading.entry.actions ?? []).flatMap(({ action_name: name, count }) => {
      const option = optionNamed(String(name).toLowerCase(), this.options);
      return option ? Array.from({ length: Math.min(10, Number(count) || 1) }, () => option.id) : [];
    });
    const routines = { multiattack: melee.length + ranged.length > 0 ? melee : named, volley: ranged };
    for (const [wanted, steps] of Object.entries(routines).filter(([, each]) => each.length > 0)) {
      const id = this.unusedId(wanted);
      this.abilities[id] = [...steps];
      this.lines.multiattack.push(id);
    }
    this.note({ ...reading, isWhole, facts: {} }, this.lines.multiattack.length > 0);
  }

  private addTrait({ id, entry, facts }: Reading): boolean {
    const { sheet, abilities } = this;
    const before = JSON.stringify([sheet, abilities]);
    const add = (key: string, words: readonly string[]): void => {
      if (words.length > 0) sheet[key] = [...new Set([...((sheet[key] ?? []) as string[]), ...words])];
    };
    add("features", [
      ...FEATURES.filter((feature) => feature in facts),
      ...("regeneratesFromZero" in facts ? ["risesFromZero"] : []),
    ]);
    add("regenerationStoppedBy", wordsAmong(facts.regenerationStoppedBy, DAMAGE_TYPES));
    add("absorbs", wordsAmong(facts.absorbs, DAMAGE_TYPES));
    add("steadyAgainst", wordsAmong(facts.steadyAgainst, ALL_CONDITIONS));
    if (facts.regeneration) sheet.regeneration = Number(facts.regeneration);
    if ("magicWeapons" in facts) sheet.weapons = "enchanted";
    if ("legendaryResistance" in facts)
      sheet.legendaryResistances = entry.usage?.times ?? Number(/\d+/.exec(entry.name)?.[0] ?? 3);
    const ability = Object.values({
      relentless: facts.relentless && { use: "relentless", bonus: numberIn(facts.relentless) },
      bursts: "bursts" in facts && hasSave(facts) && { use: "burst", ...saveOf(facts) },
      sears: facts.sears && { use: "retaliate", damage: facts.sears, type: facts.searType },
      martialAdvantage: facts.martialAdvantage && { use: "martialAdvantage", damage: facts.martialAdvantage },
      sneakAttack: facts.sneakAttack && { use: "sneakAttack", damage: facts.sneakAttack },
      parry: facts.parry && { use: "parry", bonus: numberIn(facts.parry) },
      reckless: "reckless" in facts && { use: "recklessAttack" },
    }).find(Boolean);
    if (ability) {
      const own = this.unusedId(id);
      abilities[own] = ability;
      if (facts.parry || "reckless" in facts) this.lines.reactions.push(own);
    }
    const [charges, follows] = [facts.chargesWith, facts.followsWith].map((name) =>
      name ? optionNamed(name, this.options)?.id : undefined,
    );
    const rampage = facts.rampagesWith && optionNamed(facts.rampagesWith, this.options)?.id;
    if (rampage) {
      for (const option of this.options.filter(({ isMelee }) => isMelee))
        this.addRider(option.id, "kill", { use: "fell" });
      abilities.rampage = { use: rampage, takes: 0, cost: { bonusAction: 1, bloodlust: 1 } };
      this.lines.reactions.push("rampage");
    }
    if (charges) {
      const { type } = abilities[charges] as Written;
      if (facts.chargeDamage)
        this.addRider(charges, "charge", { use: "wound", when: "charging", damage: facts.chargeDamage, type });
      if (hasSave(facts)) this.addRider(charges, "shove", { use: "save", when: "charging", ...saveOf(facts) });
      if (follows && follows !== charges)
        this.addRider(charges, "follow-up", {
          use: follows,
          when: "charging and target.prone",
          cost: { bonusAction: 1 },
        });
    }
    return JSON.stringify([sheet, abilities]) !== before;
  }

  /** The cheapest come first, as they give the most attacks. */
  private addLegendary(readings: readonly Reading[]): void {
    const costOf = ({ entry }: Reading): number => Number(/costs (\d)/i.exec(entry.name)?.[1] ?? 1);
    for (const reading of readings.toSorted((a, b) => costOf(a) - costOf(b))) {
      const [said = "", name = ""] =
        new RegExp(
          `^${SELF} (?:makes (?:an?|one) (?:attack with its )?|uses (?:its )?)([\\w ]+?)(?: attack)?(?:\\.$| or )`,
        ).exec(reading.text) ?? [];
      const named = optionNamed(name, this.options);
      const own = !named && hasSave(reading.facts) ? this.unusedId(reading.id) : undefined;
      if (own)
        this.abilities[own] = { use: reading.facts.area === undefined ? "save" : "area", ...saveOf(reading.facts) };
      const step = named?.id ?? own;
      this.note(named ? { ...reading, isWhole: said === reading.text } : reading, step !== undefined);
      if (!step) continue;
      const id = this.unusedId(`legendary-${step}`);
      this.abilities[id] = {
        use: "legendary",
        steps: [step],
        cost: costOf(reading) > 1 ? { legendaryActions: costOf(reading) } : undefined,
      };
      this.lines.reactions.push(id);
      this.sheet.legendaryActions = LEGENDARY_ACTIONS;
    }
  }
}

export function sheetOfMonster(block: StatBlock): { sheet: PlainRecord; unmodelled: string[] } {
  const maker = new SheetMaker(block);
  const defences = defencesOf(block, (what) => maker.unmodelled.push(what));
  const abilities = mapValues(maker.abilities, (ability) => (Array.isArray(ability) ? ability : tidy(ability)));
  const unmodelled = [...new Set(maker.unmodelled)];
  const { actions } = maker;
  return {
    sheet: tidy({
      ...figuresOf(block),
      ...defences,
      ...maker.sheet,
      abilities,
      actions: actions.length > 0 ? actions : "none",
      unmodelled,
    }),
    unmodelled,
  };
}
