import type { Batch, BatchResult } from "../core/batch.ts";
import { seatingsOn } from "../core/batch.ts";
import { type Clock, now } from "../core/clock.ts";
import { seedOfBoard } from "../core/contestant.ts";
import type { Fault } from "../core/fault.ts";
import type { PlainRecord, Sink } from "../core/game-record.ts";
import { GameRecord, plainRecordOf } from "../core/game-record.ts";
import { Hasher } from "../core/hasher.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import type { Players } from "../core/players.ts";
import { Referee } from "../core/referee.ts";
import { Scorer } from "../core/scorer.ts";
import { ProgramReferee } from "../players/referee/program-referee.ts";
import { RowWriter } from "../store/row-writer.ts";
import type { BatchBuffer } from "./batch-buffer.ts";
import { DuelSink } from "./duel-sink.ts";

/** A batch that turns out slow returns what it has, so that progress, Ctrl-C and checkpoints stay prompt. */
const PATIENCE_MS = 1000;

/** Why the last thread that worked on a batch was ended. */
export interface ThreadFault {
  playerId: number;
  fault: Fault;
}

/** A plan's game and players, set up in one thread and kept from batch to batch. */
export class BatchRunner {
  private readonly plan: Plan;
  private readonly game: OpenGame;
  private readonly players: Players;
  private readonly clock: Clock;
  private readonly assets: string;
  private rows: RowWriter | undefined;
  private readonly duels = new DuelSink();
  /** By player: a fault that brought down a thread, and has yet to cost it a game. */
  private readonly unpaid = new Map<number, Fault>();

  constructor(plan: Plan, game: OpenGame, players: Players, clock: Clock, assets = "") {
    this.assets = assets;
    this.plan = plan;
    this.game = game;
    this.players = players;
    this.clock = clock;
  }

  private sinksFor(batch: Batch, buffer: BatchBuffer, collect: (record: PlainRecord) => void): Sink[] {
    if (batch.duels) return [this.duels.into(buffer, batch.duels), buffer];
    const sinks: Sink[] = [new Scorer(buffer, batch, this.game), new Hasher(buffer, this.game), buffer.streaks, buffer];
    if (batch.rows) {
      this.rows ??= new RowWriter(this.plan, this.game);
      sinks.push(this.rows.into(buffer, batch.contestants));
    }
    if (batch.collect) sinks.push({ addGame: (record) => collect(plainRecordOf(record)) });
    return sinks;
  }

  /** Fills the buffer from wherever it stands. */
  async play(
    batch: Batch,
    buffer: BatchBuffer,
    collect: (record: PlainRecord) => void,
    threadFault?: ThreadFault,
  ): Promise<void> {
    const { game } = this;
    let { seatings } = batch;
    const { counts, tally } = buffer;
    const record = new GameRecord(game.players, buffer.moves);
    const referee = game.reported
      ? new ProgramReferee(this.plan, batch.contestants, record, this.assets)
      : new Referee(game, this.clock, record, { moveTimes: batch.duels ? undefined : tally.sections.moveTimes });
    const sinks = this.sinksFor(batch, buffer, collect);
    const deadline = now() + (threadFault ? 0 : PATIENCE_MS);
    record.moves.keepsAll = batch.collect === "moves";
    if (threadFault) this.unpaid.set(threadFault.playerId, threadFault.fault);

    const firstBoard = Math.floor(batch.from / seatings.length) + 1;
    let boardSeed = 0;
    for (let next = batch.from + counts[0]; next < batch.to; next++) {
      const place = next % seatings.length;
      if (place === 0 || record.boardNumber === 0) {
        const number = Math.floor(next / seatings.length) + 1;
        record.boardNumber = number;
        seatings = seatingsOn(batch, number);
        record.board = batch.boards ? batch.boards[number - firstBoard] : game.board(number);
        record.perfectPlay = game.solve?.(record.board);
        boardSeed =
          batch.fixedSeed === undefined ? seedOfBoard(this.plan.seed, number) : seedOfBoard(batch.fixedSeed, 1);
      }
      record.number = batch.firstGame + counts[0];
      this.players.seat(record, seatings[place], batch.contestants, boardSeed);
      const playing =
        this.forfeitUnpaid(record) || (batch.duels && this.duels.skips(record)) ? undefined : referee.play();
      if (playing) await playing;
      for (let sink = 0; sink < sinks.length; sink++) sinks[sink].addGame(record);
      record.moves.clear();
      if (record.fault && buffer.streaks.stalled !== undefined) return;
      if (place === 0) for (const sink of sinks) sink.beginBoard?.(record);
      if (place === seatings.length - 1) for (const sink of sinks) sink.endBoard?.(record);
      if (counts[0] % batch.grain === 0 && (!buffer.hasRoom() || now() > deadline)) return;
    }
  }

  /** Forfeits the game with the moves that it has, if one of its players brought down the last thread. */
  private forfeitUnpaid(record: GameRecord): boolean {
    const seat = this.unpaid.size > 0 && record.seats.find(({ playerId }) => this.unpaid.has(playerId));
    if (!seat) return false;
    record.clearResult();
    record.forfeit(seat.index, this.unpaid.get(seat.playerId) as Fault);
    for (const each of record.seats) Object.assign(each, { ms: Number.NaN, replays: 0 });
    return this.unpaid.delete(seat.playerId);
  }

  /** What the players have had to say. */
  takeWords(): Pick<BatchResult, "output" | "warnings"> {
    const output = this.players
      .takeOutput()
      .map(([entrant, text]): [string, string] => [this.plan.entrants[entrant].label, text]);
    return { output, warnings: this.players.warnings() };
  }

  close(): Promise<unknown> {
    return this.players.close();
  }
}
