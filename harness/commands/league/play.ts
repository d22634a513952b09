import { statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import { anySignal, deadlineIn } from "../../base/signals.ts";
import { contestantsOf } from "../../core/contestant.ts";
import { deckOf, generatedBoards } from "../../core/open-game.ts";
import { entrantAssets } from "../../core/plan.ts";
import type { Job, JobEnding } from "../../execution/driver.ts";
import { using } from "../../execution/executor.ts";
import { type LeagueResult, leagueResult } from "../../results/league/league-result.ts";
import { writeTables } from "../../results/write-tables.ts";
import { openDriver } from "../../session/choose-driver.ts";
import type { LeaguePlayRequest } from "../../session/requests/league.ts";
import { searchFirst } from "../../session/search-first.ts";
import { inputsOf } from "../../store/checkpoint.ts";
import { LEAGUE_FILE } from "../../store/file-names.ts";
import { withWayToContinue, writing } from "../../store/folder.ts";
import { GameLog } from "../../store/game-log.ts";
import { activeIn, readIndex } from "../../store/league-index.ts";
import { type League, playsListOnce, useIndex } from "../../store/read-league.ts";
import { refuseChangedPlay } from "../play-again.ts";
import { LeagueJob, type LeagueOrder, type LeagueProgress } from "./league-job.ts";
import { ListJob, listOf, unfinishedVersions } from "./list-job.ts";

/** The league's index is checked this often for versions that were added or retired. */
const LOOK_MS = 250;

export interface LeagueHooks {
  /** Aborting it ends the play early. The games so far are kept. */
  signal?: AbortSignal;
  /** This is called when the checks are over, and the time of the budget starts to run. */
  onBegin?(): void;
  onProgress?(progress: LeagueProgress): void;
}

interface Ended {
  ending: (LeagueJob | ListJob)["whyDone"] | "interrupted" | "stopped";
  /** The version whose timeouts stopped the play. */
  stalled?: string;
}

export interface LeaguePlayed extends LeagueResult, Ended {
  /** The games of this call. */
  played: number;
}

/** Returns a signal that aborts when versions are added or retired. */
function watchVersions({ files: { folder }, index }: League): { signal: AbortSignal; stop(): void } {
  const changed = new AbortController();
  let seen = "";
  const timer = setInterval(() => {
    try {
      const { ino, mtimeMs } = statSync(join(folder, LEAGUE_FILE));
      const stamp = `${ino} ${mtimeMs}`;
      if (stamp !== seen && activeIn(readIndex(folder)).join() !== activeIn(index).join()) changed.abort();
      seen = stamp;
    } catch {
      // After the abort the index is read again, which reports what is wrong with it.
      changed.abort();
    }
  }, LOOK_MS);
  return { signal: changed.signal, stop: () => clearInterval(timer) };
}

function refuseTooFewVersions(league: League): void {
  if (playsListOnce(league)) return;
  const { index, game } = league;
  const { matchSize } = game.seating;
  const { length } = activeIn(index);
  if (length >= matchSize) return;
  throw new InputError(
    `a match of ${game.name} takes ${matchSize} versions, and the league has ${length} in play; add more`,
  );
}

/** Plays with the versions that the league has now, until they change. */
async function playVersions(request: LeaguePlayRequest, job: Job, signal: AbortSignal): Promise<JobEnding> {
  const { session, league, games = Infinity } = request;
  const { assets, limits } = session;
  refuseTooFewVersions(league);
  league.plan = { ...league.plan, limits };
  assets.copyFrom(
    inputsOf(league),
    entrantAssets(league.plan.entrants).filter((name) => !assets.has(name)),
  );
  const driver = await openDriver(session, league.plan, games);
  const watch = watchVersions(league);
  return using(driver, () => driver.play(job, anySignal(signal, watch.signal))).finally(watch.stop);
}

/** A budget is spent in whole boards, and on one at least. */
function lastGameOf({ league, games = Infinity }: LeaguePlayRequest): number {
  const gamesPerBoard = playsListOnce(league) ? 1 : league.game.seating.match().games.length;
  return league.ledger.games + gamesPerBoard * Math.max(1, Math.floor(games / gamesPerBoard));
}

async function playOn(request: LeaguePlayRequest, log: GameLog, { signal, onProgress }: LeagueHooks): Promise<Ended> {
  const { session, league, games, limitMs } = request;
  const deadline = deadlineIn(limitMs);
  const listed = session.boardsFile?.boards ?? deckOf(league.game);
  const stopsWhenSettled = games === undefined && limitMs === undefined;
  const order: LeagueOrder = { listed, lastGame: lastGameOf(request), stopsWhenSettled, onProgress };
  await searchFirst(session, listed ?? generatedBoards(league.game));
  for (;;) {
    const job = playsListOnce(league)
      ? new ListJob(league, log, listOf(session), order)
      : new LeagueJob(league, log, order);
    const ending = await playVersions(request, job, anySignal(signal, deadline));
    if (ending.kind === "done") return { ending: job.whyDone };
    if (ending.kind === "stalled") return { ending: "stopped", stalled: league.plan.entrants[ending.entrant].label };
    if (signal?.aborted) return { ending: "interrupted" };
    if (deadline?.aborted) return { ending: "budget" };
    useIndex(league, readIndex(league.files.folder));
  }
}

/**
 * Plays the games that most reduce the doubt about the order, until the budget is spent or, without one, the top is
 * settled.
 */
export async function playLeague(request: LeaguePlayRequest, hooks: LeagueHooks = {}): Promise<LeaguePlayed> {
  const { league } = request;
  if (!request.acceptsChanges) {
    request.session.assets.copyFrom(inputsOf(league), entrantAssets(league.plan.entrants));
    const playing = playsListOnce(league)
      ? unfinishedVersions(league, listOf(request.session))
      : activeIn(league.index);
    await refuseChangedPlay(league, contestantsOf(league.plan), playing, request.session);
  }
  hooks.onBegin?.();
  const gamesBefore = league.ledger.games;
  const log = new GameLog(league);
  const ended = await writing(log, () => playOn(request, log, hooks)).catch((error: unknown) => {
    throw withWayToContinue(error, league.files.folder, "league");
  });
  const result = leagueResult(league);
  writeTables(league, result);
  return { ...result, ...ended, played: league.ledger.games - gamesBefore };
}
