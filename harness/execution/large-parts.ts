import type { BatchResult } from "../core/batch.ts";
import type { PlainRecord } from "../core/game-record.ts";
import type { LongGame } from "../core/move-log.ts";

/** What has no bound on its size does not go into a batch's buffer. It is handed over as each game ends. */
export type LargePart = PlainRecord | LongGame;

export function sortParts(parts: LargePart[]): Pick<BatchResult, "records" | "longGames"> {
  return {
    records: parts.filter((part) => "seats" in part),
    longGames: parts.filter((part) => "moreMoves" in part),
  };
}
