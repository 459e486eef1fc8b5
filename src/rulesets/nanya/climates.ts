import type { PlainRecord } from "../../common/plain.ts";
import type { Dice } from "../../dice/dice.ts";
import type { Entry, ValuesOf } from "../../engine/api/field.ts";
import type { Catalog } from "../../engine/api/ruleset.ts";
import { AMOUNT, BONUS, DIE, MOST_BONUS, section } from "../declare.ts";

// Nanya's climates: their tables, and how a temperature is rolled on them.

const ROWS = {
  type: "list",
  of: {
    type: "record",
    fields: {
      upTo: { ...BONUS, required: true, meaning: "The highest roll of this row." },
      from: { type: "temperature", required: true, meaning: "The temperature, or the low end of a range." },
      to: { type: "temperature", meaning: "The high end of a range." },
    },
  },
} as const;

const SMALL_AMOUNT = { ...AMOUNT, max: MOST_BONUS } as const;

const FIELDS = {
  winter: { ...ROWS, meaning: "Winter's temperatures by 1d100." },
  spring: { ...ROWS, meaning: "Spring's temperatures by 1d100." },
  summer: { ...ROWS, meaning: "Summer's temperatures by 1d100." },
  fall: { ...ROWS, meaning: "Fall's temperatures by 1d100. Left out, they are spring's." },
  nightDrop: { ...AMOUNT, max: 150, label: "Night drop", unit: "K", meaning: "How much colder the night is." },
  treeHeight: { ...SMALL_AMOUNT, label: "Tree height", unit: "m", meaning: "How tall the trees are." },
  heavyRainRate: {
    ...SMALL_AMOUNT,
    label: "Heavy rain a decimon",
    unit: "cm",
    meaning: "Heavy rain in each decimon of a spell.",
  },
  heavyRainDecimons: {
    ...SMALL_AMOUNT,
    label: "Decimons of heavy rain",
    meaning: "How long a spell of heavy rain lasts.",
  },
  lightRainRate: {
    ...SMALL_AMOUNT,
    label: "Light rain a decimon",
    unit: "cm",
    meaning: "Light rain in each decimon of a spell.",
  },
  lightRainDecimons: {
    ...SMALL_AMOUNT,
    label: "Decimons of light rain",
    meaning: "How long a spell of light rain lasts.",
  },
} as const;

export type Climate = Entry<ValuesOf<typeof FIELDS>>;

/** Kelvin, or a range of them. */
type Kelvin = number | readonly [number, number];
type Row = readonly [upTo: number, winter: Kelvin, springAndFall: Kelvin, summer: Kelvin];

function seasons(...rows: Row[]): PlainRecord {
  const column = (season: 1 | 2 | 3): PlainRecord[] =>
    rows.map((row): PlainRecord => {
      const kelvin = row[season];
      return typeof kelvin === "number"
        ? { upTo: row[0], from: `${kelvin}K` }
        : { upTo: row[0], from: `${kelvin[0]}K`, to: `${kelvin[1]}K` };
    });
  return { winter: column(1), spring: column(2), summer: column(3) };
}

export const CLIMATES: Catalog = {
  meaning: "Nanya's climates. Six have no table of temperatures, and you may supply one.",
  fields: FIELDS,
  entries: {
    desert: {
      ...seasons([10, 283.2, 288.7, 294.3], [90, 288.7, 294.3, [299.8, 305.4]], [100, 294.3, 305.4, 316.5]),
      nightDrop: "7d4",
    },
    "semi-humid": {
      ...seasons([10, 277.6, 283.2, 288.7], [90, 283.2, 288.7, [294.3, 302.6]], [100, 288.7, 299.8, 310.9]),
      treeHeight: "1d6*10",
    },
    humid: {
      ...seasons(
        [10, 283.2, 288.7, 294.3],
        [50, 288.7, 294.3, [302.6, 316.5]],
        [90, 294.3, [302.6, 310.9], [310.9, 316.5]],
        [100, [302.6, 310.9], [310.9, 316.5], 322.1],
      ),
      treeHeight: "1d10*10",
    },
    swamp: seasons(
      [10, 260.9, 278.2, 288.6],
      [50, [269.7, 273.2], 285.9, [290.5, 294.3]],
      [90, [273.2, 280.4], 290.5, [294.2, 302.6]],
      [100, 283.2, 294.3, 308.2],
    ),
    mountains: seasons(
      // The wiki prints 2258.2 for winter.
      [10, 258.2, 274.8, 288.7],
      [50, [263.7, 269.7], [277.6, 283.2], [290.5, 294.3]],
      [90, [269.7, 273.2], [285.9, 290.5], [294.3, 299.8]],
      [100, 277.6, 290.5, [302.6, 308.2]],
    ),
    plains: {},
    tundra: {},
    polar: {},
    "semi-arid": { nightDrop: "3d6" },
    taiga: { treeHeight: "1d12*10" },
    wet: {
      treeHeight: "1d8*10",
      heavyRainRate: "1d10",
      heavyRainDecimons: "1d20",
      lightRainRate: "1d4",
      lightRainDecimons: "1d10",
    },
  },
};

/** State holds temperatures in 1/1800 K, in which tenths of a degree are whole on all three scales. */
export const PER_KELVIN = 1800;

export const CLIMATE_SETTINGS = section("climate", "Planetary Climates", {
  temperatureDie: {
    ...DIE,
    default: "1d100",
    label: "Temperature table",
    meaning: "The die of the temperature tables.",
  },
  temperatureStep: {
    type: "number",
    min: 0.01,
    max: 100,
    default: 0.1,
    basis: "assumed",
    unit: "K",
    meaning: "A range of temperatures is even over steps of this size.",
  },
});

export const CLIMATE_ENVIRONMENT = {
  climate: { type: "entry", catalog: "climates", meaning: "One of Nanya's climates." },
  season: {
    type: "choice",
    choices: ["winter", "spring", "summer", "fall"],
    meaning: "Picks the climate's temperatures.",
  },
} as const;

export interface InClimate {
  readonly climate: Climate | undefined;
  readonly season: ValuesOf<typeof CLIMATE_ENVIRONMENT>["season"];
}

interface Outdoors {
  readonly dice: Dice;
  readonly environment: InClimate;
  readonly rules: ValuesOf<typeof CLIMATE_SETTINGS>;
}

export function rowsOf({ climate, season }: InClimate): Climate["winter"] {
  if (climate === undefined || season === undefined) return undefined;
  return season === "fall" ? (climate.fall ?? climate.spring) : climate[season];
}

/** Why no temperature can be rolled here, if none can. */
export function missingTable(environment: InClimate): string | undefined {
  const { climate, season } = environment;
  if (season === undefined) return "give `environment.season` with the climate";
  if (rowsOf(environment) !== undefined) return undefined;
  return `the climate ${climate?.id} has no table for ${season}; supply one under \`climates.${climate?.id}.${season}\``;
}

/** What is wrong with the table that would be rolled on, if anything is. */
export function faultyTable({ environment, rules }: Omit<Outdoors, "dice">): string | undefined {
  const rows = rowsOf(environment);
  if (rows === undefined) return undefined;
  const where = `\`climates.${environment.climate?.id}.${environment.season}\``;
  if (rows.some(({ from, to = from }) => to < from)) return `a row of ${where} has \`to\` below \`from\``;
  const rises = rows.every(({ upTo }, i) => i === 0 || upTo > rows[i - 1].upTo);
  if (rises && (rows.at(-1)?.upTo ?? -Infinity) >= rules.temperatureDie.max) return undefined;
  return `the rows of ${where} must rise in \`upTo\`, and reach ${rules.temperatureDie.max}`;
}

/** A day's temperature, in the unit of `PER_KELVIN`. The stage's check has made sure of the table. */
export function rollTemperature({ dice, environment, rules }: Outdoors): number {
  const rolled = dice.total(rules.temperatureDie);
  const row = rowsOf(environment)?.find(({ upTo }) => rolled <= upTo);
  if (row === undefined) throw new RangeError(`no row of the temperature table for ${rolled}`);
  const steps = Math.floor(((row.to ?? row.from) - row.from) / rules.temperatureStep + 1e-6);
  const step = steps > 0 ? dice.roll(steps + 1) - 1 : 0;
  return Math.round((row.from + step * rules.temperatureStep) * PER_KELVIN) | 0;
}

export function rollNightDrop({ nightDrop }: Climate, dice: Dice): number {
  return nightDrop === undefined ? 0 : dice.total(nightDrop) * PER_KELVIN;
}
