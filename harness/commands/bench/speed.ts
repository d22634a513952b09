// The gate's check that today's code is no slower than the old code.

import { counted, times } from "../../base/figures.ts";
import type { GateLimits } from "../../session/requests/bench.ts";
import type { Estimate } from "../../statistics/interval.ts";
import { sum } from "../../statistics/vectors.ts";
import type { Before, Tell } from "./before.ts";
import { countdown } from "./countdown.ts";
import { boardsInTime, keepsWork } from "./keeps-work.ts";
import { UNKNOWN_BLUR } from "./measure.ts";
import { calibrate, type GameTimes, paceOf, Sampler, totalOf } from "./samples.ts";
import { methodFor, openStopwatch } from "./stopwatch.ts";
import type { SubjectGames } from "./subject-games.ts";
import { judgeSpeed, type SpeedVerdict, sampleUntilClear } from "./verdict.ts";

/** A timing that cannot even rule out twice the threshold goes on for this many times the limit. */
const OVERTIME = 10;

export interface Speed {
  verdict: SpeedVerdict["speed"];
  /** This is the new time divided by the old, once both versions are warm. */
  warm: Estimate;
  /** This is the same ratio in a first pass. It is measured where either version keeps its work from game to game. */
  cold: Estimate | undefined;
  keepsWork: boolean;
  samples: GameTimes[];
  oldSamples: GameTimes[] | undefined;
}

/** Times both versions until the ratio of their times is clear. It throws SubjectFailed if one of them fails. */
export async function compareSpeed(
  now: SubjectGames,
  before: Before,
  { threshold, timeLimit }: Pick<GateLimits, "threshold" | "timeLimit">,
  tell: Tell,
): Promise<Speed> {
  const both = before.kind === "code" ? [now, before.played] : [now];
  const oldPass = before.kind === "code" ? before.played.firstPass : before.measured.first;
  const nowKeepsWork = await keepsWork(now);
  const eitherKeepsWork = nowKeepsWork || (before.kind === "code" && (await keepsWork(before.played)));
  const firstBoards = eitherKeepsWork ? Math.min(boardsInTime(now.firstPass), boardsInTime(oldPass)) : 0;
  const sampler = new Sampler(
    both.map((each) => () => openStopwatch(each, methodFor(...both))),
    now.set.boards.length,
    timeLimit,
    firstBoards,
  );
  const warmRatios: number[] = [];
  const coldRatios: number[] = [];
  let verdicts: SpeedVerdict[] = [];

  async function takeSample(): Promise<SpeedVerdict[]> {
    const [sample, oldSample] = await sampler.next();
    const [firstMs = 0, oldFirstMs = 0] = sampler.firstPasses.map((passes) => passes.at(-1));
    if (before.kind === "code") {
      warmRatios.push(totalOf(sample) / totalOf(oldSample));
      coldRatios.push(firstMs / oldFirstMs);
    } else {
      // Without the old code to time, stored times stand in for it, scaled by how fast the machine is now.
      const scale = before.calibrationMs / calibrate();
      warmRatios.push(scale * paceOf(sample, new Map(before.measured.times)));
      coldRatios.push((scale * firstMs) / sum(oldPass.slice(0, firstBoards)));
    }
    verdicts = [judgeSpeed(warmRatios, threshold, before.kind === "code" ? 0 : before.measured.blur)];
    if (firstBoards > 0) verdicts.push(judgeSpeed(coldRatios, threshold, before.kind === "code" ? 0 : UNKNOWN_BLUR));
    tell(`${times(verdicts[0].ratio.value)} its old time after ${counted(warmRatios.length, "round")}`);
    return verdicts;
  }

  const patience = { threshold, hasTime: countdown(timeLimit), hasOvertime: countdown(OVERTIME * timeLimit) };
  const verdict = await sampleUntilClear(takeSample, patience);
  const [samples, oldSamples] = sampler.samples;
  return {
    verdict,
    warm: verdicts[0].ratio,
    cold: verdicts.at(1)?.ratio,
    keepsWork: nowKeepsWork,
    samples,
    oldSamples,
  };
}
