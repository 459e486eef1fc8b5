import { InputError } from "../common/input-error.ts";
import { mapValues } from "../common/plain.ts";
import { listOf, printable } from "../common/text.ts";
import { storedWarnings } from "./about.ts";
import { cellResultOf, compacted, kindsOf, type Measurement, mergeMeasurements } from "./measure/measurement.ts";
import { readResults } from "./read-results.ts";
import type { CellResult, Results } from "./results.ts";
import { fittedToFigures } from "./run.ts";

/** Results, and what to call them in a message. */
export interface Filed {
  readonly file: string;
  readonly results: Results;
}

/** What is remembered of a shard once its tallies have been added. */
interface Shard extends NonNullable<Results["shard"]>, Pick<Results, "stories" | "warnings"> {
  /** What only the first shard finds. */
  readonly explanation: Partial<Results>;
  readonly file: string;
  /** The trials that its sampled cells counted, each different list once. */
  readonly shares: readonly CellResult["ranges"][];
  readonly worstTrial: number | undefined;
}

const MOST_LISTED = 12;

/** `tactics` is of results that an earlier release stored. */
function isExplanation([key]: [string, unknown]): boolean {
  return ["thresholds", "styles", "account", "unused", "readings", "tactics"].includes(key);
}

function withoutExplanation(results: Results): Results {
  return Object.fromEntries(Object.entries(results).filter((entry) => !isExplanation(entry))) as Results;
}

function asShard({ file, results }: Filed): Shard {
  if (!results.shard)
    throw new InputError("This is a whole run, not a shard. Give only results of run --shard.", { file });
  const { index, of } = results.shard;
  if (results.partial) throw new InputError(`Shard ${index}/${of} was interrupted. Run it again.`, { file });
  const { cells, featured, stories, warnings } = results;
  const explanation = Object.fromEntries(Object.entries(results).filter(isExplanation));
  const sampled = cells.filter(({ method }) => method === "sample");
  const shares = [...new Map(sampled.map(({ ranges }) => [String(ranges), ranges])).values()];
  return { file, ...results.shard, stories, warnings, explanation, shares, worstTrial: cells[featured].worst?.trial };
}

/** All that shards of one run have in common, the likeliest causes of a difference first. */
function traitsOf(results: Results, { of, trials }: Shard): [string, unknown][] {
  const { cells, stories, shard: _, warnings: __, ...about } = withoutExplanation(results);
  return [
    ["release of Lethality", about.tool.version],
    ["number of shards", of],
    ["seed", about.seed],
    ["number of trials", trials],
    ["scenario's name", about.name],
    ["scenario", about.scenario],
    ["--method", cells.map(({ method }) => method)],
    ["ruleset or plugin", about],
    [
      "ruleset or plugin",
      [
        ...new Set(
          cells.map(({ tallies }) => JSON.stringify(mapValues(tallies, ({ copies, scale }) => [copies, scale]))),
        ),
      ],
    ],
    // Every shard plays these for itself, so they show a change in the rules that nothing else records.
    // One in which `given` never held has no stories.
    [
      "ruleset or plugin",
      [
        cells[about.featured].given ? null : stories?.typical,
        cells.map(({ method, tallies }) => method === "exact" && tallies),
      ],
    ],
  ];
}

/** The first shard's traits, as text. */
interface Pattern {
  readonly file: string;
  readonly traits: readonly string[];
}

function refuseMismatch(first: Pattern, results: Results, shard: Shard): void {
  for (const [i, [trait, value]] of traitsOf(results, shard).entries()) {
    const found = JSON.stringify(value);
    if (found === first.traits[i]) continue;
    const values = typeof value === "object" ? "" : ` (${printable(first.traits[i])} and ${printable(found)})`;
    const pair = `${printable(first.file)} and ${printable(shard.file)}`;
    throw new InputError(`${pair} are not shards of one run: the ${trait} differs${values}.`);
  }
}

/** `shards` are in order. */
function refuseGaps(shards: readonly Shard[]): void {
  const [{ of }] = shards;
  for (const [i, { index, file }] of shards.entries()) {
    if (index !== shards[i - 1]?.index) continue;
    throw new InputError(
      `Shard ${index}/${of} is given twice: ${printable(shards[i - 1].file)} and ${printable(file)}.`,
    );
  }
  const lacking = of - shards.length;
  if (lacking === 0) return;
  const given = new Set(shards.map(({ index }) => index));
  const missing: string[] = [];
  for (let index = 1; missing.length < Math.min(lacking, MOST_LISTED - 1); index++) {
    if (!given.has(index)) missing.push(`${index}/${of}`);
  }
  if (lacking > missing.length) missing.push(`${lacking - missing.length} more`);
  throw new InputError(`${lacking === 1 ? "A shard is" : "Shards are"} missing: ${listOf(missing, "and")}.`);
}

/** `shards` are in order. */
function refuseStrayTrials(shards: readonly Shard[]): void {
  let next = 0;
  for (const { file, index, of, trials, shares } of shards) {
    if (shares.length === 0) continue;
    const [[[from, to], ...more], ...others] = shares;
    if (more.length + others.length > 0 || from !== next || (index === of && to !== trials))
      throw new InputError(`These are not the trials of shard ${index}/${of}. Run it again.`, { file });
    next = to;
  }
}

/** Joins checked results, in any order, into what one run of all their trials gives. It holds one of them at a time. */
export class ShardMerger {
  private readonly shards: Shard[] = [];
  private first: (Pattern & { readonly results: Results }) | undefined;
  private cells: (Measurement & Pick<CellResult, "params">)[] = [];

  add({ file, results }: Filed): void {
    const shard = asShard({ file, results });
    this.shards.push(shard);
    if (!this.first) {
      const traits = traitsOf(results, shard).map(([, value]) => JSON.stringify(value));
      this.first = { file, traits, results: { ...results, cells: [] } };
      this.cells = results.cells.map(({ metrics: _, ...measured }) => measured);
      return;
    }
    refuseMismatch(this.first, results, shard);
    for (const [at, cell] of results.cells.entries()) {
      if (cell.method === "sample")
        this.cells[at] = {
          params: cell.params,
          ...compacted(mergeMeasurements(this.cells[at], cell), this.cells.length),
        };
    }
  }

  finish(): Results {
    if (!this.first) throw new InputError("There are no shards to merge.");
    const shards = this.shards.toSorted((a, b) => a.index - b.index);
    refuseGaps(shards);
    refuseStrayTrials(shards);
    const { shard: _, ...first } = withoutExplanation(this.first.results);
    const kinds = kindsOf(first);
    const cells = this.cells.map((cell) => cellResultOf(cell.params, cell, kinds, this.cells.length));
    const { stories } = shards.find(({ worstTrial }) => worstTrial === cells[first.featured].worst?.trial) ?? shards[0];
    const warnings = storedWarnings(shards.flatMap((shard) => shard.warnings ?? []));
    return fittedToFigures({ ...first, ...warnings, cells, ...(stories && { stories }), ...shards[0].explanation });
  }
}

/** Joins the results of every shard of a run, in any order, into those of the same run without shards. */
export async function merge(shards: readonly Results[]): Promise<Results> {
  const merger = new ShardMerger();
  for (const [i, data] of shards.entries())
    merger.add({ file: `shards[${i}]`, results: await readResults(data, `shards[${i}]`) });
  return merger.finish();
}
