// Before more games join stored ones, a few of those are played again. A file that no command names may have changed.

import { InputError } from "../../games/input-error.ts";
import { listed } from "../base/figures.ts";
import { now } from "../core/clock.ts";
import type { Contestant } from "../core/contestant.ts";
import { splitMoves } from "../core/move-log.ts";
import type { Plan } from "../core/plan.ts";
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
function mayRead({ source }: Plan["entrants"][number]): boolean {
  return (
    source.kind === "program" ||
    (source.kind === "module" && (source.code.cwd !== undefined || source.code.data.length > 0 || !source.code.carried))
  );
}

/** Some finished games of each of these entrants, who take turns. */
function sampleOf(stored: StoredGames, suspects: number[], allowed: number[]): [StoredGame, unknown][] {
  const byEntrant = new Map(suspects.map((entrant): [number, [StoredGame, unknown][]] => [entrant, []]));
  let wanted = GAMES_EACH * suspects.length;
  for (const [row, board] of gamesWithBoards(stored)) {
    if (wanted === 0 || row.game > MAX_ROWS) break;
    if (
      row.forfeits !== 0 ||
      row.times.some((us) => us > MAX_GAME_US) ||
      !row.entrants.every((entrant) => allowed.includes(entrant))
    )
      continue;
    const lists = row.entrants.flatMap((entrant) => (byEntrant.has(entrant) ? [byEntrant.get(entrant) ?? []] : []));
    const shortest = lists.sort((a, b) => a.length - b.length).at(0);
    if (!shortest || shortest.length === GAMES_EACH) continue;
    shortest.push([row, board]);
    wanted--;
  }
  return Array.from({ length: GAMES_EACH }, (_, turn) =>
    [...byEntrant.values()].flatMap((games) => games.slice(turn, turn + 1)),
  ).flat();
}

function changeError({ plan }: StoredGames, rows: StoredGame[], how: string): InputError {
  const inAll = rows[0].entrants.filter(
    (entrant) => isUsersCode(plan.entrants[entrant]) && rows.every((row) => row.entrants.includes(entrant)),
  );
  const suspects = [
    ...new Set(inAll.map((entrant) => plan.entrants[entrant].label)),
    ...(plan.game.referee ? ["the referee"] : []),
  ];
  const who = suspects.length > 0 ? listed(suspects).replace(" and ", " or ") : "a bot";
  return new InputError(
    `the stored games no longer play as they did: in game ${rows[0].game}, ${how}. Most likely a file that ${who} reads or imports has changed. ` +
      "Put it back, or start afresh. If the difference is harmless, add --accept-changes",
  );
}

/** `playing` are the entrants who are about to play more games. */
export async function refuseChangedPlay(
  stored: StoredGames,
  contestants: Contestant[],
  playing: number[],
  session: Session,
): Promise<void> {
  const { plan, game } = stored;
  const sample = sampleOf(
    stored,
    playing.filter((entrant) => mayRead(plan.entrants[entrant])),
    playing,
  );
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
    if (differences?.length)
      throw changeError(
        stored,
        differences.map(({ index }) => sample[index][0]),
        differences[0].how,
      );
  });
}
