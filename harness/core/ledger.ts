import { DistinctCount } from "../statistics/distinct.ts";
import type { BatchResult, Work } from "./batch.ts";
import { MAX_DATA_NAMES } from "./bot-numbers.ts";
import type { FaultRecord } from "./game-record.ts";
import type { Hashes } from "./hasher.ts";
import { noPairs, type PairSums } from "./head-to-head.ts";
import type { LeagueMatch } from "./league-tallies.ts";
import type { Seats } from "./lineup.ts";
import type { GameFacts } from "./open-game.ts";
import {
  addRefereedGame,
  addSeatNumbers,
  type DataNames,
  dataNamesIn,
  NO_DATA_NAMES,
  noReportedData,
  type ReportedData,
  useDataNames,
} from "./reported-data.ts";
import type { Tally } from "./tally.ts";

/** Only a rough share of repeated games is ever told, so few of their hashes need to be kept. */
const KEPT_GAME_HASHES = 1024;

/** The games so far on a board that is not finished, and that no tally has yet. */
export interface OpenBoard {
  games: Seats[];
  /** The cells of their scoresheet. */
  cells: number[];
}

/** Everything that has been counted of a run's or a league's games. The results, and what to play next, follow from it. */
export interface Ledger {
  games: number;
  /** One tally for each round of a knockout, and otherwise just one. */
  stages: Tally[];
  /** It belongs to the last stage. */
  openBoard: OpenBoard;
  distinct: Record<keyof Hashes, DistinctCount>;
  firstFaults: FaultRecord[];
  reportedData: ReportedData;
  /** Only a comparison fills these in. */
  pairs: PairSums;
  /** Only a league has any. */
  matches: LeagueMatch[];
}

export function emptyLedger(): Ledger {
  return {
    games: 0,
    stages: [],
    openBoard: { games: [], cells: [] },
    distinct: { boards: new DistinctCount(), games: new DistinctCount(KEPT_GAME_HASHES) },
    firstFaults: [],
    reportedData: noReportedData(NO_DATA_NAMES),
    pairs: noPairs(),
    matches: [],
  };
}

export function addHashes({ distinct }: Ledger, hashes: Record<keyof Hashes, ArrayLike<number>>): void {
  distinct.boards.add(hashes.boards);
  distinct.games.add(hashes.games);
}

/** Adds new names while there is room for them. A known name is never dropped, since it is a column already. */
function withMoreNames(known: string[], more: string[]): string[] {
  return [...new Set([...known, ...more])].slice(0, Math.max(MAX_DATA_NAMES, known.length));
}

/** Returns the names of the reported numbers that a ledger keeps once it has this batch. */
export function dataNamesWith(ledger: Ledger, { records, numbers }: BatchResult): DataNames {
  const { game, seat } = ledger.reportedData.names;
  const ofReferee = dataNamesIn(records);
  const ofBots = numbers.flatMap(({ seats }) => seats.flatMap(Object.keys));
  return { game: withMoreNames(game, ofReferee.game), seat: withMoreNames(seat, [...ofReferee.seat, ...ofBots]) };
}

/** Counts all of a batch but its tally, which a run and a league each add in their own way. */
export function countBatch(ledger: Ledger, game: GameFacts, result: BatchResult, { lineup }: Work): void {
  useDataNames(ledger.reportedData, dataNamesWith(ledger, result));
  for (const { entrants, seats } of result.numbers) addSeatNumbers(ledger.reportedData, entrants, seats);
  ledger.games += result.to - result.from;
  addHashes(ledger, result.hashes);
  for (const fault of result.faults) {
    if (!ledger.firstFaults.some(({ entrant }) => entrant === fault.entrant)) ledger.firstFaults.push(fault);
  }
  const board = { games: lineup.games.length, isGauntlet: lineup.isGauntlet };
  for (const record of result.records) addRefereedGame(ledger.reportedData, game, record, board);
}
