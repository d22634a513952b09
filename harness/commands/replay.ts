import { InputError } from "../../games/input-error.ts";
import { printable } from "../base/printable.ts";
import type { Reason } from "../core/fault.ts";
import { type FaultRecord, hasForfeited } from "../core/game-record.ts";
import { splitMoves } from "../core/move-log.ts";
import { withRules } from "../core/open-game.ts";
import { Review, type Step } from "../core/review.ts";
import type { StoredGames } from "../store/checkpoint.ts";
import { wholeMovesOf } from "../store/more-moves.ts";
import { readFaults, standInsFrom } from "../store/read-faults.ts";
import { BoardFinder, chanceSeedOf, readGames, readStoredMove, type StoredGame } from "../store/read-games.ts";

export interface ReplayStep extends Step {
  /** The scores and the position are those after the move. */
  scores: number[];
  position: string;
  /** The position as SVG, if pictures were asked for and the game draws them. */
  picture?: string;
  /** This is true for a random move that was made for a bot which had forfeited. */
  standIn?: true;
}

/** A stored game, move by move. */
export interface Replay {
  game: number;
  board: number;
  record: Record<string, unknown>;
  value: number | null;
  players: string[];
  start: string;
  /** The start as SVG, if pictures were asked for and the game draws them. */
  startPicture?: string;
  steps: ReplayStep[];
  /** This is false if the game had more moves than a folder keeps. */
  complete: boolean;
  reason: Reason;
  /** These are of the whole game, even where its moves are cut off. */
  scores: number[] | null;
  regrets: number[] | null;
  fault: { strategy: string; detail: string; output: string } | null;
}

/** Returns the best move for the seat that is to move, in the form that the rules take, if the game has a solver. */
function bestMoveOf(review: Review): unknown {
  const { turn } = review;
  if (typeof turn !== "number") return undefined;
  const text = review.bestMove;
  return text === undefined ? undefined : review.position.read(turn, text);
}

export function boardsOf(stored: StoredGames, rows: StoredGame[]): Map<number, unknown> {
  const finder = new BoardFinder(stored);
  try {
    const numbers = rows.map(({ board }) => board).sort((a, b) => a - b);
    return new Map(numbers.map((number) => [number, finder.find(number)]));
  } finally {
    finder.close();
  }
}

/** What every replay says of a game, whether or not it has moves to show. */
export type Summary = Pick<Replay, "game" | "board" | "record" | "players" | "reason" | "scores" | "fault">;

function faultsIn(stored: StoredGames, rows: StoredGame[]): Map<number, FaultRecord[]> {
  const games = new Set(rows.filter(({ forfeits }) => forfeits !== 0).map(({ game }) => game));
  return games.size === 0 ? new Map() : readFaults(stored, (game) => games.has(game));
}

export function summariesOf(
  stored: StoredGames,
  rows: StoredGame[],
  boards: Map<number, unknown>,
  faults = faultsIn(stored, rows),
): Summary[] {
  return rows.map(({ game, board, entrants, reason, scores, forfeits }) => {
    const players = entrants.map((entrant) => stored.plan.entrants[entrant].label);
    const strategy = players.filter((_, seat) => hasForfeited(forfeits, seat)).join(" and ");
    const { detail = "", output = "" } = faults.get(game)?.[0] ?? {};
    return {
      game,
      board,
      record: stored.game.boards.record(boards.get(board)),
      players,
      reason,
      scores: scores.some(Number.isNaN) ? null : scores,
      fault: forfeits === 0 ? null : { strategy, detail, output },
    };
  });
}

function playAgain(
  stored: StoredGames,
  row: StoredGame,
  board: unknown,
  summary: Summary,
  withPictures: boolean,
): Replay {
  const game = withRules(stored.game, "a replay");
  const { display } = game;
  const review = new Review(game, board, chanceSeedOf(stored, row));
  const names = summary.players.map(printable);
  const drawsPictures = withPictures && display.picture !== undefined;
  const drawPicture = (bestMove?: unknown) =>
    drawsPictures
      ? display.picture?.(review.state, { names, lastMove: review.position.lastMove, bestMove })
      : undefined;
  const opening = { value: review.value ?? null, start: display.draw(review.state), startPicture: drawPicture() };

  const { moves, complete } = splitMoves(wholeMovesOf(stored, row));
  const steps = moves.map((move, i): ReplayStep => {
    // The best move must be found first, because playing a move changes the position in place.
    const bestMove = drawsPictures ? bestMoveOf(review) : undefined;
    const step = review.advance(readStoredMove(stored, row, review.position, i + 1, move));
    return {
      ...step,
      scores: review.scores(game.players),
      position: display.draw(review.state),
      picture: drawPicture(step.regret ? bestMove : undefined),
    };
  });
  const regrets = row.regrets.length === 0 || row.regrets.some(Number.isNaN) ? null : row.regrets;
  return { ...summary, ...opening, steps, complete, regrets };
}

/** Plays stored games again. Pictures are large and only the report shows them, so they are drawn only on request. */
export function replaysOf(stored: StoredGames, rows: StoredGame[], { withPictures = false } = {}): Replay[] {
  const boards = boardsOf(stored, rows);
  const faults = faultsIn(stored, rows);
  const summaries = summariesOf(stored, rows, boards, faults);
  return rows.map((row, i) => {
    const replay = playAgain(stored, row, boards.get(row.board), summaries[i], withPictures);
    const from = standInsFrom(row, faults.get(row.game));
    for (const step of replay.steps) if (step.seat !== "chance" && step.number >= from[step.seat]) step.standIn = true;
    return replay;
  });
}

export function findGame(stored: StoredGames, number: number): StoredGame {
  const { games } = stored.ledger;
  if (number <= games) for (const row of readGames(stored)) if (row.game === number) return row;
  throw new InputError(`${stored.files.folder} has no game ${number}; it has ${games} games`);
}

export const replayOf = (stored: StoredGames, number: number): Replay =>
  replaysOf(stored, [findGame(stored, number)])[0];
