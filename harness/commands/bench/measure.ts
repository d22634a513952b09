import { performance } from "node:perf_hooks";
import type { Estimate } from "../../statistics/interval.ts";
import { rounded } from "../../statistics/rounded.ts";
import type { Measured } from "./baseline.ts";
import { type BenchRow, emptyRow } from "./result.ts";
import { calibrate, type GameTimes, paceOf, Sampler, timingOf, totalOf } from "./samples.ts";
import { openStopwatch, SubjectFailed } from "./stopwatch.ts";
import type { SubjectGames } from "./subject-games.ts";
import { newForfeits, playsWorse, ratioOf, sampleUntilClear } from "./verdict.ts";

const FEWEST_SAMPLES = 3;
const USUAL_SAMPLES = 5;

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

function measurementOf(played: SubjectGames, samples: GameTimes[], cells: Partial<BenchRow> = {}): Measurement {
  const { subject, games, set, problem, forfeits, losses } = played;
  const timing = problem === undefined && samples.length > 0 ? timingOf(samples) : undefined;
  const { value, low, high } = timing?.mean ?? {};
  const row: BenchRow = {
    ...emptyRow(subject.label),
    games: subject.isSolver ? set.boards.length : games.length,
    ...{
      median_us: us(timing?.median),
      p99_us: us(timing?.p99),
      mean_us: us(value),
      mean_low_us: us(low),
      mean_high_us: us(high),
    },
    mean_regret: rounded(played.meanRegret, 3),
    forfeits,
    rounds: samples.length,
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

const methodFor = (...allPlayed: SubjectGames[]) =>
  allPlayed.every(({ canTimeAlone }) => canTimeAlone) ? "alone" : "referee";

function clock(limitMs: number): () => boolean {
  const began = performance.now();
  return () => performance.now() - began < limitMs;
}

/** Times all the subjects in the same samples, each against the fastest. One that fails is dropped, and the rest begin again. */
export async function measureTogether(allPlayed: SubjectGames[], limitMs: number): Promise<Measurement[]> {
  const sound = allPlayed.filter(({ problem }) => problem === undefined);
  if (sound.length === 0) return allPlayed.map((played) => measurementOf(played, []));
  const sampler = new Sampler(
    sound.map((played) => () => openStopwatch(played, methodFor(played))),
    sound[0].set.boards.length,
  );
  const hasTime = clock(limitMs * sound.length);
  try {
    do await sampler.next();
    while (
      sampler.samples[0].length < FEWEST_SAMPLES ||
      (hasTime() && (sampler.samples[0].length < USUAL_SAMPLES || !sampler.hasCoveredAll))
    );
  } catch (error) {
    if (error instanceof SubjectFailed) return measureTogether(allPlayed, limitMs);
    throw error;
  }
  const perGame = sampler.samples.map((samples) =>
    samples.map((sample) => totalOf(sample) / [...sample.values()].flat().length),
  );
  const means = perGame.map((times) => ratioOf(times).value);
  const fastest = perGame[means.indexOf(Math.min(...means))];
  return allPlayed.map((played) => {
    const index = sound.indexOf(played);
    if (index < 0) return measurementOf(played, []);
    const ratio = ratioOf(
      perGame[index].map((ms, sample) => ms / fastest[sample]),
      0.95,
    );
    return measurementOf(played, sampler.samples[index], sound.length > 1 ? ratioCells(ratio) : {});
  });
}

export interface Before {
  measured: Measured;
  /** The saved code on today's boards, if its code could be saved. */
  played?: SubjectGames;
  calibrationMs: number;
}

async function isWeaker(now: SubjectGames, before: Before): Promise<boolean> {
  const old = before.played?.losses ?? before.measured.losses;
  const forfeitsMore = newForfeits(old, now.losses) > 0;
  if (!forfeitsMore && !playsWorse(old, now.losses, false)) return false;
  const isRandom = (await now.isRandom()) || Boolean(await before.played?.isRandom());
  if (!isRandom) return true;
  // Other faults have failed the subject already. Running out of moves is, for a random bot, a matter of chance.
  const asForfeits = (losses: typeof old) => losses.map((games) => games.map((loss) => Number(loss === null)));
  return playsWorse(old, now.losses, true) || playsWorse(asForfeits(old), asForfeits(now.losses), true);
}

/** Judges one subject against its former self. */
export async function measureAgainst(
  now: SubjectGames,
  before: Before,
  threshold: number,
  limitMs: number,
): Promise<Measurement> {
  const hasTime = clock(limitMs);
  const { measured, calibrationMs } = before;
  const old = {
    old_mean_us: measured.mean_us,
    old_mean_regret: before.played ? rounded(before.played.meanRegret, 3) : measured.mean_regret,
  };
  if (now.problem !== undefined) return measurementOf(now, [], old);
  if (before.played ? before.played.problem !== undefined : measured.times.length === 0) {
    const [alone] = await measureTogether([now], limitMs);
    const problem = `the baseline's version cannot be timed${before.played ? ` (${before.played.problem})` : ""}`;
    return {
      ...alone,
      row: { ...alone.row, ...old, verdict: alone.row.verdict ?? "unclear", problem: alone.row.problem ?? problem },
    };
  }
  const weaker = await isWeaker(now, before);
  const both = before.played ? [now, before.played] : [now];
  const sampler = new Sampler(
    both.map((played) => () => openStopwatch(played, methodFor(...both))),
    now.set.boards.length,
  );
  const nextRatio = async () => {
    const [sample, oldSample] = await sampler.next();
    return oldSample
      ? totalOf(sample) / totalOf(oldSample)
      : paceOf(sample, new Map(measured.times)) * (calibrationMs / calibrate());
  };
  try {
    const { speed, ratio } = await sampleUntilClear(nextRatio, threshold, hasTime, before.played ? 0 : measured.blur);
    return measurementOf(now, sampler.samples[0], {
      ...old,
      ...(before.played && { old_mean_us: us(timingOf(sampler.samples[1]).mean.value) }),
      ...ratioCells(ratio),
      verdict: weaker ? "weaker" : speed,
      method: before.played ? "side-by-side" : "calibrated",
    });
  } catch (error) {
    if (error instanceof SubjectFailed) return measureAgainst(now, before, threshold, limitMs);
    throw error;
  }
}
