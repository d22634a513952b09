import { counted, fixed, signed } from "../../base/figures.ts";
import type { BoardList } from "../../core/batch.ts";
import { boardIn } from "../../core/batch.ts";
import type { OpenGame } from "../../core/open-game.ts";
import type { Plan } from "../../core/plan.ts";
import { using } from "../../execution/executor.ts";
import { Pool } from "../../execution/pool.ts";
import type { Schedule } from "../../store/manifest.ts";
import { newManifest } from "../../store/manifest.ts";
import type { Run } from "../../store/progress.ts";
import { noProgress } from "../../store/progress.ts";
import { playStages } from "../run/play-stages.ts";
import type { RunResult } from "../run/result.ts";
import { resultOf } from "../run/result.ts";
import { nextStage } from "../run/stages.ts";
import type { Measured } from "./baseline.ts";
import type { Before } from "./gate.ts";
import type { BoardSet, SubjectGames } from "./subject-games.ts";
import type { Subject } from "./subjects.ts";
import { playsWorse } from "./verdict.ts";

/** No loss against one of 10 Elo. Each risk is well below one in twenty. */
const FINE = { elo0: -10, elo1: 0, alpha: 0.01, beta: 0.01 };
/** For bots too slow to settle that in FINE_MS: it takes a quarter of the games. */
const COARSE = { ...FINE, elo0: -20 };
const FINE_MS = 20_000;
const MAX_PAIRS = 100_000;

export type Strength = { verdict: "ok" } | { verdict: "weaker" | "failed"; why: string };

export interface MatchLimits {
  workers: number;
  strengthTime: number;
}

/** A file's boards are a sample too, and playing them again would count the same luck twice. */
function thenGenerated(fromFile: BoardList, game: OpenGame): BoardList {
  const boardAt = (index: number) => (index < fromFile.length ? boardIn(fromFile, index) : game.board(index + 1));
  return { length: MAX_PAIRS, slice: (from, to) => Array.from({ length: to - from }, (_, i) => boardAt(from + i)) };
}

/** Today's code against the saved code, on as many boards as the test takes, and with no folder. */
async function playMatch(
  now: Subject,
  old: Subject,
  set: BoardSet,
  { workers, strengthTime }: MatchLimits,
): Promise<RunResult> {
  const { game, limits, assets, fromFile } = set;
  const entrants = [
    { ...now, label: "new" },
    { ...old, label: "old" },
    ...(game.players > 2 ? [{ ...old, label: "others" }] : []),
  ];
  const plan: Plan = { game: game.plan, seed: game.seed, entrants, limits, csv: { delimiter: ",", bom: false } };
  const schedule: Schedule = { format: "compare", boards: MAX_PAIRS, rankBy: game.measure.rankBy };
  const run: Run = {
    folder: null,
    manifest: newManifest({ entrants: [], settings: {} }, plan, schedule),
    game,
    boards: fromFile && thenGenerated(fromFile, game),
    progress: noProgress(),
  };
  const [fineEnd, end] = [Math.min(FINE_MS, strengthTime), strengthTime].map((ms) => AbortSignal.timeout(ms));
  const stalled = await using(new Pool(workers, assets), async (pool) => {
    schedule.test = FINE;
    const early = await playStages(run, pool, undefined, { signal: fineEnd });
    if (early !== undefined || !nextStage(run)) return early;
    schedule.test = COARSE;
    return playStages(run, pool, undefined, { signal: end });
  });
  return { ...resultOf(run), stopped: stalled === undefined ? undefined : entrants[stalled].label };
}

const regretIn = (played: SubjectGames | undefined, measured: Measured) => played?.meanRegret ?? measured.mean_regret;

/** Whether a subject plays worse than its former self. Boards are a sample, so a difference on a few shows nothing by itself. */
export async function judgeStrength(
  now: SubjectGames,
  { played, measured }: Before,
  limits: MatchLimits,
): Promise<Strength> {
  if (now.subject.isSolver) return { verdict: "ok" };
  const lostPerfection: Strength = { verdict: "weaker", why: "it made no mistakes before, and now it does" };
  if (regretIn(played, measured) === 0 && now.meanRegret) return lostPerfection;
  if (!played) {
    return playsWorse(measured.losses, now.losses)
      ? { verdict: "weaker", why: "it does worse on the same boards, beyond chance" }
      : { verdict: "ok" };
  }
  if (now.isSameAs(played)) return { verdict: "ok" };

  const {
    accepted,
    pairs = 0,
    elo,
    regrets = [],
    faults,
    stopped,
    sentence,
    mean_margin,
    rank_by,
  } = await playMatch(now.subject, played.subject, now.set, limits);
  const [own, old] = ["new", "old"].map((label) => faults.find(({ strategy }) => strategy === label));
  if (stopped)
    return {
      verdict: "failed",
      why: `${stopped === "new" ? "it" : "the saved code"} timed out in the match between the two`,
    };
  if (own && own.reason !== "timeout" && !old)
    return { verdict: "failed", why: `${own.reason} in the match against the saved code: ${own.detail}` };
  if (regretIn(played, measured) === 0 && regrets[1] === 0 && regrets[0]) return lostPerfection;
  if (accepted === "elo1") return { verdict: "ok" };
  const lead = rank_by === "wins" ? `${signed(elo, fixed)} Elo` : `a mean margin of ${signed(mean_margin)}`;
  if (accepted === "elo0")
    return { verdict: "weaker", why: `it has ${lead} against the saved code after ${counted(pairs, "pair")}` };
  return {
    verdict: "failed",
    why:
      own && old ? `${sentence}` : `its strength was still open after ${counted(pairs, "pair")}; raise --strength-time`,
  };
}
