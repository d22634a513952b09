import { performance } from "node:perf_hooks";
import type { Estimate } from "../statistics/interval.ts";
import { rounded } from "../statistics/rounded.ts";
import type { Measured } from "./baseline.ts";
import { type BenchRow, emptyRow } from "./result.ts";
import { calibrate, type Lap, paceOf, Rounds, timingOf, totalOf } from "./rounds.ts";
import { openStopwatch, SubjectFailed } from "./stopwatch.ts";
import { newForfeits, playsWorse, ratioOf, roundsUntilClear } from "./verdict.ts";
import type { Workout } from "./workout.ts";

const FEWEST_ROUNDS = 3;
const USUAL_ROUNDS = 5;

export interface Measurement {
  row: BenchRow;
  /** What a baseline keeps. */
  measured: Measured;
}

const us = (ms: number | undefined) => rounded(ms === undefined ? ms : 1000 * ms, 3);
const ratioCells = ({ value, low, high }: Estimate) => ({
  ratio: rounded(value, 3),
  ratio_low: rounded(low, 3),
  ratio_high: rounded(high, 3),
});

function measurementOf(workout: Workout, laps: Lap[], cells: Partial<BenchRow> = {}): Measurement {
  const { subject, games, course, problem, forfeits, losses } = workout;
  const timing = problem === undefined && laps.length > 0 ? timingOf(laps) : undefined;
  const { value, low, high } = timing?.mean ?? {};
  const row: BenchRow = {
    ...emptyRow(subject.label),
    games: subject.isSolver ? course.boards.length : games.length,
    ...{
      median_us: us(timing?.median),
      p99_us: us(timing?.p99),
      mean_us: us(value),
      mean_low_us: us(low),
      mean_high_us: us(high),
    },
    mean_regret: rounded(workout.meanRegret, 3),
    forfeits,
    rounds: laps.length,
    ...cells,
    ...(problem !== undefined && { verdict: "failed", problem }),
  };
  const blur = value && high ? high / value - 1 : 0;
  return {
    row,
    measured: {
      label: row.strategy,
      mean_us: row.mean_us,
      mean_regret: row.mean_regret,
      blur,
      times: [...(timing?.typical ?? [])],
      losses,
    },
  };
}

const methodFor = (...workouts: Workout[]) => (workouts.every(({ canReplay }) => canReplay) ? "replay" : "referee");

function clock(limitMs: number): () => boolean {
  const began = performance.now();
  return () => performance.now() - began < limitMs;
}

/** Times all the subjects in the same rounds, each against the fastest. One that fails is dropped, and the rest begin again. */
export async function measureTogether(workouts: Workout[], limitMs: number): Promise<Measurement[]> {
  const sound = workouts.filter(({ problem }) => problem === undefined);
  if (sound.length === 0) return workouts.map((workout) => measurementOf(workout, []));
  const rounds = new Rounds(
    sound.map((workout) => () => openStopwatch(workout, methodFor(workout))),
    sound[0].course.boards.length,
  );
  const hasTime = clock(limitMs * sound.length);
  try {
    do await rounds.next();
    while (
      rounds.laps[0].length < FEWEST_ROUNDS ||
      (hasTime() && (rounds.laps[0].length < USUAL_ROUNDS || !rounds.hasCoveredAll))
    );
  } catch (error) {
    if (error instanceof SubjectFailed) return measureTogether(workouts, limitMs);
    throw error;
  }
  const perGame = rounds.laps.map((laps) => laps.map((lap) => totalOf(lap) / [...lap.values()].flat().length));
  const means = perGame.map((times) => ratioOf(times).value);
  const fastest = perGame[means.indexOf(Math.min(...means))];
  return workouts.map((workout) => {
    const index = sound.indexOf(workout);
    if (index < 0) return measurementOf(workout, []);
    const ratio = ratioOf(
      perGame[index].map((ms, round) => ms / fastest[round]),
      0.95,
    );
    return measurementOf(workout, rounds.laps[index], sound.length > 1 ? ratioCells(ratio) : {});
  });
}

export interface Before {
  measured: Measured;
  /** The saved code on today's boards, if its code could be saved. */
  workout?: Workout;
  calibrationMs: number;
}

async function isWeaker(now: Workout, before: Before): Promise<boolean> {
  const old = before.workout?.losses ?? before.measured.losses;
  const forfeitsMore = newForfeits(old, now.losses) > 0;
  if (!forfeitsMore && !playsWorse(old, now.losses, false)) return false;
  const isRandom = (await now.isRandom()) || Boolean(await before.workout?.isRandom());
  if (!isRandom) return true;
  // Other faults have failed the subject already. Running out of moves is, for a random bot, a matter of chance.
  const asForfeits = (losses: typeof old) => losses.map((games) => games.map((loss) => Number(loss === null)));
  return playsWorse(old, now.losses, true) || playsWorse(asForfeits(old), asForfeits(now.losses), true);
}

/** Judges one subject against its former self. */
export async function measureAgainst(
  now: Workout,
  before: Before,
  threshold: number,
  limitMs: number,
): Promise<Measurement> {
  const hasTime = clock(limitMs);
  const { measured, calibrationMs } = before;
  const old = {
    old_mean_us: measured.mean_us,
    old_mean_regret: before.workout ? rounded(before.workout.meanRegret, 3) : measured.mean_regret,
  };
  if (now.problem !== undefined) return measurementOf(now, [], old);
  if (before.workout ? before.workout.problem !== undefined : measured.times.length === 0) {
    const [alone] = await measureTogether([now], limitMs);
    const problem = `the baseline's version cannot be timed${before.workout ? ` (${before.workout.problem})` : ""}`;
    return {
      ...alone,
      row: { ...alone.row, ...old, verdict: alone.row.verdict ?? "unclear", problem: alone.row.problem ?? problem },
    };
  }
  const weaker = await isWeaker(now, before);
  const both = before.workout ? [now, before.workout] : [now];
  const rounds = new Rounds(
    both.map((workout) => () => openStopwatch(workout, methodFor(...both))),
    now.course.boards.length,
  );
  const nextRatio = async () => {
    const [lap, oldLap] = await rounds.next();
    return oldLap
      ? totalOf(lap) / totalOf(oldLap)
      : paceOf(lap, new Map(measured.times)) * (calibrationMs / calibrate());
  };
  try {
    const { speed, ratio } = await roundsUntilClear(nextRatio, threshold, hasTime, before.workout ? 0 : measured.blur);
    return measurementOf(now, rounds.laps[0], {
      ...old,
      ...(before.workout && { old_mean_us: us(timingOf(rounds.laps[1]).mean.value) }),
      ...ratioCells(ratio),
      verdict: weaker ? "weaker" : speed,
      method: before.workout ? "side-by-side" : "calibrated",
    });
  } catch (error) {
    if (error instanceof SubjectFailed) return measureAgainst(now, before, threshold, limitMs);
    throw error;
  }
}
