// Before more games join stored ones, a few of those are played again. A file that no command names may have changed.

import { InputError } from "../../games/input-error.ts";
import { now } from "../core/clock.ts";
import type { Contestant } from "../core/contestant.ts";
import { splitMoves } from "../core/move-log.ts";
import type { Entrant } from "../core/plan.ts";
import { using } from "../execution/executor.ts";
import { differencesBetween, type Outcome, outcomeOf } from "../execution/same-play.ts";
import { playAll } from "../execution/trial.ts";
import { isUsersCode } from "../players/make-player.ts";
import { threadDriver } from "../session/choose-driver.ts";
import type { Session } from "../session/session.ts";
import type { StoredGames } from "../store/checkpoint.ts";
import { gamesWithBoards } from "../store/read-boards.ts";
import type { StoredGame } from "../store/read-games.ts";

const GAMES_EACH = 20;
const MAX_ROWS = 20_000;
/** Games are played again for this long after the first, and for longer once one has differed. */
const USUAL_MS = 500;
const SUSPICIOUS_MS = 20_000;
/** A game that took longer than this is not worth playing again. */
const MAX_GAME_US = 3e6;

/** Whether an entrant can depend on anything beside its hashed code. */
function mayRead({ source }: Entrant): boolean {
  if (source.kind === "program") return true;
  if (source.kind !== "module") return false;
  const { cwd, data, carried } = source.code;
  return cwd !== undefined || data.length > 0 || !carried;
}

type GameWithBoard = [row: StoredGame, board: unknown];

function isWorthRepeating({ forfeits, times, entrants }: StoredGame, playing: number[]): boolean {
  const isSlow = times.some((us) => us > MAX_GAME_US);
  return forfeits === 0 && !isSlow && entrants.every((entrant) => playing.includes(entrant));
}

/**
 * Picks some finished games of each suspect. The suspects take turns in the list, so that each is checked even if there
 * is time for only its beginning.
 */
function sampleOf(stored: StoredGames, suspects: number[], playing: number[]): GameWithBoard[] {
  const bySuspect = new Map(suspects.map((entrant): [number, GameWithBoard[]] => [entrant, []]));
  let wanted = GAMES_EACH * suspects.length;
  for (const [row, board] of gamesWithBoards(stored)) {
    if (wanted === 0 || row.game > MAX_ROWS) break;
    if (!isWorthRepeating(row, playing)) continue;
    // A game counts for that one of its suspects who has the fewest so far.
    const lists = row.entrants.map((entrant) => bySuspect.get(entrant)).filter((list) => list !== undefined);
    const shortest = lists.sort((a, b) => a.length - b.length).at(0);
    if (!shortest || shortest.length === GAMES_EACH) continue;
    shortest.push([row, board]);
    wanted--;
  }
  const sample: GameWithBoard[] = [];
  for (let turn = 0; turn < GAMES_EACH; turn++) {
    for (const games of bySuspect.values()) if (turn < games.length) sample.push(games[turn]);
  }
  return sample;
}

function changeError({ plan }: StoredGames, rows: StoredGame[], how: string): InputError {
  const inAll = rows[0].entrants.filter(
    (entrant) => isUsersCode(plan.entrants[entrant]) && rows.every((row) => row.entrants.includes(entrant)),
  );
  const suspects = [
    ...new Set(inAll.map((entrant) => plan.entrants[entrant].label)),
    ...(plan.game.referee ? ["the referee"] : []),
  ];
  const who = suspects.length > 0 ? suspects.join(" or ") : "a bot";
  return new InputError(
    `the stored games no longer play as they did: in game ${rows[0].game}, ${how}. Most likely a file that ${who} reads or imports has changed. ` +
      "Put it back, or start afresh. If the difference is harmless, add --accept-changes",
  );
}

/** Throws if stored games now play differently. `playing` are the entrants who are about to play more games. */
export async function refuseChangedPlay(
  stored: StoredGames,
  contestants: Contestant[],
  playing: number[],
  session: Session,
): Promise<void> {
  const { plan, game } = stored;
  const suspects = playing.filter((entrant) => mayRead(plan.entrants[entrant]));
  const sample = sampleOf(stored, suspects, playing);
  if (sample.length === 0) return;
  const before = sample.map(([{ moves, scores }]): Outcome => ({ moves: splitMoves(moves).moves, scores }));
  await using(threadDriver(session, 1), async (driver) => {
    async function play(index: number): Promise<Outcome | undefined> {
      const [row, board] = sample[index];
      const [played] = await playAll(driver, game, {
        plan,
        contestants,
        games: [row.entrants],
        boards: [board],
        boardsBefore: row.board - 1,
      });
      return outcomeOf(played);
    }
    const after = [await play(0)];
    const began = now();
    const isSuspicious = () =>
      after.some((outcome, i) => outcome && outcome.scores?.join() !== before[i].scores?.join());
    while (after.length < sample.length && now() - began < (isSuspicious() ? SUSPICIOUS_MS : USUAL_MS))
      after.push(await play(after.length));
    const differences = await differencesBetween(before, after, play);
    if (!differences?.length) return;
    const changedRows = differences.map(({ index }) => sample[index][0]);
    throw changeError(stored, changedRows, differences[0].how);
  });
}
