import { isCaching, NOTABLE_MS } from "../../results/bench-caching.ts";
import type { GateLimits } from "../../session/requests/bench.ts";
import { rounded } from "../../statistics/rounded.ts";
import type { Measured } from "../../store/baseline.ts";
import type { BenchRow } from "../../store/bench-file.ts";
import type { Measurement } from "./measure.ts";
import { clock, measurementOf, methodFor, ratioCells, UNKNOWN_BLUR, us } from "./measure.ts";
import { calibrate, paceOf, Sampler, sum, timingOf, totalOf } from "./samples.ts";
import { openStopwatch, SubjectFailed } from "./stopwatch.ts";
import { judgeStrength } from "./strength.ts";
import type { SubjectGames } from "./subject-games.ts";
import type { SpeedVerdict } from "./verdict.ts";
import { judgeSpeed, sampleUntilClear } from "./verdict.ts";

/** Each sample's first pass takes about this long at most, but has at least one board. */
const FIRST_PASS_MS = 1000;

/** A saved bot that repeats itself has changed if more than this share of its games end differently. */
const CHANGED_SHARE = 0.1;

export interface Before {
  measured: Measured;
  /** These are the saved code's games on today's boards, if its code could be saved. */
  played?: SubjectGames;
  calibrationMs: number;
}

/** These index the lists that have an entry for each version. */
const NEW = 0;
const OLD = 1;

/** Returns how many boards of a first pass fit into FIRST_PASS_MS, but at least one. */
function boardsInTime(msByBoard: number[]): number {
  let spent = 0;
  for (const [board, ms] of msByBoard.entries()) {
    spent += ms;
    if (spent > FIRST_PASS_MS) return Math.max(board, 1);
  }
  return msByBoard.length;
}

/**
 * Times both versions until the ratio of their warm times is clear. If either version caches its work, warm times
 * hide what that work costs, so the ratio of their first passes must be clear too.
 */
async function compareTimes(
  now: SubjectGames,
  { played, measured, calibrationMs }: Before,
  { threshold, timeLimit }: GateLimits,
) {
  const hasTime = clock(timeLimit);
  const both = played ? [now, played] : [now];
  const passes = [now.firstPass, played?.firstPass ?? measured.first];
  const mayCache = passes[OLD].length > 0 && passes.some((pass) => sum(pass) > NOTABLE_MS);
  const firstBoards = mayCache ? Math.min(...passes.map(boardsInTime)) : 0;
  const sampler = new Sampler(
    both.map((each) => () => openStopwatch(each, methodFor(...both))),
    now.set.boards.length,
    timeLimit,
    firstBoards,
  );
  const ratios = { warm: [] as number[], first: [] as number[] };
  const figuresOf = (version: number) => ({
    first_pass_us: passes[version].length > 0 ? us(sum(passes[version]) / now.games.length) : null,
    mean_us: sampler.samples[version] ? us(timingOf(sampler.samples[version]).mean.value) : measured.mean_us,
    games: now.games.length,
  });

  let cold: SpeedVerdict | undefined;
  let warm!: SpeedVerdict;
  const speed = await sampleUntilClear(async () => {
    const [sample, oldSample] = await sampler.next();
    // Without the old code to time, stored times stand in for it, scaled by how fast the machine is now.
    const scale = oldSample ? 1 : calibrationMs / calibrate();
    if (oldSample) ratios.warm.push(totalOf(sample) / totalOf(oldSample));
    else ratios.warm.push(paceOf(sample, new Map(measured.times)) * scale);
    const firstMs = sampler.firstPasses[NEW].at(-1) ?? 0;
    const oldFirstMs = sampler.firstPasses[OLD]?.at(-1) ?? sum(passes[OLD].slice(0, firstBoards));
    ratios.first.push((firstMs / oldFirstMs) * scale);

    warm = judgeSpeed(ratios.warm, threshold, played ? 0 : measured.blur);
    const eitherCaches = mayCache && (isCaching(figuresOf(NEW)) || isCaching(figuresOf(OLD)));
    if (!eitherCaches) {
      cold = undefined;
      return [warm];
    }
    cold = judgeSpeed(ratios.first, threshold, played ? 0 : UNKNOWN_BLUR);
    return [warm, cold];
  }, hasTime);
  return { speed, warm: warm.ratio, cold: cold?.ratio, samples: sampler.samples[NEW], old: figuresOf(OLD) };
}

/** Says why nothing can be compared with the baseline's version, if that is so. */
function baselineProblem({ measured, played }: Before): string | undefined {
  if (!played) return measured.times.length === 0 ? "was never timed" : undefined;
  if (played.problem !== undefined) return `does not play (${played.problem})`;
  const before = measured.losses.flat();
  const differing = played.losses
    .flat()
    .filter((loss, game) => loss !== null && before[game] !== null && Math.abs(loss - (before[game] ?? loss)) > 1e-9);
  const hasChanged = played.repeatsItself && differing.length > CHANGED_SHARE * before.length;
  return hasChanged
    ? "no longer plays as it did, most likely since it reads a file that was not kept with it"
    : undefined;
}

/** Judges one subject against its earlier version. A check that cannot be made counts as failed. */
export async function measureAgainst(now: SubjectGames, before: Before, limits: GateLimits): Promise<Measurement> {
  const { measured, played } = before;
  const stored = {
    old_mean_us: measured.mean_us,
    old_mean_regret: played ? rounded(played.meanRegret, 3) : measured.mean_regret,
  };
  if (now.problem !== undefined) return measurementOf(now, [], stored);
  const oldProblem = baselineProblem(before);
  if (oldProblem !== undefined) {
    const problem = `the baseline's version ${oldProblem}, so nothing was compared`;
    return measurementOf(now, [], { ...stored, verdict: "failed", problem });
  }

  const strength = await judgeStrength(now, before, limits.strengthTime);
  if (strength.verdict === "failed")
    return measurementOf(now, [], { ...stored, verdict: "failed", problem: strength.why });
  try {
    const { speed, warm, cold, samples, old } = await compareTimes(now, before, limits);
    const cells: Partial<BenchRow> = {
      ...stored,
      old_mean_us: old.mean_us,
      old_first_pass_us: old.first_pass_us,
      ...ratioCells(warm),
      verdict: speed,
      method: played ? "side-by-side" : "calibrated",
    };
    if (cold) {
      cells.first_ratio = rounded(cold.value, 3);
      cells.first_ratio_low = rounded(cold.low, 3);
      cells.first_ratio_high = rounded(cold.high, 3);
    }
    if (strength.verdict === "weaker") {
      cells.verdict = "weaker";
      cells.problem = strength.why;
    }
    return measurementOf(now, samples, cells);
  } catch (error) {
    // The version that failed now has a `problem`, which the next try reports.
    if (error instanceof SubjectFailed) return measureAgainst(now, before, limits);
    throw error;
  }
}
