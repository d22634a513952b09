import { statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import { type Assets, withAssets } from "../../base/assets.ts";
import type { Given } from "../../base/settings.ts";
import { readSettings, refuseUnknown } from "../../base/settings.ts";
import { generatedBoards } from "../../core/open-game.ts";
import { entrantAssets } from "../../core/plan.ts";
import { startUpMs } from "../../core/player.ts";
import { using } from "../../execution/executor.ts";
import { chooseExecutor } from "../../session/choose-executor.ts";
import { LEAGUE_PLAY_FLAGS } from "../../session/command-flags.ts";
import { searchFirst } from "../../session/search-first.ts";
import { readIndex } from "../../store/league-index.ts";
import { lockFolder } from "../../store/lock.ts";
import { INPUTS_FOLDER } from "../../store/manifest.ts";
import { LEAGUE_FILE } from "../../store/out-folder.ts";
import type { League } from "../../store/read-league.ts";
import { readLeague, useIndex } from "../../store/read-league.ts";
import { RunWriter } from "../../store/run-writer.ts";
import { writeTables } from "../run/result.ts";
import { listedBoards, matchLineup } from "./matches.ts";
import { activeIn, type Ending, type LeagueHooks, Rounds } from "./rounds.ts";
import type { LeagueResult } from "./show.ts";
import { leagueResult } from "./show.ts";

const LOOK_MS = 250;

/** Aborts when versions are added or retired. */
function watchVersions({ folder, index }: League): { signal: AbortSignal; stop(): void } {
  const changed = new AbortController();
  let seen = "";
  const timer = setInterval(() => {
    try {
      const { ino, mtimeMs } = statSync(join(folder, LEAGUE_FILE));
      if (`${ino} ${mtimeMs}` !== seen && activeIn(readIndex(folder)).join() !== activeIn(index).join())
        changed.abort();
      seen = `${ino} ${mtimeMs}`;
    } catch {
      // Reading it again will say what is wrong.
      changed.abort();
    }
  }, LOOK_MS);
  return { signal: changed.signal, stop: () => clearInterval(timer) };
}

async function playOn(league: League, writer: RunWriter, given: Given, assets: Assets, hooks: LeagueHooks) {
  const { folder, game, progress } = league;
  const { games, for: limitMs } = readSettings(LEAGUE_PLAY_FLAGS, given);
  const perBoard = matchLineup(game.players).seatings.length;
  const lastBoard = progress.games / perBoard + Math.max(1, Math.floor((games ?? Infinity) / perBoard));
  const deadline = limitMs === undefined ? [] : [AbortSignal.timeout(limitMs)];
  const listed = await listedBoards(league, assets);
  await searchFirst({ ...game, patienceMs: startUpMs(0) }, listed ?? generatedBoards(game), assets, hooks);
  for (; ; useIndex(league, readIndex(folder))) {
    const active = activeIn(league.index);
    if (active.length < Math.max(2, game.players)) {
      throw new InputError(
        `a match of ${game.name} takes ${Math.max(2, game.players)} versions, and the league has ${active.length} in play; add more`,
      );
    }
    const { plan } = league.manifest;
    plan.limits = {
      ...plan.limits,
      maxTimeouts: readSettings(LEAGUE_PLAY_FLAGS, { ...league.index.settings, ...given }).maxTimeouts,
    };
    assets.copyFrom(
      join(folder, INPUTS_FOLDER),
      entrantAssets(plan.entrants).filter((name) => !assets.has(name)),
    );
    const rounds = new Rounds(league, writer, listed, hooks);
    const executor = await chooseExecutor(plan, game, games ?? Infinity, given, assets, hooks);
    const watch = watchVersions(league);
    const signal = AbortSignal.any([watch.signal, ...deadline, ...(hooks.signal ? [hooks.signal] : [])]);
    const ending = await using(executor, () =>
      rounds.play(executor, lastBoard, games === undefined && limitMs === undefined, signal),
    ).finally(watch.stop);
    const why: Ending | undefined =
      ending ?? (hooks.signal?.aborted ? "interrupted" : deadline[0]?.aborted ? "budget" : undefined);
    if (why) return { ending: why, stalled: rounds.stalled };
  }
}

export interface LeaguePlayed extends LeagueResult {
  ending: Ending;
  /** The games of this call. */
  played: number;
  /** The version whose timeouts stopped it. */
  stalled?: string;
}

/** Plays the games that most reduce the doubt about the order, until the budget is spent or, without one, the top is settled. */
export function playLeague(
  folder: string,
  { signal, onProgress, onOpen, onWarning, ...given }: Given & LeagueHooks,
): Promise<{ league: League; result: LeaguePlayed }> {
  return withAssets(async (assets) => {
    refuseUnknown(given, LEAGUE_PLAY_FLAGS);
    readSettings(LEAGUE_PLAY_FLAGS, given);
    readIndex(folder);
    const release = lockFolder(folder);
    try {
      const league = await readLeague(folder, assets);
      const before = league.progress.games;
      await onOpen?.(league);
      const writer = new RunWriter(league);
      const ended = await playOn(league, writer, given, assets, { signal, onProgress, onWarning }).catch(
        async (error: unknown) => {
          // The first error is the one to tell, and the last checkpoint holds.
          await writer.close().catch(() => {});
          throw error;
        },
      );
      await writer.close();
      const result = leagueResult(league);
      writeTables(league, result);
      return { league, result: { ...result, ...ended, played: league.progress.games - before } };
    } finally {
      release();
    }
  });
}
