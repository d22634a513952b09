import { performance } from "node:perf_hooks";
import { mix } from "../../../games/random.ts";
import { type Estimate, meanOf, quantile } from "../../statistics/interval.ts";
import { sum } from "../../statistics/vectors.ts";
import type { Stopwatch } from "./stopwatch.ts";
import { MIN_SAMPLES } from "./verdict.ts";

/** A sample measures each subject for about this long. */
const MEASURE_MS = 180;
/** A short time limit shortens the measurement, but not below this. */
const LEAST_MS = 20;
/** The warm-up takes this share of the measuring time. */
const WARM_UP = 0.28;
/** One board that takes this long is warm-up enough. */
const SLOW_BOARD_MS = 1000;
/** A sample begins no further pass over its boards once it has used this share of its time. */
const LAST_PASS_SHARE = 0.75;
/** Subjects take turns this often, so that a noisy moment hits all of them. */
const TURN_MS = 8;

/** This holds one subject's milliseconds for each game of one sample, by board. A sample may leave boards out. */
export type GameTimes = Map<number, number[]>;

const median = (values: number[]) => quantile(values, 0.5);
const mediansByGame = (repeats: number[][]) => repeats[0].map((_, game) => median(repeats.map((times) => times[game])));

/** The fastest repeat is the truest, because noise and unfinished compiling only ever add time. */
const fastestByGame = (repeats: number[][]) =>
  repeats[0].map((_, game) => Math.min(...repeats.map((times) => times[game])));

export const totalOf = (sample: GameTimes) => sum([...sample.values()].flat());

/** Plays boards for `ms` milliseconds so that V8 compiles the subject, and returns the wall time of one board. */
async function warmUp(stopwatch: Stopwatch, boards: number, ms: number): Promise<number> {
  const firstMs = sum((await stopwatch.time(0, 1)).flat());
  if (firstMs > SLOW_BOARD_MS) return firstMs;
  const began = performance.now();
  let done = 0;
  let step = 1;
  while (done === 0 || performance.now() - began < ms) {
    const from = done % boards;
    const to = Math.min(boards, from + step);
    await stopwatch.time(from, to);
    done += to - from;
    step = Math.ceil((TURN_MS * done) / (performance.now() - began));
  }
  return (performance.now() - began) / done;
}

/**
 * Times subjects in turn, one at a time. Each sample uses new isolates, since two isolates never compile the same code
 * quite alike.
 */
export class Sampler {
  /** The times are indexed by subject, and then by sample. */
  readonly samples: GameTimes[][];
  /** These are the milliseconds of each first pass, indexed in the same way. */
  readonly firstPasses: number[][];
  /** A first pass plays this many boards. If that is 0, first passes are not timed. */
  private readonly firstBoards: number;
  private readonly measureMs: number;
  private readonly openers: (() => Stopwatch)[];
  private readonly boards: number;
  /** Slow subjects get through only some boards in a sample; the next sample goes on from there. */
  private covered = 0;

  constructor(openers: (() => Stopwatch)[], boards: number, limitMs: number, firstBoards = 0) {
    this.measureMs = Math.min(Math.max(limitMs / MIN_SAMPLES, LEAST_MS), MEASURE_MS);
    this.firstBoards = firstBoards;
    this.firstPasses = openers.map(() => []);
    this.openers = openers;
    this.boards = boards;
    this.samples = openers.map(() => []);
  }

  get hasCoveredAll(): boolean {
    return this.covered >= this.boards;
  }

  async next(): Promise<GameTimes[]> {
    const stopwatches = this.openers.map((open) => open());
    try {
      const samples = await this.measure(stopwatches);
      for (const [subject, sample] of samples.entries()) this.samples[subject].push(sample);
      return samples;
    } finally {
      await Promise.all(stopwatches.map((stopwatch) => stopwatch.close()));
    }
  }

  private async measure(stopwatches: Stopwatch[]): Promise<GameTimes[]> {
    const order = stopwatches.map((_, subject) => subject);
    // The order alternates, so that no subject always has the advantage or the cost of going first.
    if (this.samples[0].length % 2 === 1) order.reverse();
    if (this.firstBoards > 0) {
      for (const subject of order) {
        const ms = await stopwatches[subject].firstPass(this.firstBoards);
        this.firstPasses[subject].push(ms);
      }
    }
    const costs: number[] = [];
    for (const subject of order) costs.push(await warmUp(stopwatches[subject], this.boards, WARM_UP * this.measureMs));
    const budgetMs = this.measureMs * stopwatches.length;
    const affordable = Math.max(1, Math.floor((MEASURE_MS * stopwatches.length) / sum(costs)));
    const from = affordable >= this.boards ? 0 : this.covered % this.boards;
    const to = Math.min(this.boards, from + affordable);
    const step = Math.max(1, Math.floor(TURN_MS / Math.max(...costs)));
    this.covered += to - from;

    // The times are indexed by subject, board, repeat and game.
    const repeats = stopwatches.map(() => Array.from({ length: to - from }, (): number[][] => []));
    const began = performance.now();
    do {
      for (let at = from; at < to; at += step) {
        order.reverse();
        for (const subject of order) {
          const boards = await stopwatches[subject].time(at, Math.min(to, at + step));
          for (const [i, times] of boards.entries()) repeats[subject][at - from + i].push(times);
        }
      }
    } while (performance.now() - began < LAST_PASS_SHARE * budgetMs);
    return repeats.map((boards) => new Map(boards.map((times, i) => [from + i, fastestByGame(times)])));
  }
}

export interface Timing {
  /** A game's typical time is its median over the samples. */
  typical: GameTimes;
  mean: Estimate;
  median: number;
  p99: number;
}

/** Returns a sample's time divided by the typical time of the boards that it covered. */
export function paceOf(sample: GameTimes, typical: GameTimes): number {
  const shared = [...sample.keys()].filter((board) => typical.has(board));
  const totalIn = (times: GameTimes) => sum(shared.flatMap((board) => times.get(board) ?? []));
  return totalIn(sample) / totalIn(typical);
}

/**
 * Sums up samples. The median and p99 are taken over the games, and the mean's interval comes from how the samples
 * differ.
 */
export function timingOf(samples: GameTimes[]): Timing {
  const boards = [...new Set(samples.flatMap((sample) => [...sample.keys()]))];
  const typical: GameTimes = new Map();
  for (const board of boards) {
    const repeats = samples.map((sample) => sample.get(board)).filter((times) => times !== undefined);
    typical.set(board, mediansByGame(repeats));
  }
  const games = [...typical.values()].flat();
  const value = sum(games) / games.length;
  // A board that only one sample has is its own typical time, and would make the samples seem to agree.
  const repeated = new Map(
    [...typical].filter(([board]) => samples.filter((sample) => sample.has(board)).length >= MIN_SAMPLES),
  );
  const paces = samples.map((sample) => paceOf(sample, repeated)).filter(Number.isFinite);
  const mean = paces.length < MIN_SAMPLES ? { value } : meanOf(paces.map((pace) => pace * value));
  return {
    typical,
    mean: mean.low === undefined ? mean : { ...mean, low: Math.max(0, mean.low) },
    median: median(games),
    p99: quantile(games, 0.99),
  };
}

/** Returns the milliseconds that a fixed piece of arithmetic takes, which shows how fast this machine is just now. */
export function calibrate(): number {
  let hash = 0;
  const times = Array.from({ length: 11 }, () => {
    const began = performance.now();
    for (let i = 0; i < 300_000; i++) hash = mix(hash, i);
    return performance.now() - began;
  });
  // Using the hash keeps the loop from being optimised away.
  return median(times) + (hash & 1) * Number.EPSILON;
}
