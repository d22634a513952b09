import type { GateLimits } from "../../session/requests/bench.ts";
import { rounded } from "../../statistics/rounded.ts";
import { sum } from "../../statistics/vectors.ts";
import type { BenchRow } from "../../store/bench-file.ts";
import { type Before, problemOf, type Tell } from "./before.ts";
import { causesOf } from "./causes.ts";
import { type Measurement, measurementOf, ratioCells, us } from "./measure.ts";
import { timingOf } from "./samples.ts";
import { compareSpeed, type Speed } from "./speed.ts";
import { SubjectFailed } from "./stopwatch.ts";
import { judgeStrength, type Strength } from "./strength.ts";
import type { SubjectGames } from "./subject-games.ts";

/** The row's verdict is the first of these that either check has given. */
const WORST_FIRST = ["failed", "weaker", "slower", "unclear", "ok"] as const;

type Cells = Partial<BenchRow>;

function oldCells(before: Before, games: number): Cells {
  const played = before.kind === "code" ? before.played : undefined;
  const firstPass = played?.firstPass ?? before.measured?.first ?? [];
  return {
    old_mean_us: before.measured?.mean_us ?? null,
    old_mean_regret: played ? rounded(played.meanRegret, 3) : before.measured?.mean_regret,
    old_first_pass_us: firstPass.length > 0 ? us(sum(firstPass) / games) : null,
  };
}

function speedCells({ verdict, warm, cold, keepsWork, oldSamples }: Speed): Cells {
  return {
    speed: verdict,
    ...ratioCells(warm),
    ...(oldSamples && { old_mean_us: us(timingOf(oldSamples).mean.value) }),
    method: oldSamples ? "side-by-side" : "calibrated",
    first_ratio: rounded(cold?.value, 3),
    first_ratio_low: rounded(cold?.low, 3),
    first_ratio_high: rounded(cold?.high, 3),
    keeps_work: keepsWork,
  };
}

function strengthCells({ verdict, detail, hasSameMoves }: Strength): Cells {
  return {
    strength: verdict,
    strength_detail: detail,
    same_moves: hasSameMoves ?? null,
    problem: verdict === "ok" ? null : detail,
  };
}

function failureCells(now: SubjectGames, before: Before): Cells | undefined {
  const ofOld = problemOf(before);
  const problem = now.problem ?? (ofOld && `the old version ${ofOld}, so nothing was compared`);
  return problem === undefined ? undefined : { verdict: "failed", problem };
}

/**
 * Judges one subject against its earlier version. A check that cannot be made counts as failed, and the other is still
 * made.
 */
export async function measureAgainst(
  now: SubjectGames,
  before: Before,
  limits: GateLimits,
  tell: Tell,
): Promise<Measurement> {
  const cells = oldCells(before, now.games.length);
  const failure = failureCells(now, before);
  if (failure) return measurementOf(now, [], { ...cells, ...failure });

  if (limits.check !== "speed" && !now.subject.isSolver) {
    Object.assign(cells, strengthCells(await judgeStrength(now, before, limits.strengthTime, tell)));
  }
  let speed: Speed | undefined;
  try {
    if (limits.check !== "strength") speed = await compareSpeed(now, before, limits, tell);
  } catch (error) {
    if (!(error instanceof SubjectFailed)) throw error;
    // The version that failed now has a `problem`.
    Object.assign(cells, { speed: "failed", ...failureCells(now, before) });
  }
  if (speed) Object.assign(cells, speedCells(speed));
  cells.verdict = WORST_FIRST.find((verdict) => verdict === cells.speed || verdict === cells.strength) ?? "ok";
  if (before.kind === "code") {
    const regression = { isSlower: cells.speed === "slower", isWeaker: cells.strength === "weaker" };
    Object.assign(cells, await causesOf(now, before.played, regression, tell));
  }
  return measurementOf(now, speed?.samples ?? [], cells);
}
