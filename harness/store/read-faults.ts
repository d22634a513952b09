import { type FaultRecord, hasForfeited } from "../core/game-record.ts";
import type { StoredGames } from "./checkpoint.ts";
import { FAULT_COLUMNS } from "./columns.ts";
import { unescapeFormula } from "./csv.ts";
import { entrantsByCell, type StoredGame } from "./read-games.ts";
import { readStream } from "./read-stream.ts";

/** Returns the wanted rows of faults.csv, by the number of their game. */
export function readFaults(stored: StoredGames, isWanted: (game: number) => boolean): Map<number, FaultRecord[]> {
  const entrants = entrantsByCell(stored.plan);
  const found = new Map<number, FaultRecord[]>();
  for (const cells of readStream(stored, "faults.csv", FAULT_COLUMNS)) {
    const game = Number(cells[0]);
    if (!isWanted(game)) continue;
    const [, board, , , move, reason, detail, output] = cells.map(unescapeFormula);
    const fault = {
      game,
      board: Number(board),
      entrant: entrants.get(cells[FAULT_COLUMNS.indexOf("strategy")]) ?? -1,
      move: Number(move),
      reason: reason as FaultRecord["reason"],
      detail,
      output,
    };
    found.set(game, [...(found.get(game) ?? []), fault]);
  }
  return found;
}

/** Returns for each seat the number of the move from which a stand-in played it, or Infinity if none did. */
export function standInsFrom({ entrants, forfeits }: StoredGame, faults: FaultRecord[] = []): number[] {
  const unclaimed = [...faults];
  return entrants.map((entrant, seat) => {
    const at = hasForfeited(forfeits, seat) ? unclaimed.findIndex((fault) => fault.entrant === entrant) : -1;
    return at < 0 ? Infinity : unclaimed.splice(at, 1)[0].move;
  });
}
