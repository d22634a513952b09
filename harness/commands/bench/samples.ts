import { performance } from "node:perf_hooks";
import { mix } from "../../../games/random.ts";
import { type Estimate, meanOf, quantile } from "../../statistics/interval.ts";
import type { Stopwatch } from "./stopwatch.ts";
import { MIN_SAMPLES } from "./verdict.ts";

/** For each subject in a sample: at most, and at least where a short time limit asks for less. */
const MEASURE_MS = 180;
const LEAST_MS = 20;
/** As a share of that. */
const WARM_UP = 0.28;
/** Subjects take turns this often, so that a noisy moment hits all of them. */
const TURN_MS = 8;

/** One subject's milliseconds per game in one sample, by board. Boards that the sample left out are missing. */
export type GameTimes = Map<number, number[]>;

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const median = (values: number[]) => quantile(values, 0.5);
const mediansByGame = (repeats: number[][]) => repeats[0].map((_, game) => median(repeats.map((times) => times[game])));

/** Noise and unfinished compiling only ever add time. */
const fastestByGame = (repeats: number[][]) =>
  repeats[0].map((_, game) => Math.min(...repeats.map((times) => times[game])));

export const totalOf = (sample: GameTimes) => sum([...sample.values()].flat());

/** Returns the wall time of a board once warm. */
async function warmUp(stopwatch: Stopwatch, boards: number, ms: number): Promise<number> {
  await stopwatch.time(0, 1);
  const began = performance.now();
  let done = 0;
  for (let step = 1; done === 0 || performance.now() - began < ms; ) {
    const from = done % boards;
    const to = Math.min(boards, from + step);
    await stopwatch.time(from, to);
    done += to - from;
    step = Math.ceil((TURN_MS * done) / (performance.now() - began));
  }
  return (performance.now() - began) / done;
}

/** Times subjects in turn, one at a time, each sample in new isolates, since two isolates never compile quite alike. */
export class Sampler {
  /** By subject, then by sample. */
  readonly samples: GameTimes[][];
  /** Likewise, the milliseconds of each first pass. */
  readonly firstPasses: number[][];
  /** How many boards a first pass has; with none, it is not timed. */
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
    if (this.samples[0].length % 2 === 1) order.reverse();
    for (const subject of this.firstBoards > 0 ? order : [])
      this.firstPasses[subject].push(await stopwatches[subject].firstPass(this.firstBoards));
    const costs: number[] = [];
    for (const subject of order) costs.push(await warmUp(stopwatches[subject], this.boards, WARM_UP * this.measureMs));
    const budgetMs = this.measureMs * stopwatches.length;
    const first = this.covered % this.boards;
    const affordable = Math.max(1, Math.floor((MEASURE_MS * stopwatches.length) / sum(costs)));
    const [from, to] =
      affordable >= this.boards ? [0, this.boards] : [first, Math.min(this.boards, first + affordable)];
    const step = Math.max(1, Math.floor(TURN_MS / Math.max(...costs)));
    this.covered += to - from;

    const repeats = stopwatches.map(() => Array.from({ length: to - from }, (): number[][] => []));
    const began = performance.now();
    do {
      for (let at = from; at < to; at += step) {
        for (const subject of order.reverse()) {
          const boards = await stopwatches[subject].time(at, Math.min(to, at + step));
          for (const [i, times] of boards.entries()) repeats[subject][at - from + i].push(times);
        }
      }
    } while (performance.now() - began < 0.75 * budgetMs);
    return repeats.map((boards) => new Map(boards.map((times, i) => [from + i, fastestByGame(times)])));
  }
}

export interface Timing {
  /** Each game's median over the samples. */
  typical: GameTimes;
  mean: Estimate;
  median: number;
  p99: number;
}

/** How a sample compares with the typical times of the boards that it covered. */
export function paceOf(sample: GameTimes, typical: GameTimes): number {
  const shared = [...sample.keys()].filter((board) => typical.has(board));
  return (
    sum(shared.flatMap((board) => sample.get(board) ?? [])) / sum(shared.flatMap((board) => typical.get(board) ?? []))
  );
}

/** The median and p99 are over the games; the mean's interval is from sample to sample. */
export function timingOf(samples: GameTimes[]): Timing {
  const boards = [...new Set(samples.flatMap((sample) => [...sample.keys()]))];
  const typical: GameTimes = new Map(
    boards.map((board) => [
      board,
      mediansByGame(samples.flatMap((sample) => (sample.has(board) ? [sample.get(board) as number[]] : []))),
    ]),
  );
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

/** Milliseconds for a fixed piece of arithmetic: a yardstick for how fast this machine is just now. */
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
