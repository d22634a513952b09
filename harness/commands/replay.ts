import { InputError } from "../../games/input-error.ts";
import { printable } from "../base/printable.ts";
import type { Reason } from "../core/fault.ts";
import { type FaultRecord, hasForfeited } from "../core/game-record.ts";
import { splitMoves } from "../core/move-log.ts";
import { type NarratedStep, Narrator } from "../core/narrator.ts";
import { withRules } from "../core/open-game.ts";
import { Review } from "../core/review.ts";
import type { StoredGames } from "../store/checkpoint.ts";
import { wholeMovesOf } from "../store/more-moves.ts";
import { BoardFinder } from "../store/read-boards.ts";
import { readFaults } from "../store/read-faults.ts";
import { chanceSeedOf, readGames, readStoredMove, type StoredGame } from "../store/read-games.ts";

export interface ReplayStep extends NarratedStep {
  /** The scores and the position are those after the move. */
  scores: number[];
  position: string;
  /** This is true for a random move that was made for a bot which had forfeited. */
  standIn?: true;
}

/** One seat's forfeit. With three seats or more, the game goes on after it. */
export interface Forfeit {
  seat: number;
  /** This is the number of the move that was due, or 0 for the set-up. */
  move: number;
  reason: Reason;
  detail: string;
  output: string;
}

/** A stored game, move by move. */
export interface Replay {
  game: number;
  board: number;
  record: Record<string, unknown>;
  value: number | null;
  players: string[];
  start: string;
  steps: ReplayStep[];
  /** This is false if the game had more moves than a folder keeps. */
  complete: boolean;
  reason: Reason;
  /** These are of the whole game, even where its moves are cut off. */
  scores: number[] | null;
  regrets: number[] | null;
  fault: { strategy: string; detail: string; output: string } | null;
  forfeits: Forfeit[];
  /** These say what the game failed to describe or to draw. */
  notes: string[];
}

/** A stored game that is played again only as far as its steps are asked for. */
export interface Playback {
  outline: Omit<Replay, "steps" | "notes">;
  startScores: number[];
  steps: Iterable<ReplayStep>;
  /** It gives the picture and the value of the position after the latest step. */
  narrator: Narrator;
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

/** Lists a game's forfeits in the order in which they happened. */
function forfeitsOf(row: StoredGame, faults: FaultRecord[] = []): Forfeit[] {
  const unclaimed = [...faults];
  const forfeits: Forfeit[] = [];
  for (const [seat, entrant] of row.entrants.entries()) {
    const at = hasForfeited(row.forfeits, seat) ? unclaimed.findIndex((fault) => fault.entrant === entrant) : -1;
    if (at < 0) continue;
    const [{ move, reason, detail, output = "" }] = unclaimed.splice(at, 1);
    forfeits.push({ seat, move, reason, detail, output });
  }
  return forfeits.sort((a, b) => a.move - b.move);
}

/** A stored game with all that is needed to play it again. */
export interface RecordedGame {
  row: StoredGame;
  board: unknown;
  summary: Summary;
  forfeits: Forfeit[];
  moves: string[];
  complete: boolean;
}

export function recordedGames(stored: StoredGames, rows: StoredGame[]): RecordedGame[] {
  const boards = boardsOf(stored, rows);
  const faults = faultsIn(stored, rows);
  const summaries = summariesOf(stored, rows, boards, faults);
  return rows.map((row, i) => ({
    row,
    board: boards.get(row.board),
    summary: summaries[i],
    forfeits: forfeitsOf(row, faults.get(row.game)),
    ...splitMoves(wholeMovesOf(stored, row)),
  }));
}

/** Pictures are large and only the viewer shows them, so they are drawn only on request. */
export function playBack(stored: StoredGames, recorded: RecordedGame, { withPictures = false } = {}): Playback {
  const { row, board, summary, forfeits, moves, complete } = recorded;
  const game = withRules(stored.game, "a replay");
  const review = new Review(game, board, chanceSeedOf(stored, row));
  const narrator = new Narrator(game, review, summary.players.map(printable), withPictures);

  function* steps(): Generator<ReplayStep> {
    for (const [i, text] of moves.entries()) {
      const step = narrator.advance(readStoredMove(stored, row, review.position, i + 1, text));
      const isStandIn = forfeits.some(({ seat, move }) => seat === step.seat && step.number >= move);
      yield {
        ...step,
        scores: review.scores(game.players),
        position: game.display.draw(review.state),
        ...(isStandIn && { standIn: true }),
      };
    }
  }

  const regrets = row.regrets.length === 0 || row.regrets.some(Number.isNaN) ? null : row.regrets;
  const start = game.display.draw(review.state);
  return {
    outline: { ...summary, value: review.value ?? null, start, complete, regrets, forfeits },
    startScores: review.scores(game.players),
    steps: steps(),
    narrator,
  };
}

export function findGame(stored: StoredGames, number: number): StoredGame {
  const { games } = stored.ledger;
  if (number <= games) {
    for (const row of readGames(stored)) if (row.game === number) return row;
  }
  throw new InputError(`${stored.files.folder} has no game ${number}; it has ${games} games`);
}

export function replayOf(stored: StoredGames, number: number): Replay {
  const [recorded] = recordedGames(stored, [findGame(stored, number)]);
  const playback = playBack(stored, recorded);
  const steps = [...playback.steps];
  return { ...playback.outline, steps, notes: playback.narrator.notes };
}
