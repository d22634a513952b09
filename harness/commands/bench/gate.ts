import { rounded } from "../../statistics/rounded.ts";
import type { Measured } from "./baseline.ts";
import type { Measurement } from "./measure.ts";
import { clock, measurementOf, methodFor, ratioCells, UNKNOWN_BLUR, us } from "./measure.ts";
import { isCaching, NOTABLE_MS } from "./result.ts";
import { calibrate, paceOf, Sampler, sum, timingOf, totalOf } from "./samples.ts";
import { openStopwatch, SubjectFailed } from "./stopwatch.ts";
import type { MatchLimits } from "./strength.ts";
import { judgeStrength } from "./strength.ts";
import type { SubjectGames } from "./subject-games.ts";
import type { SpeedVerdict } from "./verdict.ts";
import { judgeSpeed, sampleUntilClear } from "./verdict.ts";

/** Each sample's first pass takes about this long at most, but has at least one board. */
const FIRST_PASS_MS = 1000;

export interface Before {
  measured: Measured;
  /** The saved code on today's boards, if its code could be saved. */
  played?: SubjectGames;
  calibrationMs: number;
}

export interface GateLimits extends MatchLimits {
  threshold: number;
  timeLimit: number;
}

/** How many boards fit into the time, and at least one. */
function boardsInTime(pass: number[]): number {
  let spent = 0;
  const over = pass.findIndex((ms) => {
    spent += ms;
    return spent > FIRST_PASS_MS;
  });
  return over < 0 ? pass.length : Math.max(over, 1);
}

/** Times both versions until the ratio of their warm times is clear, and that of their first passes if either caches. */
async function compareTimes(
  now: SubjectGames,
  { played, measured, calibrationMs }: Before,
  { threshold, timeLimit }: GateLimits,
) {
  const hasTime = clock(timeLimit);
  const both = played ? [now, played] : [now];
  const passes = [now.firstPass, played?.firstPass ?? measured.first ?? []];
  const mayCache = passes[1].length > 0 && passes.some((pass) => sum(pass) > NOTABLE_MS);
  const firstBoards = mayCache ? Math.min(...passes.map(boardsInTime)) : 0;
  const sampler = new Sampler(
    both.map((each) => () => openStopwatch(each, methodFor(...both))),
    now.set.boards.length,
    timeLimit,
    firstBoards,
  );
  const ratios = { warm: [] as number[], first: [] as number[] };
  const figuresOf = (side: number) => ({
    first_pass_us: passes[side].length > 0 ? us(sum(passes[side]) / now.games.length) : null,
    mean_us: sampler.samples[side] ? us(timingOf(sampler.samples[side]).mean.value) : measured.mean_us,
    games: now.games.length,
  });

  let cold: SpeedVerdict | undefined;
  let warm!: SpeedVerdict;
  const speed = await sampleUntilClear(async () => {
    const [sample, oldSample] = await sampler.next();
    const scale = oldSample ? 1 : calibrationMs / calibrate();
    ratios.warm.push(
      oldSample ? totalOf(sample) / totalOf(oldSample) : paceOf(sample, new Map(measured.times)) * scale,
    );
    const [first = 0, oldFirst = sum(passes[1].slice(0, firstBoards))] = sampler.firstPasses.map((times) =>
      times.at(-1),
    );
    ratios.first.push((first / oldFirst) * scale);
    warm = judgeSpeed(ratios.warm, threshold, played ? 0 : measured.blur);
    cold =
      mayCache && [0, 1].map(figuresOf).some(isCaching)
        ? judgeSpeed(ratios.first, threshold, played ? 0 : UNKNOWN_BLUR)
        : undefined;
    return cold ? [warm, cold] : [warm];
  }, hasTime);
  return { speed, warm: warm.ratio, cold: cold?.ratio, samples: sampler.samples[0], old: figuresOf(1) };
}

/** Judges one subject against its former self. What cannot be checked has failed. */
export async function measureAgainst(now: SubjectGames, before: Before, limits: GateLimits): Promise<Measurement> {
  const { measured, played } = before;
  const stored = {
    old_mean_us: measured.mean_us,
    old_mean_regret: played ? rounded(played.meanRegret, 3) : measured.mean_regret,
  };
  if (now.problem !== undefined) return measurementOf(now, [], stored);
  if (played ? played.problem !== undefined : measured.times.length === 0) {
    const problem = `the baseline's version ${played ? `does not play (${played.problem})` : "was never timed"}, so nothing was compared`;
    return measurementOf(now, [], { ...stored, verdict: "failed", problem });
  }

  const strength = await judgeStrength(now, before, limits);
  if (strength.verdict === "failed")
    return measurementOf(now, [], { ...stored, verdict: "failed", problem: strength.why });
  try {
    const { speed, warm, cold, samples, old } = await compareTimes(now, before, limits);
    return measurementOf(now, samples, {
      ...stored,
      old_mean_us: old.mean_us,
      old_first_pass_us: old.first_pass_us,
      ...ratioCells(warm),
      ...(cold && {
        first_ratio: rounded(cold.value, 3),
        first_ratio_low: rounded(cold.low, 3),
        first_ratio_high: rounded(cold.high, 3),
      }),
      ...(strength.verdict === "weaker" ? { verdict: "weaker", problem: strength.why } : { verdict: speed }),
      method: played ? "side-by-side" : "calibrated",
    });
  } catch (error) {
    if (error instanceof SubjectFailed) return measureAgainst(now, before, limits);
    throw error;
  }
}
