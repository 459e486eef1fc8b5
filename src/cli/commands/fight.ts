import { InputError } from "../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { suggest } from "../../common/suggest.ts";
import { quote } from "../../common/text.ts";
import { inWords } from "../../rulesets/ninja-vs-samurai/sheet.ts";
import { sheetsNamedIn } from "../../scenario/bestiary/presets.ts";
import { findWord } from "../../scenario/parse/names.ts";
import { scenarioFrom } from "../../scenario/parse-scenario.ts";
import type { Change } from "../../scenario/scenario.ts";
import { inContext } from "../context.ts";
import { EXIT } from "../exit.ts";
import { type GameFlags, gameOfFlags } from "../ruleset-named.ts";
import { type RunCommandFlags, runScenario } from "./run.ts";

const EXAMPLE = "lethality fight kanuki vs 3 street-thug";

/** These make any chance sure to 1 point. */
const USUAL_TRIALS = 10_000;

/** Each flag that is short for a `--set`. */
const PATHS = {
  storm: "environment.storm",
  precipitation: "environment.precipitation",
  water: "environment.water",
  dark: "environment.dark",
  ambush: "stages.0.fight.ambush",
  distance: "stages.0.fight.distance",
  finishOff: "stages.0.fight.finishOff",
} as const;

type FightFlags = RunCommandFlags &
  GameFlags & {
    readonly [Flag in keyof typeof PATHS]?: Plain;
  };

interface Group {
  readonly preset: string;
  readonly count: number;
}

function groupOf(text: string, presets: readonly string[]): Group {
  const [, count = "1", typed = ""] = /^(?:(\d+)\s*[x×]?\s+)?(.*)$/s.exec(text) ?? [];
  if (typed === "") throw new InputError(`Each side needs a preset, as in: ${EXAMPLE}`);
  const preset = findWord(typed, presets) ?? findWord(typed.replace(/s$/i, ""), presets);
  if (preset === undefined) throw new InputError(`There is no preset ${quote(typed)}. ${suggest(typed, presets)}`);
  return { preset, count: Number(count) };
}

/** A side is named after its first character, so `--ambush street-thug` and `win.kanuki` read as they should. */
function documentOf(sides: readonly (readonly Group[])[]): PlainRecord {
  const times = new Map<string, number>();
  const characters = sides.flatMap((groups) => {
    const named = groups.map(({ preset, count }) => {
      times.set(preset, (times.get(preset) ?? 0) + 1);
      return { name: `${inWords(preset)}${times.get(preset) === 1 ? "" : ` ${times.get(preset)}`}`, preset, count };
    });
    return named.map((character) => ({ ...character, side: named[0].name }));
  });
  const title = ({ preset, count }: Group): string => `${count === 1 ? "" : `${count} × `}${inWords(preset)}`;
  return {
    name: sides
      .map((groups) => groups.map(title).join(" and "))
      .join(" vs ")
      .slice(0, 200),
    characters,
  };
}

/** `lethality fight`: an answer with no file. It writes a report only with `--out`. */
export function fightCommand(words: readonly string[], flags: FightFlags): Promise<number> {
  return inContext(flags, async (context) => {
    const warnings: string[] = [];
    const chosen = gameOfFlags(flags, context.rulesets, (warning) => warnings.push(warning));
    const rulesets = chosen ? [chosen.ruleset] : context.rulesets;
    const sides = ` ${words.join(" ")} `.split(/\s(?:vs\.?|versus)(?=\s)/i);
    if (sides.length < 2) throw new InputError(`Put "vs" between the sides, as in: ${EXAMPLE}`);
    // With a plugin's game loaded, the presets named tell which game is meant.
    const known = rulesets.flatMap(({ presets }) => Object.keys(presets ?? {}));
    const groups = sides.map((side) =>
      side.split(/[+,]|\sand\s/i).map((text) => groupOf(text.trim(), [...new Set(known)])),
    );
    const ruleset = rulesets.findLast(({ presets = {} }) =>
      groups.flat().every(({ preset }) => Object.hasOwn(presets, preset)),
    );
    if (!ruleset) throw new InputError("Those presets are not all of one game.");

    const shorthands = Object.entries(PATHS).flatMap(([flag, path]): Change[] => {
      const value = flags[flag as keyof typeof PATHS];
      const place = { file: `--${flag.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}` };
      return value === undefined ? [] : [{ path, value, place }];
    });
    const changes = [...shorthands, ...context.changes];
    const document = documentOf(groups);
    const bestiary = sheetsNamedIn(document, chosen?.bestiary ?? {});
    const read = scenarioFrom(
      { ruleset: ruleset.id, ...(Object.keys(bestiary).length > 0 && { bestiary }), ...document, trials: USUAL_TRIALS },
      { file: "fight", rulesets, changes },
    );
    const scenario = { ...read, warnings: [...warnings, ...read.warnings] };
    for (const warning of scenario.warnings) context.tell(`Warning: ${warning}`);
    await runScenario(scenario, flags.report ? flags.out : undefined, flags, context);
    return EXIT.done;
  });
}
