import type { Axis } from "../../scenario/scenario.ts";
import type { ListedSpace, OpenSpace, Random } from "./problem.ts";

/** One combination: for each varied path, the position of its value. */
export type Point = readonly number[];

/** All the points from `first` to `last` on every axis. */
export interface Box {
  readonly first: Point;
  readonly last: Point;
}

/** How much of a box is legal. It may say `some` when in doubt, but never of a single point. */
export type Constraint = (box: Box) => "all" | "some" | "none";

/** The most boxes to test: in counting a space, and in looking for one point. */
const MOST_TESTS = { count: 4_000_000, find: 2000 };

function halves({ first, last }: Box, axis: number): [Box, Box] {
  const middle = (first[axis] + last[axis]) >> 1;
  return [
    { first, last: last.with(axis, middle) },
    { first: first.with(axis, middle + 1), last },
  ];
}

/**
 * Branch and bound: halves a box until its parts are wholly legal or wholly not, and passes the legal ones to `take`,
 * in the order that `split` gives, until it has enough. Says whether it came to the end.
 */
function walk(
  whole: Box,
  constraint: Constraint,
  split: (box: Box) => Box[],
  take: (box: Box) => "more" | "enough",
  mostTests: number,
): boolean {
  const waiting = [whole];
  for (let tests = 0; tests < mostTests; tests++) {
    const box = waiting.pop();
    if (!box) return true;
    const verdict = constraint(box);
    if (verdict === "some") waiting.push(...split(box).reverse());
    else if (verdict === "all" && take(box) === "enough") break;
  }
  return false;
}

function firstLegal(whole: Box, constraint: Constraint, split: (box: Box) => Box[]): Box | undefined {
  let found: Box | undefined;
  const take = (box: Box): "enough" => {
    found = box;
    return "enough";
  };
  walk(whole, constraint, split, take, MOST_TESTS.find);
  return found;
}

function* pointsIn({ first, last }: Box): Generator<Point> {
  for (let point = first; ; ) {
    yield point;
    const axis = point.findLastIndex((at, each) => at < last[each]);
    if (axis < 0) return;
    point = point.map((at, each) => (each < axis ? at : each === axis ? at + 1 : first[each]));
  }
}

interface Census {
  readonly count: number;
  /** If not, there are at least `count`. */
  readonly isWhole: boolean;
  /** The first of them, with the last axis varying fastest. */
  readonly points: readonly Point[];
}

/** Counts the legal points of a box, and lists up to `mostListed`. */
function censusOf(whole: Box, constraint: Constraint, mostListed: number): Census {
  const points: Point[] = [];
  let count = 0;
  const take = (box: Box): "more" => {
    count += box.first.reduce((product, at, axis) => product * (box.last[axis] - at + 1), 1);
    if (points.length < mostListed) for (const point of pointsIn(box)) if (points.push(point) === mostListed) break;
    return "more";
  };
  const firstOpen = ({ first, last }: Box): number => first.findIndex((at, axis) => at < last[axis]);
  const isWhole = walk(whole, constraint, (box) => halves(box, firstOpen(box)), take, MOST_TESTS.count);
  return { count, isWhole, points };
}

/** Some legal point of a box, if one turns up soon. Any can come, though not all equally often. */
function randomLegal(whole: Box, constraint: Constraint, random: Random): Point | undefined {
  const box = firstLegal(whole, constraint, (each) => {
    const open = [...each.first.keys()].filter((axis) => each.first[axis] < each.last[axis]);
    const both = halves(each, open[random(open.length)]);
    return random(2) === 0 ? both : both.reverse();
  });
  return box?.first.map((at, axis) => at + random(box.last[axis] - at + 1));
}

/** The first legal point on the way from a point to position `end` of one axis, not counting the point itself. */
function nextLegal(point: Point, axis: number, end: number, constraint: Constraint): Point | undefined {
  if (end === point[axis]) return undefined;
  const isUp = end > point[axis];
  const [from, to] = isUp ? [point[axis] + 1, end] : [end, point[axis] - 1];
  const line = { first: point.with(axis, from), last: point.with(axis, to) };
  const box = firstLegal(line, constraint, (each) => (isUp ? halves(each, axis) : halves(each, axis).reverse()));
  return isUp ? box?.first : box?.last;
}

/** Up to so many legal points are listed. */
const MOST_LISTED = 10_000;
const SAMPLES = 20;
/** Where points cost 2 and 3, it takes three steps of one path to pay for a change in another. */
const MOST_TRADED_STEPS = 6;
/** A leap may draw so many paths anew. */
const REDRAWN = 3;

function stepsBetween(a: Point, b: Point): number {
  return a.reduce((sum, at, axis) => sum + Math.abs(at - b[axis]), 0);
}

/** The legal combinations of some paths' values, and the moves that keep them legal. */
export class Grid {
  readonly census: Census;
  private readonly ends: Point;
  private readonly constraint: Constraint;

  constructor(axes: readonly Axis[], constraint: Constraint) {
    this.ends = axes.map(({ values }) => values.length - 1);
    this.constraint = constraint;
    this.census = censusOf({ first: axes.map(() => 0), last: this.ends }, constraint, MOST_LISTED);
  }

  get isListed(): boolean {
    return this.census.isWhole && this.census.count <= MOST_LISTED;
  }

  /** All the points if they are listed, or else a few, to learn which metrics there are. */
  samples(): readonly Point[] {
    const { points } = this.census;
    return this.isListed ? points : points.filter((_, at) => at % Math.ceil(points.length / SAMPLES) === 0);
  }

  listed(): ListedSpace<Point> {
    return { all: this.census.points, stepsBetween };
  }

  open(random: Random, budget: number, starts?: readonly Point[]): OpenSpace<Point> {
    const { points } = this.census;
    const whole = { first: this.ends.map(() => 0), last: this.ends };
    return {
      budget,
      starts,
      stepsBetween,
      keyOf: (point) => point.join(),
      draw: () => randomLegal(whole, this.constraint, random) ?? points[random(points.length)],
      movesFrom: (point) => [...this.neighboursOf(point), ...this.leapsFrom(point, random)],
    };
  }

  private isLegal(point: Point): boolean {
    return (
      point.every((at, axis) => at >= 0 && at <= this.ends[axis]) &&
      this.constraint({ first: point, last: point }) === "all"
    );
  }

  /** The nearest legal point that differs from an illegal one on this axis alone. */
  private repaired(point: Point, axis: number): Point | undefined {
    const ways = [0, this.ends[axis]].map((end) => nextLegal(point, axis, end, this.constraint));
    const gap = (other: Point): number => Math.abs(other[axis] - point[axis]);
    return ways.filter((way) => way !== undefined).sort((a, b) => gap(a) - gap(b))[0];
  }

  /** The fewest steps along `axis` that a change to `payer` makes legal. */
  private trade(point: Point, axis: number, way: number, payer: number): Point | undefined {
    for (let steps = 1; steps <= MOST_TRADED_STEPS; steps++) {
      const at = point[axis] + way * steps;
      if (at < 0 || at > this.ends[axis]) break;
      const traded = this.repaired(point.with(axis, at), payer);
      if (traded) return traded;
    }
    return undefined;
  }

  /** A step along each axis. Where that is illegal, as under a fixed sum, each other path in turn pays for it. */
  neighboursOf(point: Point): Point[] {
    const found = [...point.keys()].flatMap((axis) =>
      [-1, 1].flatMap((way) => {
        const step = point.with(axis, point[axis] + way);
        if (this.isLegal(step)) return [step];
        const trades = [...point.keys()].map((payer) =>
          payer === axis ? undefined : this.trade(point, axis, way, payer),
        );
        return [nextLegal(point, axis, way > 0 ? this.ends[axis] : 0, this.constraint), ...trades];
      }),
    );
    const unique = new Map(found.filter((each) => each !== undefined).map((each) => [each.join(), each]));
    return [...unique.values()].sort((a, b) => a.reduce((order, at, axis) => order || at - b[axis], 0));
  }

  /** For each axis, a jump either way, of any order of size, and a few paths drawn anew. */
  private leapsFrom(point: Point, random: Random): Point[] {
    const leaps = this.ends.flatMap((end, axis) => {
      const jumps = [-1, 1].map((way) => {
        const length = 2 + random(Math.max(1, end >> random(32 - Math.clz32(end) || 1)));
        const jump = point.with(axis, Math.max(0, Math.min(end, point[axis] + way * length)));
        return this.isLegal(jump) ? jump : this.repaired(jump, (axis + 1 + random(point.length - 1)) % point.length);
      });
      const free = [axis, ...Array.from({ length: REDRAWN - 1 }, () => random(point.length))];
      const box = {
        first: point.map((at, each) => (free.includes(each) ? 0 : at)),
        last: point.map((at, each) => (free.includes(each) ? this.ends[each] : at)),
      };
      return [...jumps, randomLegal(box, this.constraint, random)];
    });
    return leaps.filter((leap) => leap !== undefined);
  }
}
