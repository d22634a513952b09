import type { PerfectPlay, Seat } from "../../games/game.ts";
import type { Random, Seed } from "../../games/random.ts";
import type { BotNumbers, GameNumbers } from "./bot-numbers.ts";
import type { Fault, Reason } from "./fault.ts";
import { BY_REFEREE } from "./fault.ts";
import { MoveLog } from "./move-log.ts";
import type { Player, Seated } from "./player.ts";
import type { TurnInfo } from "./turn-info.ts";

/** This stands in `forfeiter` while no seat has forfeited. */
export const NOBODY = -1;

/** No game has this many moves. */
export const NEVER = 2 ** 30;

/** A fault keeps this many characters of its detail, and of the end of what was printed. */
const MAX_DETAIL = 700;
const MAX_BOT_OUTPUT = 1000;
const MAX_REFEREE_OUTPUT = 4100;

export const hasForfeited = (forfeits: number, seat: Seat) => ((forfeits >> seat) & 1) === 1;

/** One player's part in a game. */
export class SeatRecord implements Seated {
  readonly index: Seat;
  readonly players: number;
  /** Its place among the batch's contestants. */
  contestant = 0;
  /** Its place in the plan. */
  entrant = 0;
  options: Record<string, string> = {};
  player!: Player;
  /** The watchdog knows the player by this. */
  playerId = 0;
  seed = 0;
  board: unknown;
  turn!: TurnInfo;
  needsState = false;
  /** What is left on its clock, under a bank. */
  bankMs = 0;
  /** This is what was left on its clock before its last move. */
  earlierBankMs = 0;
  score = 0;
  regret = 0;
  /** What chance has added to its prospects. */
  luck = 0;
  /** The time of all its calls. It is NaN if the thread that measured it was ended. */
  ms = 0;
  moves = 0;
  perfectMoves = 0;
  /** How often the game was begun again because this player had to wait for a core. */
  replays = 0;
  random: Random | undefined;
  /** This is made when the bot first reports a number in the game. */
  numbers: BotNumbers | undefined;
  fault: Fault | undefined;
  /** It plays no move once this many have been made. That is -1 if it failed in the set-up. */
  outAfter = NEVER;
  /** A fault that brought down the last thread, and that is charged again at the same point without calling the bot. */
  knownFault: { fault: Fault; afterMoves: number } | undefined;

  constructor(index: Seat, players: number) {
    this.index = index;
    this.players = players;
  }
}

/** The numbers that a referee program reports, of a game and of each seat. */
export interface GameData {
  game: Record<string, number>;
  seats: Record<string, number>[];
  /** The seed that it says it has played. */
  seed?: string;
  /** The names of what it has reported that cannot be kept as a number. */
  unkept?: string[];
}

/** A game as it is played. One record serves game after game, so a sink copies what it wants to keep. */
export class GameRecord {
  readonly seats: SeatRecord[];
  readonly moves: MoveLog;
  number = 0;
  boardNumber = 0;
  board: unknown;
  perfectPlay: PerfectPlay<unknown, unknown> | undefined;
  chanceSeed: Seed = 0;
  /** Whether chance had a part in it. */
  hasUsedChance = false;
  data: GameData | undefined;
  /** The game's first fault, and the seat that made it. */
  fault: Fault | undefined;
  forfeiter = NOBODY;
  /** A bit for each seat that has forfeited. */
  forfeits = 0;
  /** Whether the seats still get their scores after a forfeit. They do at a table, and under a referee program. */
  isScoredAfterForfeit: boolean;
  /** Whether no more moves are to be played, though the game has not come to its end. */
  isCutShort = false;
  isAtMoveLimit = false;

  constructor(players: number, moves = new MoveLog()) {
    this.seats = Array.from({ length: players }, (_, seat) => new SeatRecord(seat, players));
    this.moves = moves;
    this.isScoredAfterForfeit = players > 2;
  }

  get isUnscored(): boolean {
    return this.forfeits !== 0 && !this.isScoredAfterForfeit;
  }

  get reason(): Reason {
    return this.fault?.reason ?? (this.isAtMoveLimit ? "move-limit" : "finished");
  }

  forfeit(index: Seat, fault: Fault, afterMoves = this.moves.count): void {
    if (this.isUnscored || hasForfeited(this.forfeits, index)) return;
    this.seats[index].fault = fault;
    this.seats[index].outAfter = afterMoves;
    if (!this.fault) {
      this.fault = fault;
      this.forfeiter = index;
    }
    this.forfeits |= 1 << index;
    if (!this.isScoredAfterForfeit || this.seats.every((seat) => seat.fault)) this.isCutShort = true;
  }

  /** Forgets how the last game went, but not its moves. */
  clearResult(): void {
    this.fault = undefined;
    this.forfeiter = NOBODY;
    this.forfeits = 0;
    this.isCutShort = false;
    this.isAtMoveLimit = false;
    for (let i = 0; i < this.seats.length; i++) {
      const seat = this.seats[i];
      seat.score = 0;
      seat.regret = 0;
      seat.luck = 0;
      seat.ms = 0;
      seat.moves = 0;
      seat.perfectMoves = 0;
      seat.random = undefined;
      seat.numbers = undefined;
      seat.fault = undefined;
      seat.outAfter = seat.knownFault ? seat.knownFault.afterMoves : NEVER;
    }
  }
}

/** Whatever wants to know of finished games: the CSV writer, the tally, a collector. */
export interface Sink {
  addGame(record: GameRecord): void;
  /** This is called after the first game on a board. */
  beginBoard?(record: GameRecord): void;
  /** This is called after the last game on a board. */
  endBoard?(record: GameRecord): void;
}

export interface FaultRecord extends Fault {
  game: number;
  board: number;
  entrant: number;
  opponent?: number;
  /** The move that was due, counting all moves and outcomes from 1; 0 for the set-up. */
  move: number;
}

/** What faults.csv says of one seat that forfeited the game. */
export function faultRecordOf(record: GameRecord, forfeiter = record.forfeiter): FaultRecord | undefined {
  const { seats } = record;
  const fault = seats[forfeiter]?.fault;
  if (!fault) return undefined;
  return {
    ...fault,
    detail: fault.detail.slice(0, MAX_DETAIL),
    output: fault.output?.slice(fault.rule === BY_REFEREE ? -MAX_REFEREE_OUTPUT : -MAX_BOT_OUTPUT),
    game: record.number,
    board: record.boardNumber,
    entrant: seats[forfeiter].entrant,
    opponent: seats.length === 2 ? seats[1 - forfeiter].entrant : undefined,
    move: seats[forfeiter].outAfter + 1,
  };
}

/** What the game's bots have reported, if any of them has. */
export function numbersOf({ number, seats }: GameRecord): GameNumbers | undefined {
  let hasAny = false;
  for (let i = 0; i < seats.length; i++) hasAny ||= seats[i].numbers !== undefined;
  if (!hasAny) return undefined;
  return {
    game: number,
    entrants: seats.map(({ entrant }) => entrant),
    seats: seats.map(({ numbers }) => numbers?.means() ?? {}),
    unkept: seats.map(({ numbers }) => numbers?.unkept ?? null),
  };
}

/** A record as plain JSON, for keeping or sending. */
export interface PlainRecord {
  number: number;
  boardNumber: number;
  chanceSeed: Seed;
  seats: Pick<SeatRecord, "entrant" | "seed" | "score" | "regret" | "ms" | "luck">[];
  moves: string[];
  forfeiter: number;
  forfeits: number;
  isUnscored: boolean;
  reason: Reason;
  /** The game's first fault. */
  fault?: FaultRecord;
  data?: GameData;
}

export function plainRecordOf(record: GameRecord): PlainRecord {
  return {
    number: record.number,
    boardNumber: record.boardNumber,
    chanceSeed: record.chanceSeed,
    seats: record.seats.map(({ entrant, seed, score, regret, ms, luck }) => ({
      entrant,
      seed,
      score,
      regret,
      ms,
      luck,
    })),
    moves: record.moves.keepsAll ? record.moves.list() : [],
    forfeiter: record.forfeiter,
    forfeits: record.forfeits,
    isUnscored: record.isUnscored,
    reason: record.reason,
    fault: faultRecordOf(record),
    data: record.data,
  };
}
