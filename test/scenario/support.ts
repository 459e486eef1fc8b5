import { InputError, isInputError } from "../../src/common/input-error.ts";
import { parseChange } from "../../src/scenario/change-scenario.ts";
import { parseScenario } from "../../src/scenario/parse-scenario.ts";

const meaning = "For a test.";
const plan = () => ({});

/** A small game with every type of field, so that these tests do not move with the real ones. */
export const game = {
  id: "toy",
  title: "Toy Game",
  settings: {
    attackTie: { type: "choice", choices: ["defender", "attacker"], default: "defender", meaning },
    actionDie: { type: "dice", min: 1, default: "1d6", meaning },
    usualHea: { type: "dice", default: "100+1d20", meaning },
    soak: { type: "number", min: 0, default: 0, meaning },
    heatAt: { type: "temperature", default: "90F", meaning },
    chart: {
      type: "record",
      fields: { blue: { type: "share", meaning }, red: { type: "share", default: 1, meaning } },
      default: { blue: 0.1 },
      meaning,
    },
  },
  attributes: {
    hea: { type: "dice", label: "Health", aliases: ["health", "hp"], defaultFrom: "usualHea", meaning },
    awa: { type: "dice", label: "Awareness", min: 0, default: "1d4", meaning },
    ki: { type: "dice", default: 0, meaning },
  },
  traits: {
    weapon: { type: "entry", catalog: "weapons", meaning },
    techniques: {
      type: "list",
      default: [],
      of: {
        type: "record",
        shorthand: "use",
        fields: {
          use: { type: "entry", catalog: "techniques", required: true, meaning },
          when: { type: "record", fields: { round: { type: "integer", min: 1, meaning } }, meaning },
        },
      },
      meaning,
    },
    climates: {
      type: "map",
      keys: { type: "choice", choices: ["desert", "semi-arid", "polar"] },
      of: { type: "integer", min: 0, max: 100 },
      meaning,
    },
  },
  presets: {
    kanuki: { hea: 157, ki: 1248, techniques: [{ use: "prophet", when: { round: 1 } }, "arm-bar"] },
    "street-thug": { hea: 107, ki: 36 },
    soldier: { hea: 118, weapon: "katana", climates: { desert: 10, polar: 20 } },
  },
  catalogs: {
    techniques: {
      meaning,
      fields: {
        ki: { type: "integer", min: 0, default: 0, meaning },
        damage: { type: "integer", default: 0, meaning },
      },
      entries: { prophet: { ki: 10 }, "arm-bar": { ki: 2, damage: 2 } },
    },
    weapons: {
      meaning,
      fields: { atp: { type: "integer", required: true, meaning } },
      entries: { katana: { atp: 20 } },
    },
  },
  environment: {
    storm: { type: "choice", choices: ["none", "light", "heavy"], default: "none", meaning },
    water: { type: "list", of: { type: "choice", choices: ["calm", "deep", "fast"] }, meaning },
    temperature: { type: "temperature", meaning },
    dark: { type: "flag", default: false, meaning },
  },
  stages: {
    fight: {
      meaning,
      plan,
      contends: () => true,
      options: {
        ambush: { type: "side", meaning },
        retreat: { type: "map", keys: { type: "side" }, of: { type: "share" }, meaning },
        arrives: { type: "map", keys: { type: "character" }, of: { type: "integer" }, meaning },
        maxRounds: { type: "integer", min: 1, default: 1000, meaning },
      },
    },
    swim: {
      meaning,
      plan,
      options: { yards: { type: "integer", min: 1, unit: "yards", meaning } },
      check: ({ options: { yards } }) => {
        if (yards > 1000) return [{ path: ["yards"], message: "Nobody swims so far." }];
        return yards > 100 ? [{ path: ["yards"], message: "That is a long way.", warning: true }] : [];
      },
    },
    wait: { meaning, plan, touchesEveryone: true, options: { rounds: { type: "integer", required: true, meaning } } },
  },
};

export const DUEL = `characters:
  Kanuki: { preset: kanuki, side: Heroes }
  thug: { preset: street-thug, side: thugs, name: Street Thug }
`;

export function read(source, { files = {}, set = [], file = "s.yaml", rulesets = [game] } = {}) {
  const readFile = (path) => {
    if (!Object.hasOwn(files, path)) throw new InputError(`There is no file ${path}.`);
    return files[path];
  };
  return parseScenario(source, { file, rulesets, readFile, changes: set.map((text) => parseChange(text, "--set")) });
}

export const setupOf = (source, options) => read(source, options).cells[0].setup;

/** The message of the InputError that `work` throws. */
export function refusalOf(work) {
  try {
    work();
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
  throw new Error("It was accepted.");
}

export const faultIn = (source, options) => refusalOf(() => read(source, options));
