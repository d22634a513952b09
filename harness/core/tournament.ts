import type { RankBy } from "../../games/game.ts";
import type { SequentialTest } from "../statistics/sequential.ts";
import { type BatchResult, type BoardList, boardIn, type Work } from "./batch.ts";
import { HeadToHead } from "./head-to-head.ts";
import { countBatch, type Ledger } from "./ledger.ts";
import { gamesOn, type Lineup } from "./lineup.ts";
import type { OpenGame } from "./open-game.ts";
import type { Plan } from "./plan.ts";
import { type Ranking, rankingFor } from "./ranking.ts";
import { Scorer, traitsOf } from "./scorer.ts";
import { cellsPerGame, Scoresheet } from "./scoresheet.ts";
import { smallSeed } from "./seeds.ts";
import { Tally, tallyShape } from "./tally.ts";

export const FORMATS = ["round-robin", "gauntlet", "knockout", "compare"] as const;

export interface ComparisonTest extends SequentialTest {
  require?: "stronger" | "not-weaker";
}

export interface Schedule {
  format: (typeof FORMATS)[number];
  /** A knockout plays this many boards in each match, and a comparison at most this many. */
  boards: number;
  rankBy: RankBy;
  /** Only a comparison has one. */
  test?: ComparisonTest;
  /** This says if the boards are all those of a file, or every board that the game has. */
  coverage?: "file" | "deck";
}

/** Entrants who play by a schedule, and what has been counted of their games. It needs no folder. */
export interface Tournament {
  plan: Plan;
  game: OpenGame;
  schedule: Schedule;
  ledger: Ledger;
  /** The boards of a boards file, while they are being played. Without them the game makes its own. */
  boards?: BoardList;
}

export const labelsOf = ({ entrants }: Pick<Plan, "entrants">) => entrants.map(({ label }) => label);

export const rankingOf = ({ schedule, game }: Tournament): Ranking => rankingFor(schedule.rankBy, game.seating);

export const shapeOf = ({ plan, game, schedule }: Tournament) => tallyShape(plan.entrants.length, game, schedule);

export function headToHeadOf(tournament: Tournament, sums = tournament.ledger.pairs): HeadToHead {
  return new HeadToHead(tournament.plan.entrants.length === 2, rankingOf(tournament), sums);
}

/** A one-player knockout needs no rounds, since every entrant's scores serve for all its matches. */
export function playsInRounds({ schedule, game }: Tournament): boolean {
  return schedule.format === "knockout" && game.seating.kind === "pair";
}

function makeLineup({ plan, game: { seating }, schedule }: Tournament): Lineup {
  const entrants = plan.entrants.length;
  if (schedule.format === "compare") return seating.comparison(entrants);
  if (schedule.format === "gauntlet") return seating.gauntlet(entrants, smallSeed(plan.seed));
  return seating.roundRobin(entrants, smallSeed(plan.seed));
}

/** Arranging many entrants at tables takes a while, so it is done once. */
const lineups = new WeakMap<Schedule, Lineup>();

/** The lineup of a tournament that does not play in rounds. */
export function lineupOf(tournament: Tournament): Lineup {
  const lineup = lineups.get(tournament.schedule) ?? makeLineup(tournament);
  lineups.set(tournament.schedule, lineup);
  return lineup;
}

/** How many games it has in all. A comparison may stop earlier. */
export function plannedGames(tournament: Tournament): number {
  const { plan, schedule } = tournament;
  const perBoard = playsInRounds(tournament) ? 2 * (plan.entrants.length - 1) : lineupOf(tournament).games.length;
  return schedule.boards * perBoard;
}

export function boardOf({ boards, game }: Tournament, number: number): unknown {
  return boards ? boardIn(boards, number - 1) : game.board(number);
}

function scoreOpenBoard({ game, ledger, schedule }: Tournament, tally: Tally, traits: number[]): void {
  const { games, cells } = ledger.openBoard;
  const sheet = new Scoresheet(game, Float64Array.from(cells));
  new Scorer(tally, game, schedule.format === "gauntlet").addBoard({ number: tally.boards + 1, games, sheet, traits });
}

function extendOpenBoard({ game, ledger }: Tournament, tally: Tally, lineup: Lineup, cells: Float64Array): void {
  const { openBoard } = ledger;
  if (cells.length === 0) return;
  // The time of a game whose thread was ended is NaN, which JSON cannot hold and no sum uses.
  for (const cell of cells) openBoard.cells.push(cell || 0);
  openBoard.games = gamesOn(lineup, tally.boards + 1).slice(0, openBoard.cells.length / cellsPerGame(game.players));
}

/** Counts a batch of a stage. A board whose games came in several batches is scored once they are all there. */
export function addToStage(tournament: Tournament, stage: number, result: BatchResult, work: Work): void {
  const { ledger, game } = tournament;
  countBatch(ledger, game, result, work);
  ledger.stages[stage] ??= new Tally(work.shape);
  const tally = ledger.stages[stage];
  extendOpenBoard(tournament, tally, work.lineup, result.head);
  if (ledger.openBoard.games.length === work.lineup.games.length) {
    scoreOpenBoard(tournament, tally, traitsOf(game, boardOf(tournament, tally.boards + 1)));
    ledger.openBoard = { games: [], cells: [] };
  }
  tally.add(result.tally);
  extendOpenBoard(tournament, tally, work.lineup, result.tail);
}

/** The stages' tallies with an unfinished board counted as far as it has come, so that the results cover every game. */
export function stagesSoFar(tournament: Tournament): Tally[] {
  const { stages, openBoard } = tournament.ledger;
  if (openBoard.games.length === 0) return stages;
  const last = stages[stages.length - 1];
  const tally = new Tally(last.shape).add(last.cells);
  // A boards file is not at hand when a run is only read, so the board goes into no band.
  scoreOpenBoard(tournament, tally, []);
  return stages.with(-1, tally);
}

export function totalOf(tournament: Tournament, stages: Tally[]): Tally {
  const total = new Tally(shapeOf(tournament));
  for (const stage of stages) total.add(stage.cells);
  return total;
}
