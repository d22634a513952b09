import { outcomeText } from "../../games/chance.ts";
import type { GameParts, Seat } from "../../games/game.ts";
import { GameState } from "../../games/game-state.ts";
import { BrokenGame } from "../../games/input-error.ts";
import { copyOf } from "../../games/plain-data.ts";
import { HarnessError } from "../base/errors.ts";
import type { Clock } from "./clock.ts";
import type { Duty } from "./fault.ts";
import { BotFault, faultOf, illegalFault, moveLimitFault } from "./fault.ts";
import type { GameRecord, SeatRecord } from "./game-record.ts";
import { hasLuck, LuckMeter } from "./luck.ts";
import { isThenable, RestartGame } from "./player.ts";
import { Timekeeper } from "./timekeeper.ts";
import { LiveTurn } from "./turn-info.ts";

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
  private readonly time: Timekeeper;
  private readonly luck: LuckMeter | undefined;
  private readonly record: GameRecord;

  private readonly hooks: RefereeHooks | undefined;
  /** Outcomes of chance are counted with the moves, so each raises this. */
  private maxMoves = 0;
  /** Players who are set up. */
  private started = 0;

  constructor(
    game: GameParts,
    clock: Clock,
    record: GameRecord,
    hooks: RefereeHooks = {},
    position = new GameState(game),
  ) {
    this.game = game;
    this.position = position;
    this.time = new Timekeeper(clock, record, hooks.moveTimes);
    this.record = record;
    this.luck = hasLuck(game) ? new LuckMeter(game, record) : undefined;
    for (const seat of record.seats) seat.turn = new LiveTurn(game, position, clock, seat.index);
    this.hooks = hooks.beforeMove || hooks.afterMove ? hooks : undefined;
  }

  /** Plays the record's board between those in its seats, and fills it in. Returns a promise if that is not over yet. */
  play(): Promise<void> | undefined {
    for (let i = 0; i < this.record.seats.length; i++) this.record.seats[i].replays = 0;
    this.reset();
    const waiting = this.prepare() ?? this.advance();
    if (waiting || this.time.mustRestart) return this.playOn(waiting);
    return this.conclude();
  }

  private async playOn(first: Promise<unknown> | undefined): Promise<void> {
    for (let waiting = first; waiting || this.time.mustRestart; ) {
      await waiting;
      if (this.time.mustRestart) {
        await this.finish(0);
        this.reset();
      }
      waiting = (this.started === 0 ? this.prepare() : undefined) ?? this.advance();
    }
    await this.conclude();
  }

  private reset(): void {
    const { record, game } = this;
    record.clearResult();
    record.moves.clear();
    this.position.begin(record.board, record.chanceSeed);
    this.maxMoves = game.boards.maxMoves(record.board);
    this.time.beginGame();
    this.luck?.beginGame();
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
    const { record, time } = this;
    while (this.started < record.seats.length && record.fault === undefined && !time.mustRestart) {
      const starting = this.setUp(record.seats[this.started]);
      if (starting) return starting;
    }
    return time.mustRestart ? undefined : this.playMoves();
  }

  private setUp(seat: SeatRecord): Promise<void> | undefined {
    const setup = this.game.views.setup(this.record.board, seat.index);
    let starting: PromiseLike<unknown> | undefined;
    seat.needsState = seat.player.facts?.needsState === true;
    this.time.startOther(seat);
    try {
      starting = seat.player.start(setup, seat);
    } catch (error) {
      return this.refuse(seat, error, "get ready");
    }
    return starting ? this.awaitAnswer(seat, starting, "get ready") : this.acceptStart(seat);
  }

  private acceptStart(seat: SeatRecord): undefined {
    const { record } = this;
    this.time.stop(seat, "get ready");
    if (record.fault === undefined && ++this.started === record.seats.length) record.moves.begin();
  }

  private playMoves(): Promise<void> | undefined {
    const { record, position, time } = this;
    const { seats, moves } = record;
    const { views } = this.game;
    while (record.fault === undefined) {
      const index = position.mover();
      if (index === null) break;
      if (typeof index !== "number") {
        this.playChance();
        continue;
      }
      if (moves.count >= this.maxMoves) return this.endAtLimit(index);
      const seat = seats[index];
      const view = seat.needsState ? this.copyOfState() : views.view(position.state, index);
      let reply: unknown;
      time.startMove(seat);
      try {
        reply = seat.player.move(view);
      } catch (error) {
        return this.refuse(seat, error, "move");
      }
      if (isThenable(reply)) return this.awaitAnswer(seat, reply, "move");
      if (time.stop(seat, "move")) this.playReply(seat, reply);
    }
    return undefined;
  }

  private endAtLimit(seat: Seat): undefined {
    this.record.forfeit(seat, moveLimitFault(this.game.boards.maxMoves(this.record.board)));
  }

  /** Until a seat is to move, or the game is over. */
  private playChance(): void {
    const { position, record, hooks } = this;
    for (let inARow = 1; inARow === 1 || position.mover() === "chance"; inARow++) {
      if (inARow > MAX_CHANCES)
        throw new BrokenGame(`the game's turn() has returned "chance" ${MAX_CHANCES} times in a row`);
      const { outcomes } = position;
      const drawn = position.draw(outcomes);
      const [outcome] = outcomes[drawn];
      this.luck?.add(position.state, outcomes, drawn);
      const text = outcomeText(outcome);
      record.moves.add(text);
      this.maxMoves++;
      position.playOutcome(outcome);
      hooks?.afterOutcome?.(text);
    }
  }

  private copyOfState(): unknown {
    return (this.game.rules.clone ?? copyOf)(this.position.state);
  }

  private awaitAnswer(seat: SeatRecord, pending: PromiseLike<unknown>, duty: Duty): Promise<void> {
    return Promise.resolve(pending).then(
      (reply) => {
        if (duty !== "move") this.acceptStart(seat);
        else if (this.time.stop(seat, "move")) this.playReply(seat, reply);
      },
      (error: unknown) => this.refuse(seat, error, duty),
    );
  }

  private refuse(seat: SeatRecord, error: unknown, duty: Duty): undefined {
    this.time.stop(seat, duty);
    // The general strategies call the game's own code.
    if (error instanceof BrokenGame || error instanceof HarnessError) throw error;
    if (error instanceof RestartGame) this.time.mustRestart = true;
    else this.record.forfeit(seat.index, faultOf(error));
  }

  private playReply(seat: SeatRecord, reply: unknown): void {
    const { record, position, hooks } = this;
    const { notation } = this.game;
    const { state } = position;
    let move: unknown;
    try {
      move = notation.check(state, reply, seat.index, position.listed);
    } catch (error) {
      this.refuseReply(seat, reply, error);
      return;
    }
    const { perfectPlay } = record;
    if (perfectPlay !== undefined) {
      const regret = perfectPlay.regret(state, move);
      seat.regret += regret;
      seat.perfectMoves += Number(regret === 0);
    }
    seat.moves++;
    record.moves.add(notation.moveText(move));
    hooks?.beforeMove?.(seat, move);
    position.playMove(seat.index, move);
    hooks?.afterMove?.(seat, move);
  }

  private refuseReply(seat: SeatRecord, reply: unknown, error: unknown): void {
    if (error instanceof BrokenGame) throw error;
    this.record.forfeit(seat.index, illegalFault(reply, error));
  }

  private conclude(): Promise<void> | undefined {
    const { seats, fault } = this.record;
    let anyHasEnd = false;
    this.luck?.endGame();
    this.record.hasDrawn = this.position.hasDrawn;
    for (let i = 0; i < seats.length; i++) {
      if (!fault) seats[i].score = this.game.rules.score(this.position.state, i);
      anyHasEnd ||= seats[i].player.facts?.hasEnd === true;
    }
    return anyHasEnd ? this.tellResult() : this.finish(0);
  }

  private async tellResult(): Promise<void> {
    const { seats, fault, forfeiter, moves } = this.record;
    moves.end();
    for (const seat of seats.slice(0, this.started)) {
      if (seat.index === forfeiter || !seat.player.facts?.hasEnd) continue;
      this.time.startOther(seat);
      try {
        await seat.player.end(fault ? null : seats.map(({ score }) => score));
        this.time.stop(seat, "take the result");
      } catch (error) {
        this.refuse(seat, error, "take the result");
      }
    }
    await this.finish(0);
  }

  /** A player may find a fault of its own even now. */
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
    return undefined;
  }
}
