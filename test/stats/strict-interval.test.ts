import { describe, expect, test } from "vitest";
import { independentDifference, strictChange, strictInterval, zFor } from "../../src/stats/decision.ts";
import { binomialBounds, wilson } from "../../src/stats/intervals.ts";
import { PairCounter } from "../../src/stats/pair-tally.ts";

const TAIL = 1e-5;
/** From a table of the normal distribution. */
const Z = 4.264891;

/** The chance of each count of events from 0, until the rest is negligible. */
function binomial(trials, chance) {
  const chances = [];
  let log = trials * Math.log1p(-chance);
  for (let events = 0; events <= trials && (events <= trials * chance || log > -40); events++) {
    chances.push(Math.exp(log));
    log += Math.log(((trials - events) / (events + 1)) * (chance / (1 - chance)));
  }
  return chances;
}

/** How often an interval lies wholly above the truth, and wholly below, summed over every outcome. */
function errorsOf(intervalAt, trials, chance, truth = chance) {
  const errors = { above: 0, below: 0 };
  for (const [events, weight] of binomial(trials, chance).entries()) {
    const { low, high } = intervalAt(events);
    if (low > truth) errors.above += weight;
    if (high < truth) errors.below += weight;
  }
  return errors;
}

test("the error rate is split over both ends of every interval", () => {
  expect(zFor(0.001, 50)).toBeCloseTo(Z, 4);
});

describe("bounds on a chance", () => {
  test("Wilson's lower limit errs thousands of times too often for a rare event", () => {
    expect(errorsOf((events) => wilson(events / 1e4, 1e4, Z), 1e4, 4e-6).above).toBeGreaterThan(3000 * TAIL);
  });

  test.each([20, 1000, 10_000])("the binomial ones hold their rate at any chance, in %i trials", (trials) => {
    for (const chance of [1e-9, 4e-6, 1e-4, 5e-4, 0.003, 0.02, 0.2, 0.5, 0.93, 0.9995]) {
      const { above, below } = errorsOf((events) => binomialBounds(events / trials, trials, Z), trials, chance);
      expect(Math.max(above, below), `at ${chance}`).toBeLessThanOrEqual(TAIL);
    }
  });

  test("and are hardly wider than they must be", () => {
    const none = binomialBounds(0, 1e5, Z);
    expect(none.low).toBe(0);
    expect(none.high).toBeLessThan(1.12 * (1 - TAIL ** 1e-5));
    expect(binomialBounds(0.5, 1e5, Z).high - 0.5).toBeCloseTo(Z * Math.sqrt(0.25 / 1e5), 4);
    expect(binomialBounds(1, 1e5, Z).low).toBeCloseTo(1 - none.high, 12);
  });
});

describe("a mean", () => {
  test.each([4e-6, 1e-4, 0.002, 0.3])("keeps its rate when it leaves its usual value with chance %d", (chance) => {
    for (const [usual, odd] of [
      [0, 1],
      [110, 0],
    ]) {
      const intervalAt = (events) => {
        const seen = [
          [usual, 1e4 - events],
          [odd, events],
        ]
          .filter(([, count]) => count > 0)
          .sort((a, b) => a[0] - b[0]);
        const tally = { trials: 1e4, copies: 1, values: seen.map(([value]) => value), counts: seen.map(([, n]) => n) };
        return strictInterval(tally, "mean", false, Z);
      };
      const { above, below } = errorsOf(intervalAt, 1e4, chance, usual + (odd - usual) * chance);
      expect(Math.max(above, below)).toBeLessThanOrEqual(TAIL);
    }
  });

  test("of a few events has no limits", () => {
    const interval = strictInterval({ trials: 1e5, copies: 1, values: [3], counts: [4] }, "time", false, Z);
    expect(interval).toEqual({ estimate: 3, low: -Infinity, high: Infinity });
  });
});

test("independent errors add as squares", () => {
  const [before, after] = [
    { estimate: 10, low: 5, high: 13 },
    { estimate: 30, low: 26, high: 42 },
  ];
  expect(independentDifference(before, after)).toEqual({ estimate: 20, low: 15, high: 33 });
});

describe.each(["chance", "mean"])("a paired change in a %s", (kind) => {
  const changeOf = (up, down, trials = 10_000) => {
    const counter = new PairCounter();
    for (let trial = 0; trial < trials; trial++) counter.add(+(trial < down), 1, +(trial >= trials - up), 1);
    return strictChange(counter.toTally(trials, [1, 1], 1), kind, Z);
  };

  test("is narrow but not nothing when no trial differs", () => {
    const { low, high } = changeOf(0, 0);
    expect(high).toBeGreaterThan(-Math.log(TAIL) / 10_000);
    expect(high).toBeLessThan(0.0025);
    expect(low).toBe(-high);
  });

  test("is not called a fall on a run of bad luck that is likelier than the error rate", () => {
    // Sixteen coins all fall one way once in 65,536 times.
    expect(changeOf(0, 16).high).toBeGreaterThanOrEqual(0);
    expect(changeOf(0, 40).high).toBeLessThan(0);
  });
});
