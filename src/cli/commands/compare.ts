import { basename, resolve } from "node:path";
import { compare } from "../../analysis/compare/compare.ts";
import { historyOf } from "../../analysis/compare/history.ts";
import type { Versions } from "../../analysis/compare/whole-game.ts";
import { compareGames, movedPast, versionsWith } from "../../analysis/compare/whole-game.ts";
import { InputError } from "../../common/input-error.ts";
import { printable } from "../../common/text.ts";
import { Repository } from "../../node/git.ts";
import { isFolder } from "../../node/read-file.ts";
import { holdsResults, timelinesOf, versionsIn, versionsSince } from "../../node/versions.ts";
import { parseChange } from "../../scenario/change-scenario.ts";
import type { Context } from "../context.ts";
import { inContext } from "../context.ts";
import { conclude } from "../deliver.ts";
import { EXIT } from "../exit.ts";
import type { RunFlags } from "../flags.ts";

interface CompareFlags extends RunFlags {
  readonly with?: readonly string[];
  readonly since?: string;
  readonly failOver?: number;
}

/** Both versions of each scenario, unless it is one scenario that gets a report of its own. */
async function versionsOf(
  path: string,
  other: string | undefined,
  flags: CompareFlags,
  context: Context,
): Promise<Versions[] | undefined> {
  if (flags.since !== undefined) {
    const repository = new Repository(path);
    return versionsSince(path, repository.at(repository.commitOf(flags.since)), context);
  }
  const isWhole = async (each: string): Promise<boolean> =>
    flags.failOver !== undefined || isFolder(each) || (await holdsResults(each));
  if (other !== undefined)
    return (await isWhole(path)) || (await isWhole(other)) ? versionsIn(path, other, context) : undefined;
  if (!(await isWhole(path))) return undefined;
  if (!flags.with)
    throw new InputError("Say what to set it against: --since REF, --with PATH=VALUE, or a second folder or file.", {
      file: path,
    });
  return versionsWith(
    await context.loadAll([path]),
    flags.with.map((text) => parseChange(text, "--with")),
  );
}

/** `lethality compare` */
export function compareCommand(path: string, other: string | undefined, flags: CompareFlags): Promise<number> {
  return inContext(flags, async (context) => {
    if ([other, flags.with, flags.since].filter((each) => each !== undefined).length > 1) {
      const advice = other?.includes("=") ? "Put --with before each change." : "Use --set to change both versions.";
      throw new InputError(`Give only one of a second file, --with and --since. ${advice}`);
    }
    const versions = await versionsOf(path, other, flags, context);
    if (versions) {
      const results = await compareGames(basename(resolve(other ?? path)), versions, context.options);
      if (!flags.with) for (const warning of results.warnings ?? []) context.tell(`Warning: ${warning}`);
      await conclude(results, other ?? path, flags, context);
      const past = flags.failOver === undefined ? [] : movedPast(results, flags.failOver);
      if (past.length > 0)
        context.tell(`Moved past --fail-over: ${printable(past.map(({ file }) => file).join(", "))}`);
      return past.length > 0 ? EXIT.failed : EXIT.done;
    }
    const changes = flags.with?.map((text) => parseChange(text, "--with")).map(({ path, value }) => [path, value]);
    const scenario = await context.load(path);
    const change = other === undefined ? changes && Object.fromEntries(changes) : await context.load(other);
    return conclude(await compare(scenario, { ...context.options, with: change }), scenario.file, flags, context);
  });
}

/** `lethality history` */
export function historyCommand(path: string, flags: RunFlags & { readonly since: string }): Promise<number> {
  return inContext(flags, async (context) => {
    const { commits, timelines } = await timelinesOf(path, new Repository(path), flags.since, context);
    return conclude(
      await historyOf(basename(resolve(path)), commits, timelines, context.options),
      path,
      flags,
      context,
    );
  });
}
