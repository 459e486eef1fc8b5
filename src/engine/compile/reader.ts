import { generated } from "../../common/generated.ts";
import { isOfSide, type Metric } from "../api/metric.ts";
import type { Character } from "../api/scene.ts";
import type { MetricInstance } from "./metric-instances.ts";
import { joinPasses, type Pass, pass } from "./passes.ts";
import type { Program } from "./program.ts";
import { readsState } from "./readings.ts";

/** Writes the readings that the present state gives. */
export type Reader = () => void;

/** Makes a reader of some families for one character. A family's slots start at `firsts`, with one for each character or side. */
type CharacterReader = (slots: Float64Array, ...firsts: number[]) => (character: Character) => void;

type OfCharacter = Exclude<Metric, { type: "world" }>;

/** With a call of its own for each family, the JavaScript engine can inline them all. A side's slot gets a sum. */
function generatedReader(metrics: readonly OfCharacter[]): CharacterReader | undefined {
  const lines = metrics.map((metric, i) => {
    if (metric.type === "mean" || metric.type === "sum") return `slots[first${i} + index] = of${i}(character)`;
    if (metric.type === "total") return `slots[first${i} + sideIndex] += of${i}(character)`;
    const slot = isOfSide(metric) ? `slots[first${i} + sideIndex] +=` : `slots[first${i} + index] =`;
    return `${slot} of${i}(character) ? 1 : 0`;
  });
  const make = generated<(...functions: unknown[]) => CharacterReader>(
    `(${metrics.map((_, i) => `of${i}`)}) => (slots, ${metrics.map((_, i) => `first${i}`)}) => (character) => {
      const { index, sideIndex } = character;
      ${lines.join(";")}
    }`,
  );
  return make?.(...metrics.map(({ of }) => of));
}

function loopedReader(metrics: readonly OfCharacter[]): CharacterReader {
  return (slots, ...firsts) =>
    (character) => {
      for (let i = 0; i < metrics.length; i++) {
        const metric = metrics[i];
        const isNumber = metric.type === "mean" || metric.type === "sum" || metric.type === "total";
        const value = isNumber ? metric.of(character) : metric.of(character) ? 1 : 0;
        if (isOfSide(metric)) slots[firsts[i] + character.sideIndex] += value;
        else slots[firsts[i] + character.index] = value;
      }
    };
}

const made = new WeakMap<object, Map<string, CharacterReader>>();

/** Reads those of the metric instances that read the state into `slots`. They must be whole families, of one stage or of none. */
export function readingPasses(
  { cast: { everyone }, ruleset, world }: Program,
  instances: readonly MetricInstance[],
  slots: Float64Array,
): Pass<unknown>[] {
  const ofState = instances.filter(readsState);
  const ofWorld = ofState.flatMap(({ source, slot }) => (source.type === "world" ? { of: source.of, slot } : []));
  const families = ofState.filter(
    ({ source, info }, i) => source.type !== "world" && info.family !== ofState[i - 1]?.info.family,
  );
  const metrics = families.map(({ source }) => source as OfCharacter);
  const ofSides = ofState.filter(({ source }) => isOfSide(source as Metric));
  // A side's sum is its count. For "any" and "all" it has to reach a number.
  const tests = ofSides.flatMap(({ source: { type }, slot, members }) =>
    type === "count" || type === "total" ? [] : { slot, needed: type === "any" ? 1 : members.length },
  );

  const known = made.get(ruleset) ?? new Map<string, CharacterReader>();
  const key = families.map(({ info }) => info.family).join();
  const characterReader = known.get(key) ?? generatedReader(metrics) ?? loopedReader(metrics);
  made.set(ruleset, known.set(key, characterReader));

  return [
    pass(
      ofSides.map(({ slot, source }) => ({ slot, base: source.type === "total" ? source.base : 0 })),
      ({ slot, base }) => {
        slots[slot] = base;
      },
    ),
    pass(everyone, characterReader(slots, ...families.map(({ slot }) => slot))),
    pass(tests, ({ slot, needed }) => {
      slots[slot] = slots[slot] >= needed ? 1 : 0;
    }),
    pass(ofWorld, ({ slot, of }) => {
      slots[slot] = of(world.target);
    }),
  ];
}

export function readerOf(program: Program, instances: readonly MetricInstance[], slots: Float64Array): Reader {
  return joinPasses<void>("read", readingPasses(program, instances, slots), true);
}
