import { outcomeText } from "../../games/chance.ts";
import type { GameParts } from "../../games/game.ts";
import { GameState } from "../../games/game-state.ts";
import { BrokenGame } from "../../games/input-error.ts";
import { HarnessError } from "../base/errors.ts";
import { BUCKETS, bucketOf } from "../statistics/histogram.ts";
import type { Clock } from "./clock.ts";
import { BotFault, faultOf, illegalFault, moveLimitFault, timeoutFault } from "./fault.ts";
import type { GameRecord, SeatRecord } from "./game-record.ts";
import { isThenable, RestartGame } from "./player.ts";

/** In place of the reply of a player that has already been dealt with. */
const THREW = Symbol();

/** How often a game is begun again for a player who ran out of time while waiting for a core. */
const MAX_REPLAYS = 5;
const MAX_CHANCES = 100_000;

export interface RefereeHooks {
  /** Where each contestant's move times are counted, by their bucket. */
  moveTimes?: Float64Array;
  /** Before the move is played. */
  beforeMove?(seat: SeatRecord, move: unknown): void;
  afterMove?(seat: SeatRecord, move: unknown): void;
  afterOutcome?(text: string): void;
}

/** The game loop: clocks, legality, regret and forfeits. It waits only when a player makes it. */
export class Referee {
  private readonly game: GameParts;
  private readonly position: GameState;
  private readonly clock: Clock;
  private readonly record: GameRecord;
  private readonly moveTimes: Float64Array | undefined;
  private readonly hooks: RefereeHooks | undefined;
  /** Outcomes of chance are counted with the moves, so each raises this. */
  private maxMoves = 0;
  /** Players who are set up. */
  private started = 0;
  private mustRestart = false;

  constructor(
    game: GameParts,
    clock: Clock,
    record: GameRecord,
    hooks: RefereeHooks = {},
    position = new GameState(game),
  ) {
    this.game = game;
    this.position = position;
    this.clock = clock;
    this.record = record;
    this.moveTimes = hooks.moveTimes;
    this.hooks = hooks.beforeMove || hooks.afterMove ? hooks : undefined;
  }

  /** Plays the record's board between those in its seats, and fills it in. Returns a promise if that is not over yet. */
  play(): Promise<void> | undefined {
    for (let i = 0; i < this.record.seats.length; i++) this.record.seats[i].replays = 0;
    this.reset();
    const waiting = this.prepare() ?? this.advance();
    if (waiting || this.mustRestart) return this.playOn(waiting);
    return this.finish(0);
  }

  private async playOn(first: Promise<unknown> | undefined): Promise<void> {
    for (let waiting = first; waiting || this.mustRestart; ) {
      await waiting;
      if (this.mustRestart) {
        await this.finish(0);
        this.reset();
      }
      waiting = (this.started === 0 ? this.prepare() : undefined) ?? this.advance();
    }
    await this.finish(0);
  }

  private reset(): void {
    const { record, game } = this;
    record.clearResult();
    record.moves.clear();
    this.position.begin(record.board, record.chanceSeed);
    this.maxMoves = game.boards.maxMoves(record.board);
    this.mustRestart = false;
    this.started = 0;
  }

  private prepare(): Promise<void> | undefined {
    const { record } = this;
    for (let i = 0; i < record.seats.length && !record.fault; i++) {
      const preparing = record.seats[i].player.prepare(record.seats[i].options);
      if (!preparing) continue;
      return preparing.catch((error: unknown) => {
        if (!(error instanceof BotFault)) throw error;
        record.forfeit(i, error.fault);
      });
    }
    return undefined;
  }

  /** Set-ups, then moves, until the game is over or a player answers with a promise. */
  private advance(): Promise<void> | undefined {
    const { record, position } = this;
    const { seats } = record;
    const { views } = this.game;
    while (record.fault === undefined && !this.mustRestart) {
      const inSetUp = this.started < seats.length;
      const index = inSetUp ? this.started : position.mover();
      if (typeof index !== "number") {
        if (index === null) break;
        this.playChance();
        continue;
      }
      const seat = seats[index];
      if (record.moves.count >= this.maxMoves) {
        record.forfeit(index, moveLimitFault(this.game.boards.maxMoves(record.board)));
        break;
      }
      const reply = inSetUp
        ? this.askToStart(seat, views.setup(record.board, index))
        : this.askToMove(seat, views.view(position.state, index));
      if (reply === THREW) continue;
      if (isThenable(reply)) return this.awaitReply(seat, reply);
      this.accept(seat, reply);
    }
    return undefined;
  }

  /** Until a seat is to move, or the game is over. */
  private playChance(): void {
    const { position, record, hooks } = this;
    for (let inARow = 1; inARow === 1 || position.mover() === "chance"; inARow++) {
      if (inARow > MAX_CHANCES)
        throw new BrokenGame(`the game's turn() has returned "chance" ${MAX_CHANCES} times in a row`);
      const { outcomes } = position;
      const [outcome] = outcomes[position.draw(outcomes)];
      const text = outcomeText(outcome);
      record.moves.add(text);
      this.maxMoves++;
      position.playOutcome(outcome);
      hooks?.afterOutcome?.(text);
    }
  }

  private askToStart(seat: SeatRecord, setup: unknown): unknown {
    this.clock.start(seat.playerId);
    try {
      return seat.player.start(setup, seat);
    } catch (error) {
      return this.refuse(seat, error);
    }
  }

  private askToMove(seat: SeatRecord, view: unknown): unknown {
    this.clock.start(seat.playerId);
    try {
      return seat.player.move(view);
    } catch (error) {
      return this.refuse(seat, error);
    }
  }

  private awaitReply(seat: SeatRecord, pending: PromiseLike<unknown>): Promise<void> {
    return Promise.resolve(pending).then(
      (reply) => this.accept(seat, reply),
      (error: unknown) => void this.refuse(seat, error),
    );
  }

  /** A call that took too long has forfeited, whatever it answered, unless the machine is to blame. */
  private stopClock(seat: SeatRecord): void {
    const { clock, moveTimes } = this;
    const measured = clock.stop();
    const { ownMs } = seat.player;
    // The sign keeps the compiler from boxing the number.
    const ms = ownMs === undefined ? measured : +ownMs;
    const inSetUp = this.started < this.record.seats.length;
    seat.ms += ms;
    if (ms > clock.limitMs) this.timeOut(seat, ms, inSetUp);
    else if (moveTimes !== undefined && !inSetUp) moveTimes[seat.contestant * BUCKETS + bucketOf(ms)]++;
  }

  private timeOut(seat: SeatRecord, ms: number, inSetUp: boolean): void {
    const excuse = this.clock.excuse(ms);
    const fault = timeoutFault(this.clock.limitMs, inSetUp);
    const isReplayed = excuse === "busy" && seat.replays < MAX_REPLAYS;
    if (isReplayed) seat.replays++;
    else if (excuse === "busy") fault.detail += `, in ${MAX_REPLAYS + 1} tries on a machine too busy to give it a core`;
    this.mustRestart ||= isReplayed || excuse === "paused";
    this.record.forfeit(seat.index, fault);
  }

  private refuse(seat: SeatRecord, error: unknown): typeof THREW {
    this.stopClock(seat);
    // The general strategies call the game's own code.
    if (error instanceof BrokenGame || error instanceof HarnessError) throw error;
    if (error instanceof RestartGame) this.mustRestart = true;
    else this.record.forfeit(seat.index, faultOf(error));
    return THREW;
  }

  private accept(seat: SeatRecord, reply: unknown): void {
    this.stopClock(seat);
    const { record } = this;
    if (record.fault !== undefined) return;
    if (this.started === record.seats.length) this.playReply(seat, reply);
    else if (++this.started === record.seats.length) record.moves.begin();
  }

  private playReply(seat: SeatRecord, reply: unknown): void {
    const { game, record, position, hooks } = this;
    const { perfectPlay } = record;
    const { state } = position;
    let move: unknown;
    try {
      move = game.notation.check(state, reply, seat.index);
    } catch (error) {
      if (error instanceof BrokenGame) throw error;
      record.forfeit(seat.index, illegalFault(reply, error));
      return;
    }
    if (perfectPlay !== undefined) {
      const regret = perfectPlay.regret(state, move);
      seat.regret += regret;
      seat.perfectMoves += Number(regret === 0);
    }
    seat.moves++;
    record.moves.add(game.notation.moveText(move));
    hooks?.beforeMove?.(seat, move);
    position.playMove(seat.index, move);
    hooks?.afterMove?.(seat, move);
  }

  /** A player may find a fault of its own even now, so the scores come last. */
  private finish(first: number): Promise<void> | undefined {
    const { record } = this;
    const { seats } = record;
    for (let i = first; i < seats.length; i++) {
      const finishing = seats[i].player.finish(i === record.forfeiter ? record.fault : undefined);
      if (!finishing) continue;
      return finishing.then((late) => {
        if (late) record.forfeit(i, late);
        return this.finish(i + 1);
      });
    }
    for (let i = 0; i < seats.length && !record.fault; i++)
      seats[i].score = this.game.rules.score(this.position.state, seats[i].index);
    return undefined;
  }
}
