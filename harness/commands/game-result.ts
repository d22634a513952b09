import { copyOf } from "../../games/plain-data.ts";
import type { Fault } from "../core/fault.ts";
import type { PlainRecord } from "../core/game-record.ts";
import type { GameFacts } from "../core/open-game.ts";

/** A finished game as the library gives it. The lists go by seat. */
export interface GameResult<Board = unknown> {
  board: Board;
  /** The moves of all players, in order, as text. */
  moves: string[];
  /** These are null if a forfeit ended a game of one or two players. */
  scores: number[] | null;
  /** These are null if the game was forfeited or has no solver. */
  regrets: number[] | null;
  fault: GameFault | null;
}

export interface GameFault extends Pick<Fault, "reason" | "detail" | "output"> {
  seat: number;
  /** The move that was due, counting all players' from 1; 0 for the set-up. */
  move: number;
}

export interface TournamentGame<Board = unknown> extends GameResult<Board> {
  /** The numbers that games.csv has in `game` and `board`. */
  game: number;
  boardNumber: number;
  /** The labels of the players, by seat. */
  players: string[];
}

export function gameResultOf(
  game: GameFacts,
  board: unknown,
  { seats, moves, fault, forfeiter, isUnscored }: PlainRecord,
): GameResult {
  return {
    board: copyOf(game.boards.isJsonValue ? board : game.boards.record(board)),
    moves,
    scores: isUnscored ? null : seats.map(({ score }) => score),
    regrets: fault || !game.hasSolver ? null : seats.map(({ regret }) => regret),
    fault: fault
      ? {
          seat: forfeiter,
          move: fault.move,
          reason: fault.reason,
          detail: fault.detail,
          ...(fault.output && { output: fault.output }),
        }
      : null,
  };
}
