import { counted } from "../../base/figures.ts";
import type { Estimate } from "../../statistics/interval.ts";
import { rounded } from "../../statistics/rounded.ts";
import { sum } from "../../statistics/vectors.ts";
import type { Measured } from "../../store/baseline.ts";
import { type BenchRow, emptyRow } from "../../store/bench-file.ts";
import type { Tell } from "./before.ts";
import { countdown } from "./countdown.ts";
import { stepsOf } from "./history.ts";
import { keepsWork } from "./keeps-work.ts";
import { type GameTimes, Sampler, timingOf, totalOf } from "./samples.ts";
import { methodFor, openStopwatch, SubjectFailed } from "./stopwatch.ts";
import type { SubjectGames } from "./subject-games.ts";
import { MIN_SAMPLES, ratioOf } from "./verdict.ts";

const USUAL_SAMPLES = 5;
/** A history looks at many steps, so each needs more evidence. */
const HISTORY_SAMPLES = 10;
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
    commit: subject.git?.hash ?? null,
    subject: subject.git?.subject ?? null,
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

export interface TimingOrder {
  limitMs: number;
  /** Whether the subjects are the versions of one bot, in the order of their commits. */
  isHistory: boolean;
  tell: Tell;
}

/**
 * Times all the subjects in the same samples, and compares each with the fastest. If one fails, it is dropped and the
 * rest begin again.
 */
export async function measureTogether(allPlayed: SubjectGames[], order: TimingOrder): Promise<Measurement[]> {
  const { limitMs, isHistory, tell } = order;
  const working = allPlayed.filter(({ problem }) => problem === undefined);
  if (working.length === 0) return allPlayed.map((played) => measurementOf(played, []));
  // In a history, a change of method from one version to the next would look like a step in the bot's time.
  const methodOf = (played: SubjectGames) => (isHistory ? methodFor(...working) : methodFor(played));
  const sampler = new Sampler(
    working.map((played) => () => openStopwatch(played, methodOf(played))),
    working[0].set.boards.length,
    limitMs,
  );
  const hasTime = countdown(limitMs * working.length);
  const needsSample = () => {
    const taken = sampler.samples[0].length;
    if (taken < MIN_SAMPLES) return true;
    return hasTime() && (taken < (isHistory ? HISTORY_SAMPLES : USUAL_SAMPLES) || !sampler.hasCoveredAll);
  };
  const keepers = new Set<SubjectGames>();
  try {
    for (const played of working) if (await keepsWork(played)) keepers.add(played);
    while (needsSample()) {
      await sampler.next();
      tell(`${counted(sampler.samples[0].length, "round")} so far`);
    }
  } catch (error) {
    // The subject that failed now has a `problem`, so the next try leaves it out.
    if (error instanceof SubjectFailed) return measureTogether(allPlayed, order);
    throw error;
  }
  const perGame = sampler.samples.map((samples) =>
    samples.map((sample) => totalOf(sample) / [...sample.values()].flat().length),
  );
  const means = perGame.map((times) => ratioOf(times).value);
  const fastest = perGame[means.indexOf(Math.min(...means))];
  const steps = isHistory ? stepsOf(working.map(({ losses }, index) => ({ losses, times: perGame[index] }))) : [];
  return allPlayed.map((played) => {
    const index = working.indexOf(played);
    if (index < 0) return measurementOf(played, []);
    const ratios = perGame[index].map((ms, sample) => ms / fastest[sample]);
    const ratio = ratioOf(ratios, 0.95);
    return measurementOf(played, sampler.samples[index], {
      ...(working.length > 1 && ratioCells(ratio)),
      ...steps[index],
      keeps_work: keepers.has(played),
    });
  });
}
