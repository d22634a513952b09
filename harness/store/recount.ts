// Counts the stored games again, to migrate an older checkpoint or to rank a run by something else. The files are left
// as they are, and the next checkpoint that is written has today's format.

import { join } from "node:path";
import { LeadReader } from "../core/board-lead.ts";
import { GameRecord } from "../core/game-record.ts";
import { Hasher } from "../core/hasher.ts";
import { LeagueTallies } from "../core/league-tallies.ts";
import { addHashes, emptyLedger, type Ledger } from "../core/ledger.ts";
import { addRefereedGame, noReportedData } from "../core/reported-data.ts";
import { Scorer, tallyOfBoard } from "../core/scorer.ts";
import { type Section, Tally, type TallyShape } from "../core/tally.ts";
import { headToHeadOf, rankingOf, shapeOf } from "../core/tournament.ts";
import { fillSections, plainHashes, plainSections, type StoredGames } from "./checkpoint.ts";
import { dataNamesIn } from "./columns.ts";
import { GameReader } from "./game-reader.ts";
import { gamesWithBoards } from "./read-boards.ts";
import type { OlderCheckpoint } from "./read-checkpoint.ts";
import { gamesByBoard, readGames, type StoredGame } from "./read-games.ts";
import { damaged } from "./read-stored.ts";
import { readHeader } from "./read-stream.ts";
import type { StoredRun } from "./run-folder.ts";

/**
 * A reader that needs only the "games", and not the "results", is spared the pass over all games that counting again
 * takes.
 */
export type Needs = "results" | "games";

/**
 * These sections cannot be counted from the rows, so they are copied from the checkpoint. Older formats lack some of
 * them.
 */
const SECTIONS_NOT_IN_ROWS: Section[] = [
  "moves",
  "perfectMoves",
  "moveTimes",
  "replays",
  "randomGames",
  "gamesAtMoveLimit",
];

/** What is needed of a checkpoint in any format. */
type Earlier = Pick<OlderCheckpoint, "games" | "firstFaults" | "stages" | "distinct">;

function takeOver(tally: Tally, older: Record<string, number[]>): boolean {
  const present = SECTIONS_NOT_IN_ROWS.filter((name) => name in older);
  return fillSections(tally, older, present);
}

function startLedger(stored: StoredGames, older: Earlier): Ledger {
  const ledger = { ...emptyLedger(), games: older.games, firstFaults: older.firstFaults };
  if (older.games > 0) {
    // Older checkpoints do not list the names of the reported numbers.
    ledger.reportedData = noReportedData(dataNamesIn(readHeader(stored, "games.csv"), stored.game));
  }
  if (older.distinct) addHashes(ledger, older.distinct);
  return ledger;
}

function countDistinct(stored: StoredGames): void {
  const { game, ledger } = stored;
  const hashes = { boards: new Float64Array(1), games: new Float64Array(1) };
  const counts = new Int32Array(2);
  const hasher = new Hasher({ hashes, counts }, game);
  const record = new GameRecord(game.players);
  for (const [row, board] of gamesWithBoards(stored)) {
    record.board = board;
    record.boardNumber = row.board;
    for (const seat of record.seats) seat.contestant = row.entrants[seat.index];
    record.moves.clear();
    record.moves.column.append(row.moves);
    // The hasher writes at the places that these counts give: after the first game, and before the first board.
    counts.set([1, 0]);
    hasher.addGame(record);
    hasher.beginBoard(record);
    addHashes(ledger, hashes);
  }
}

function gamesPerBoard({ boards, entrants: sums }: Record<string, number[]>, { plan, game }: StoredRun): number {
  // In every format, the first of an entrant's sums is its games.
  const fields = sums.length / plan.entrants.length;
  const seatsTaken = sums.filter((_, i) => i % fields === 0).reduce((sum, games) => sum + games, 0);
  return seatsTaken / game.players / boards[0];
}

/** Counts a run's games again. Returns undefined if the checkpoint is not this run's. */
export function recountRun(olderRun: StoredRun, older: Earlier, needs: Needs): Ledger | undefined {
  const ledger = startLedger(olderRun, older);
  if (needs === "games") return ledger;
  const run = { ...olderRun, ledger };
  const { game, schedule } = run;
  const isGauntlet = schedule.format === "gauntlet";
  const reader = new GameReader(run);
  const rows = readGames(run);
  function nextRow(): StoredGame {
    const { done, value } = rows.next();
    if (done) throw damaged(join(run.files.folder, "games.csv"), "it has too few games");
    return value;
  }

  for (const stage of older.stages) {
    const tally = new Tally(shapeOf(run));
    if (!stage.boards || !stage.entrants || !takeOver(tally, stage)) return undefined;
    const scorer = new Scorer(tally, game, isGauntlet);
    const games = gamesPerBoard(stage, run);
    while (tally.boards < stage.boards[0]) {
      const played = Array.from({ length: games }, nextRow);
      const board = reader.playedBoard(played);
      scorer.addBoard(board);
      for (const row of played) addRefereedGame(ledger.reportedData, game, reader.figures(row), { games, isGauntlet });
      if (schedule.test)
        headToHeadOf(run).add(new LeadReader(board.games, game.seating, rankingOf(run)).read(board.sheet));
    }
    ledger.stages.push(tally);
  }

  // Any further rows belong to a board that was not finished.
  const rest = [...rows];
  if (rest.length > 0) {
    const { games, sheet } = reader.playedBoard(rest);
    ledger.openBoard = { games, cells: Array.from(sheet.cells) };
    for (const row of rest) addRefereedGame(ledger.reportedData, game, reader.figures(row), { games: Infinity });
  }
  if (!older.distinct) countDistinct(run);
  return ledger;
}

/** Counts the games again for a run whose ranking has just changed. */
export function rerankedLedger(run: StoredRun): Ledger {
  const { games, firstFaults, stages } = run.ledger;
  const earlier = { games, firstFaults, stages: stages.map(plainSections), distinct: plainHashes(run.ledger) };
  return recountRun(run, earlier, "results") as Ledger;
}

/** Counts an older league's games again, into tallies of the shape that its checkpoint has. */
export function recountLeague(
  olderLeague: StoredGames,
  older: Earlier,
  shape: TallyShape,
  needs: Needs,
): Ledger | undefined {
  const ledger = startLedger(olderLeague, older);
  if (needs === "games") return ledger;
  const league = { ...olderLeague, ledger };
  const tallies = new LeagueTallies(new Tally(shape), ledger.matches);
  const reader = new GameReader(league);
  for (const played of gamesByBoard(league)) {
    const { entrants, tally } = tallyOfBoard(league.game, reader.playedBoard(played), shape);
    tallies.add(entrants, tally);
    for (const row of played)
      addRefereedGame(ledger.reportedData, league.game, reader.figures(row), { games: played.length });
  }
  ledger.stages.push(tallies.total);
  return takeOver(tallies.total, older.stages[0] ?? {}) ? ledger : undefined;
}
