/** The most degrees of freedom at which the distribution is summed; above it a series in 1/df is as good. */
const MOST_SUMMED = 200;

/** The chance that Student's t lies within ±t (Abramowitz and Stegun 26.7.3 and 26.7.4). */
function within(t: number, df: number): number {
  const angle = Math.atan(t / Math.sqrt(df));
  const cos = Math.cos(angle);
  let term = df % 2 === 0 ? 1 : cos;
  let sum = 0;
  for (let power = df % 2; power <= df - 2; power += 2) {
    sum += term;
    term *= (cos * cos * (power + 1)) / (power + 2);
  }
  return df % 2 === 0 ? Math.sin(angle) * sum : (2 / Math.PI) * (angle + Math.sin(angle) * sum);
}

/** The chance that a normal variable lies within ±z, from a series with no cancellation. */
function withinNormal(z: number): number {
  let sum = 0;
  for (let term = z, n = 1; term > 1e-17 * sum; n += 2) {
    sum += term;
    term *= (z * z) / (n + 2);
  }
  return sum * Math.sqrt(2 / Math.PI) * Math.exp((-z * z) / 2);
}

const solved = new Map<string, number>();

/** The quantile of Student's t that leaves the same tail as the normal quantile `z`. */
export function studentFor(z: number, df: number): number {
  if (df > MOST_SUMMED) {
    const square = z * z;
    return z * (1 + (square + 1) / (4 * df) + ((5 * square + 16) * square + 3) / (96 * df * df));
  }
  const key = `${z} ${df}`;
  let t = solved.get(key);
  if (t === undefined) {
    const coverage = withinNormal(z);
    let [low, high] = [z, 1e12];
    for (let step = 0; step < 60; step++) {
      const middle = Math.sqrt(low * high);
      if (within(middle, df) < coverage) low = middle;
      else high = middle;
    }
    // Engines differ in the last bit of atan and exp, and results must not.
    t = Number(high.toPrecision(7));
    solved.set(key, t);
  }
  return t;
}
