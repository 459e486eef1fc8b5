import type { FaceSource } from "./dice.ts";

const GOLDEN = 0x9e3779b9 | 0;
const TWO_TO_32 = 2 ** 32;

/** Scrambles 32 bits, one to one. The multipliers are those of Wellons's lowbias32. */
export function mix(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return twice ^ (twice >>> 16);
}

/**
 * An actor's substream is four numbers: its two keys, and where it stopped in the step of which epoch. Each starts at a
 * multiple of 4, so `|` adds these places, and needs no check for overflow.
 */
const LOW = 0;
const HIGH = 1;
const COUNTER = 2;
const EPOCH = 3;
const SUBSTREAM = 4;

/**
 * Keyed random numbers: each is a hash of (seed, trial, step, tick, actor, how many came before). So any trial
 * can be played alone, and one extra roll shifts nobody else's dice.
 */
export class Stream implements FaceSource {
  private seedLow = 0;
  private seedHigh = 0;
  private trialLow = 0;
  private trialHigh = 0;
  private stepLow = 0;
  private stepHigh = 0;
  private counter = 0;
  private salt = 0;
  /** Where the substream of whoever is rolling starts. The first belongs to nobody. */
  private substream = 0;
  /** Tells the counters saved in this step from older ones. */
  private epoch = 0;
  private readonly actors: number;
  private readonly substreams: Int32Array;

  /** `actors` has a key for each actor that stays the same when other actors come and go. */
  constructor(seed: number, actors: readonly number[] = []) {
    this.shuffle(seed | 0, (seed / TWO_TO_32) | 0);
    this.seedLow = this.trialLow;
    this.seedHigh = this.trialHigh;
    this.actors = actors.length;
    // With a buffer of its own even a short array has a fixed address, which V8 can compile in.
    this.substreams = new Int32Array(new ArrayBuffer((actors.length + 1) * SUBSTREAM * Int32Array.BYTES_PER_ELEMENT));
    actors.forEach((key, actor) => {
      this.substreams.set([mix(key + 1), mix(~key)], (actor + 1) * SUBSTREAM + LOW);
    });
    this.restart(0, 0);
  }

  /** A Feistel network, so no two trials of a seed share their 64 bits of key. */
  private shuffle(low: number, high: number): void {
    const a = high ^ mix((low + GOLDEN) | 0);
    const b = low ^ mix((a + 0x3c6ef372) | 0);
    this.trialHigh = a ^ mix((b + 0x1b873593) | 0);
    this.trialLow = b ^ mix((this.trialHigh + 0x78dde6e4) | 0);
  }

  startTrial(trial: number): void {
    this.shuffle(trial ^ this.seedLow, (trial / TWO_TO_32) ^ this.seedHigh);
    if (this.epoch > 1 << 29) {
      for (let at = 0; at < this.substreams.length; at += SUBSTREAM) this.substreams[at + EPOCH] = 0;
      this.epoch = 0;
    }
  }

  restart(stepKey: number, tick: number): void {
    const place = Math.imul(stepKey, 0x2c1b3c6d);
    this.stepLow = mix((this.trialLow + Math.imul(tick, GOLDEN)) ^ place);
    this.stepHigh = (this.trialHigh + place + Math.imul(tick, 0x297a2d39)) | 0;
    this.counter = this.stepLow;
    this.salt = this.stepHigh;
    this.substream = 0;
    this.epoch = (this.epoch + 1) | 0;
  }

  /** Takes another's actors, which must be no more than its own. */
  takeActors(other: Stream): void {
    this.substreams.fill(0);
    this.substreams.set(other.substreams);
    for (let at = 0; at < this.substreams.length; at += SUBSTREAM) this.substreams[at + EPOCH] = 0;
    this.epoch = 0;
  }

  /** Starts the step that another stream with the same actors has just started. */
  follow(other: Stream): void {
    if (this.epoch > 1 << 29) this.takeActors(other);
    this.counter = this.stepLow = other.stepLow;
    this.salt = this.stepHigh = other.stepHigh;
    this.substream = 0;
    this.epoch = (this.epoch + 1) | 0;
  }

  /** An actor's dice go on from where they stopped, so coming back to one never repeats a roll. */
  switchTo(actor: number): void {
    const { epoch, substreams } = this;
    const at = actor < this.actors ? Math.imul(actor + 1, SUBSTREAM) : 0;
    substreams[this.substream | COUNTER] = this.counter;
    substreams[this.substream | EPOCH] = epoch;
    this.counter =
      substreams[at | EPOCH] === epoch ? substreams[at | COUNTER] : (this.stepLow + substreams[at | LOW]) | 0;
    this.salt = this.stepHigh ^ substreams[at | HIGH];
    this.substream = at;
  }

  /** 32 random bits, signed. */
  next(): number {
    const bits = (this.counter + GOLDEN) | 0;
    this.counter = bits;
    const once = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    const twice = Math.imul(once ^ (once >>> 15) ^ this.salt, 0x735a2d97);
    return twice ^ (twice >>> 15);
  }

  /** Another stream, made from where this one stands and without moving it. */
  spare(): Stream {
    return new Stream((this.counter >>> 0) + (this.salt >>> 12) * TWO_TO_32);
  }

  /** From 0 up to but not including 1. */
  uniform(): number {
    return (this.next() >>> 0) / TWO_TO_32;
  }

  roll(sides: number): number {
    if (sides > 0xffff) return ((this.uniform() * sides) | 0) + 1;
    // The same number in whole arithmetic, which a branch on the roll waits less for.
    const bits = this.next();
    return ((Math.imul(bits >>> 16, sides) + (Math.imul(bits & 0xffff, sides) >>> 16)) >>> 16) + 1;
  }
}
