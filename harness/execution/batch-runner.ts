import type { Batch, BatchResult } from "../core/batch.ts";
import { type Clock, now } from "../core/clock.ts";
import { dealOf } from "../core/deals.ts";
import { type Fault, GIVEN_UP } from "../core/fault.ts";
import { GameRecord, plainRecordOf, type Sink } from "../core/game-record.ts";
import { Hasher } from "../core/hasher.ts";
import { gamesOn } from "../core/lineup.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import { type Players, seatContestants } from "../core/players.ts";
import { Referee } from "../core/referee.ts";
import { type BoardSeeds, seedsOfBoard } from "../core/seeds.ts";
import { ProgramReferee } from "../players/referee/program-referee.ts";
import { RowWriter } from "../store/row-writer.ts";
import type { BatchBuffer } from "./batch-buffer.ts";
import type { LargePart } from "./large-parts.ts";
import { TallySink } from "./tally-sink.ts";

/** A batch that turns out slow returns what it has, so that progress, Ctrl-C and checkpoints stay prompt. */
const PATIENCE_MS = 1000;

/** Why the last thread that worked on a batch was ended. */
export interface ThreadFault {
  playerId: number;
  fault: Fault;
}

/** The same, with the number of moves that the game had by then. */
export interface FaultInGame extends ThreadFault {
  afterMoves: number;
}

/** A plan's game and players, set up in one thread and kept from batch to batch. */
export class BatchRunner {
  private readonly plan: Plan;
  private readonly game: OpenGame;
  /** A referee program starts its bots itself, so then there are none here. */
  private readonly players: Players | undefined;
  private readonly clock: Clock;
  private readonly assets: string;
  private rows: RowWriter | undefined;
  /** By player: a fault that brought down a thread, and has yet to cost it a game. */
  private readonly pendingForfeits = new Map<number, FaultInGame>();

  constructor(plan: Plan, game: OpenGame, players: Players | undefined, clock: Clock, assets = "") {
    this.assets = assets;
    this.plan = plan;
    this.game = game;
    this.players = players;
    this.clock = clock;
  }

  private sinksFor({ lineup, wanted }: Batch, buffer: BatchBuffer, collect: (part: LargePart) => void): Sink[] {
    const { game } = this;
    // The tally's sink counts the games in the buffer, and the others find their place by that count.
    const sinks: Sink[] = [new TallySink(buffer, lineup, game), new Hasher(buffer, game), buffer.streaks, buffer];
    if (wanted.gameRows || wanted.boardRows) {
      this.rows ??= new RowWriter(this.plan, game);
      sinks.push(this.rows.into(buffer, wanted));
    }
    if (wanted.gameRows) {
      sinks.push({
        addGame({ number, moves }) {
          if (moves.rest.length > 0) collect({ game: number, moreMoves: moves.rest.text() });
        },
      });
    }
    if (wanted.records) sinks.push({ addGame: (record) => collect(plainRecordOf(record)) });
    return sinks;
  }

  private refereeFor({ wanted }: Batch, buffer: BatchBuffer, record: GameRecord): Referee | ProgramReferee {
    const { game, plan, assets } = this;
    const { moveTimes } = buffer.tally.sections;
    if (game.kind === "rules") return new Referee(game, this.clock, record, { moveTimes });
    return new ProgramReferee(game, plan, record, { assets, logs: wanted.logs, moveTimes });
  }

  /** Puts a board into the record, and returns the seeds of its games. */
  private beginBoard(batch: Batch, record: GameRecord, number: number): BoardSeeds {
    const { game } = this;
    const boardsBefore = Math.floor(batch.from / batch.lineup.games.length);
    record.boardNumber = number;
    record.board = batch.boards ? batch.boards[number - boardsBefore - 1] : game.board(number);
    if (game.kind === "rules") record.perfectPlay = game.solve?.(record.board);
    return batch.fixedSeed === undefined ? seedsOfBoard(this.plan.seed, number) : seedsOfBoard(batch.fixedSeed, 1);
  }

  /** Fills the buffer from wherever it stands. `threadFaults` are those that came in the game that is next. */
  async play(
    batch: Batch,
    buffer: BatchBuffer,
    collect: (part: LargePart) => void,
    threadFaults: FaultInGame[] = [],
  ): Promise<void> {
    const { counts } = buffer;
    const record = new GameRecord(this.game.players, buffer.moves);
    const referee = this.refereeFor(batch, buffer, record);
    const sinks = this.sinksFor(batch, buffer, collect);
    const deadline = now() + (threadFaults.length > 0 ? 0 : PATIENCE_MS);
    record.moves.keepsAll = batch.wanted.records === "moves";
    for (const fault of threadFaults) this.pendingForfeits.set(fault.playerId, fault);

    this.players?.useOptions(batch.contestants);

    const hasOut = batch.contestants.some(({ outFrom }) => outFrom !== undefined);
    let { games } = batch.lineup;
    let seeds: BoardSeeds = { chance: 0, players: 0 };
    for (let next = batch.from + counts[0]; next < batch.to; next++) {
      const place = next % games.length;
      if (place === 0 || record.boardNumber === 0) {
        seeds = this.beginBoard(batch, record, Math.floor(next / games.length) + 1);
        games = gamesOn(batch.lineup, record.boardNumber);
      }
      record.number = batch.firstGame + counts[0];
      seatContestants(record, games[place], batch.contestants, seeds);
      this.players?.takeSeats(record, batch.deals && dealOf(batch.deals, record.boardNumber));
      if (hasOut) this.chargeThoseOut(batch, record);
      const playing = this.pendingForfeits.size > 0 ? this.playWithPendingForfeits(record, referee) : referee.play();
      if (playing) await playing;
      for (let sink = 0; sink < sinks.length; sink++) sinks[sink].addGame(record);
      record.moves.clear();
      if (record.fault && buffer.streaks.stalled !== undefined) return;
      if (place === 0) for (const sink of sinks) sink.beginBoard?.(record);
      if (place === games.length - 1) for (const sink of sinks) sink.endBoard?.(record);
      if (counts[0] % batch.grain === 0 && (!buffer.hasRoom() || now() > deadline)) return;
    }
  }

  private chargeThoseOut({ contestants }: Batch, record: GameRecord): void {
    for (const { contestant, playerId } of record.seats) {
      if (record.number < (contestants[contestant].outFrom ?? Infinity)) continue;
      const fault: Fault = {
        reason: "timeout",
        detail: "it had timed out in game after game, and was not asked again",
        rule: GIVEN_UP,
      };
      this.pendingForfeits.set(playerId, { playerId, fault, afterMoves: -1 });
    }
  }

  /**
   * Charges the players of this game who brought down a thread. At a table the game is played again, and their stand-ins
   * take over at the same move. Any other game is forfeited with the moves that it has.
   */
  private async playWithPendingForfeits(record: GameRecord, referee: Referee | ProgramReferee): Promise<void> {
    const forfeiters = record.seats.filter(({ playerId }) => this.pendingForfeits.has(playerId));
    const faults = forfeiters.map(({ playerId }) => this.pendingForfeits.get(playerId) as FaultInGame);
    // Other players with pending faults are not in this game, so each forfeits its next game at set-up.
    for (const fault of this.pendingForfeits.values()) if (!faults.includes(fault)) fault.afterMoves = -1;
    if (forfeiters.length === 0) return referee.play();

    if (record.isScoredAfterForfeit) {
      for (const [i, seat] of forfeiters.entries()) seat.knownFault = faults[i];
      await referee.play();
      for (const seat of forfeiters) {
        seat.knownFault = undefined;
        seat.ms = Number.NaN;
        this.pendingForfeits.delete(seat.playerId);
      }
      return;
    }
    record.clearResult();
    record.forfeit(forfeiters[0].index, faults[0].fault);
    this.pendingForfeits.delete(forfeiters[0].playerId);
    for (const seat of record.seats) {
      seat.ms = Number.NaN;
      seat.replays = 0;
    }
  }

  /** How many instances of modules the thread holds that will never play again. */
  get discarded(): number {
    return this.players?.discarded ?? 0;
  }

  /** What the players have had to say. */
  takeOutputAndWarnings(): Pick<BatchResult, "output" | "warnings"> {
    const { players, plan } = this;
    if (!players) return { output: [], warnings: [] };
    const output = players
      .takeOutput()
      .map(([entrant, text]): [string, string] => [plan.entrants[entrant].label, text]);
    return { output, warnings: players.warnings() };
  }

  async close(): Promise<void> {
    await this.players?.close();
  }
}
