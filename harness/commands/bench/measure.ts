import { performance } from "node:perf_hooks";
import type { Estimate } from "../../statistics/interval.ts";
import { rounded } from "../../statistics/rounded.ts";
import type { Measured } from "../../store/baseline.ts";
import { type BenchRow, emptyRow } from "../../store/bench-file.ts";
import { type GameTimes, Sampler, sum, timingOf, totalOf } from "./samples.ts";
import { openStopwatch, SubjectFailed } from "./stopwatch.ts";
import type { SubjectGames } from "./subject-games.ts";
import { MIN_SAMPLES, ratioOf } from "./verdict.ts";

const USUAL_SAMPLES = 5;
/** A time that has no interval is taken to have this relative error. */
export const UNKNOWN_BLUR = 0.1;

export interface Measurement {
  row: BenchRow;
  /** This is the part that a baseline keeps. */
  measured: Measured;
}

/** Turns milliseconds into rounded microseconds. */
export const us = (ms: number | undefined) => rounded(ms === undefined ? ms : 1000 * ms, 3);
export const ratioCells = ({ value, low, high }: Estimate) => ({
  ratio: rounded(value, 3),
  ratio_low: rounded(low, 3),
  ratio_high: rounded(high, 3),
});

export function measurementOf(played: SubjectGames, samples: GameTimes[], cells: Partial<BenchRow> = {}): Measurement {
  const { subject, games, set, problem, forfeits, losses, firstPass } = played;
  const timing = problem === undefined && samples.length > 0 ? timingOf(samples) : undefined;
  const { value, low, high } = timing?.mean ?? {};
  const row: BenchRow = {
    ...emptyRow(subject.label),
    games: subject.isSolver ? set.boards.length : games.length,
    median_us: us(timing?.median),
    p99_us: us(timing?.p99),
    mean_us: us(value),
    mean_low_us: us(low),
    mean_high_us: us(high),
    mean_regret: rounded(played.meanRegret, 3),
    forfeits,
    rounds: samples.length,
    first_pass_us: timing ? us(sum(firstPass) / games.length) : null,
    ...cells,
  };
  if (problem !== undefined) {
    row.verdict = "failed";
    row.problem = problem;
  }
  const blur = value && high ? high / value - 1 : UNKNOWN_BLUR;
  return {
    row,
    measured: {
      label: row.strategy,
      mean_us: row.mean_us,
      mean_regret: row.mean_regret,
      blur,
      times: [...(timing?.typical ?? [])],
      first: timing ? firstPass : [],
      losses,
    },
  };
}

/** Subjects that are compared must be timed the same way, so they are timed alone only if all of them can be. */
export const methodFor = (...allPlayed: SubjectGames[]) =>
  allPlayed.every(({ canTimeAlone }) => canTimeAlone) ? "alone" : "referee";

/** Starts a countdown, and returns a function that says whether any time is left. */
export function clock(limitMs: number): () => boolean {
  const began = performance.now();
  return () => performance.now() - began < limitMs;
}

/**
 * Times all the subjects in the same samples, and compares each with the fastest. If one fails, it is dropped and the
 * rest begin again.
 */
export async function measureTogether(allPlayed: SubjectGames[], limitMs: number): Promise<Measurement[]> {
  const working = allPlayed.filter(({ problem }) => problem === undefined);
  if (working.length === 0) return allPlayed.map((played) => measurementOf(played, []));
  const sampler = new Sampler(
    working.map((played) => () => openStopwatch(played, methodFor(played))),
    working[0].set.boards.length,
    limitMs,
  );
  const hasTime = clock(limitMs * working.length);
  const needsSample = () => {
    const taken = sampler.samples[0].length;
    if (taken < MIN_SAMPLES) return true;
    return hasTime() && (taken < USUAL_SAMPLES || !sampler.hasCoveredAll);
  };
  try {
    while (needsSample()) await sampler.next();
  } catch (error) {
    // The subject that failed now has a `problem`, so the next try leaves it out.
    if (error instanceof SubjectFailed) return measureTogether(allPlayed, limitMs);
    throw error;
  }
  const perGame = sampler.samples.map((samples) =>
    samples.map((sample) => totalOf(sample) / [...sample.values()].flat().length),
  );
  const means = perGame.map((times) => ratioOf(times).value);
  const fastest = perGame[means.indexOf(Math.min(...means))];
  return allPlayed.map((played) => {
    const index = working.indexOf(played);
    if (index < 0) return measurementOf(played, []);
    const ratios = perGame[index].map((ms, sample) => ms / fastest[sample]);
    const ratio = ratioOf(ratios, 0.95);
    return measurementOf(played, sampler.samples[index], working.length > 1 ? ratioCells(ratio) : {});
  });
}
