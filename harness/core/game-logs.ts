// Names the logs of a referee program's games, and chooses which to keep.

import { join } from "node:path";
import type { PlainRecord } from "./game-record.ts";
import type { ProgramGame } from "./open-game.ts";
import { Scoresheet } from "./scoresheet.ts";

/** `log` is the file that `{log}` stands for, and `output` has what the referee printed. */
export function logFilesOf(folder: string, game: number): { log: string; output: string } {
  return { log: join(folder, `game-${game}.log`), output: join(folder, `game-${game}.txt`) };
}

/** The number of the game that a log with this name belongs to. Any other name gives NaN. */
export const gameOfLog = (name: string) => Number(/^game-(\d+)\.(log|txt)$/.exec(name)?.[1]);

/** The games of one board in which `entrant` did worse than a rival. */
function lossesOf(entrant: number, board: PlainRecord[], game: ProgramGame): PlainRecord[] {
  const sheet = Scoresheet.of(game, board);
  const encounters = game.seating.encounters(board.map(({ seats }) => seats.map((seat) => seat.entrant)));
  return encounters.flatMap((encounter) => {
    const halfPoints = sheet.halfPoints(encounter);
    if (halfPoints === 1) return [];
    const [loser, seat] =
      halfPoints === 0 ? [encounter.game, encounter.seat] : [encounter.rivalGame, encounter.rivalSeat];
    return board[loser].seats[seat].entrant === entrant ? [board[loser]] : [];
  });
}

/** Those of a batch's games whose logs are not wanted. `entrant` is the one whose losses count. */
export function gamesWithoutLogs(records: PlainRecord[], game: ProgramGame, entrant: number): PlainRecord[] {
  const { keepLogs } = game.settings;
  if (keepLogs === "all") return [];
  const clean = records.filter(({ forfeits }) => forfeits === 0);
  if (keepLogs === "faults") return clean;
  return clean.filter((record) => {
    const board = records.filter(({ boardNumber }) => boardNumber === record.boardNumber);
    // A solver that plays alone in its batch, as in a league, may yet turn out to have lost.
    const hasNoRival = game.players === 1 && board.length === 1;
    return !hasNoRival && !lossesOf(entrant, board, game).includes(record);
  });
}
