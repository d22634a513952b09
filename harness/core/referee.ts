import { outcomeText } from "../../games/chance.ts";
import type { GameParts, Seat } from "../../games/game.ts";
import { GameState } from "../../games/game-state.ts";
import { BrokenGame } from "../../games/input-error.ts";
import { copyOf } from "../../games/plain-data.ts";
import { pick, type Random, seededRandom } from "../../games/random.ts";
import { HarnessError } from "../base/errors.ts";
import type { Clock } from "./clock.ts";
import type { Duty } from "./fault.ts";
import { BotFault, faultOf, illegalFault, moveLimitFault } from "./fault.ts";
import type { GameRecord, SeatRecord } from "./game-record.ts";
import { hasLuck, LuckMeter } from "./luck.ts";
import { isThenable, RestartGame } from "./player.ts";
import { Timekeeper } from "./timekeeper.ts";
import { LiveTurn } from "./turn-info.ts";

/** A game that has more turns of chance than this in a row is taken to be stuck. */
const MAX_CHANCES = 100_000;

/** A stand-in draws from this stream of its seat's seed. */
const STAND_IN_STREAM = 1;

export interface RefereeHooks {
  /** Each contestant's move times are counted here, in the buckets of a histogram. */
  moveTimes?: Float64Array;
  /** This is called once a move is known to be legal, and before it changes the position. */
  beforeMove?(seat: SeatRecord, move: unknown): void;
  afterMove?(seat: SeatRecord, move: unknown): void;
  afterOutcome?(text: string): void;
}

/**
 * The referee runs the game loop: it keeps the clocks, checks moves, adds up regret and records forfeits. Most players
 * answer at once, and a promise for each move would cost more than the move. Each step therefore returns undefined if
 * it is done, and a promise only if a player made it wait.
 *
 * V8 inlines only so much code into one function. The methods that run for every move therefore leave their rare cases
 * to methods of their own, here and in the timekeeper and the move log.
 */
export class Referee {
  private readonly game: GameParts;
  private readonly position: GameState;
  private readonly time: Timekeeper;
  private readonly luck: LuckMeter | undefined;
  private readonly record: GameRecord;

  private readonly hooks: RefereeHooks | undefined;
  /** Outcomes of chance are counted with the moves, so each of them raises this limit by one. */
  private maxMoves = 0;
  /** This many players, from the first seat on, have been set up. */
  private playersSetUp = 0;
  /** The random numbers of the stand-ins, by seat. */
  private standIns: Random[] | undefined;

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
    for (const seat of record.seats) seat.turn = new LiveTurn(game, position, clock, seat, record.seats);
    this.hooks = hooks.beforeMove || hooks.afterMove || hooks.afterOutcome ? hooks : undefined;
  }

  /**
   * Plays the record's board between the players in its seats, and writes the result into the record. Returns a promise
   * if the game is not over yet.
   */
  play(): Promise<void> | undefined {
    for (let i = 0; i < this.record.seats.length; i++) this.record.seats[i].replays = 0;
    this.reset();
    const waiting = this.prepare() ?? this.advance();
    if (waiting || this.time.mustRestart) return this.playOn(waiting);
    return this.conclude();
  }

  /** Plays the rest of a game that has had to wait for a player, or that must begin again. */
  private async playOn(first: Promise<unknown> | undefined): Promise<void> {
    let waiting = first;
    while (waiting || this.time.mustRestart) {
      await waiting;
      if (this.time.mustRestart) {
        await this.finishFrom(0);
        this.reset();
      }
      waiting = this.playersSetUp === 0 ? this.prepare() : undefined;
      waiting ??= this.advance();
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
    this.playersSetUp = 0;
    this.standIns = undefined;
    for (let i = 0; i < record.seats.length; i++)
      if (record.seats[i].outAfter < 0) this.chargeKnownFault(record.seats[i]);
  }

  private chargeKnownFault({ index, knownFault }: SeatRecord): void {
    if (knownFault) this.record.forfeit(index, knownFault.fault, knownFault.afterMoves);
  }

  /**
   * Gets the players ready, for example by starting their processes. It stops at the first that must be waited for, and
   * is then called again.
   */
  private prepare(): Promise<void> | undefined {
    const { record } = this;
    for (let i = 0; i < record.seats.length && !record.isCutShort; i++) {
      if (record.seats[i].fault) continue;
      const preparing = record.seats[i].player.prepare(record.seats[i].options);
      if (!preparing) continue;
      return preparing.catch((error: unknown) => {
        if (!(error instanceof BotFault)) throw error;
        record.forfeit(i, error.fault);
      });
    }
    return undefined;
  }

  /** Sets up the players and then plays moves, until the game is over or a player answers with a promise. */
  private advance(): Promise<void> | undefined {
    const { record } = this;
    while (this.playersSetUp < record.seats.length && !record.isCutShort) {
      const starting = this.setUp(record.seats[this.playersSetUp]);
      if (starting) return starting;
    }
    return this.playMoves();
  }

  private setUp(seat: SeatRecord): Promise<void> | undefined {
    if (seat.fault) return this.passToNextSetUp();
    const setup = this.game.views.setup(this.record.board, seat.index);
    let starting: PromiseLike<unknown> | undefined;
    seat.needsState = seat.player.facts?.needsState === true;
    this.time.startOther(seat);
    try {
      starting = seat.player.start(setup, seat);
    } catch (error) {
      return this.handleThrown(seat, error, "get ready");
    }
    if (starting) return this.awaitAnswer(seat, starting, "get ready");
    return this.acceptStart(seat);
  }

  private acceptStart(seat: SeatRecord): undefined {
    if (this.time.stop(seat, "get ready")) this.passToNextSetUp();
  }

  private passToNextSetUp(): undefined {
    this.playersSetUp++;
    if (this.playersSetUp === this.record.seats.length) this.record.moves.begin();
  }

  private playMoves(): Promise<void> | undefined {
    const { record, position, time } = this;
    const { seats, moves } = record;
    const { views } = this.game;
    while (!record.isCutShort) {
      const mover = position.mover();
      const index = mover === "chance" ? this.playChance() : mover;
      if (index === null) break;
      if (moves.count >= this.maxMoves) return this.endAtLimit(index);
      const seat = seats[index];
      if (moves.count >= seat.outAfter) {
        this.playStandIn(seat);
        continue;
      }
      const view = seat.needsState ? this.copyOfState() : views.view(position.state, index);
      let reply: unknown;
      time.startMove(seat);
      try {
        reply = seat.player.move(view);
      } catch (error) {
        this.handleThrown(seat, error, "move");
        continue;
      }
      if (isThenable(reply)) return this.awaitAnswer(seat, reply, "move");
      if (time.stop(seat, "move")) this.playReply(seat, reply);
    }
    return undefined;
  }

  private endAtLimit(seat: Seat): undefined {
    const { record } = this;
    if (record.seats.length > 1) record.isAtMoveLimit = true;
    else record.forfeit(seat, moveLimitFault(this.game.boards.maxMoves(record.board)));
  }

  /** Plays a random move for a seat that has forfeited. In a game that lists no moves, the scores stand as they are. */
  private playStandIn(seat: SeatRecord): void {
    const { record, position } = this;
    this.chargeKnownFault(seat);
    const moves = record.isCutShort ? undefined : this.game.rules.moves?.(position.state, seat.index);
    if (!moves?.length) {
      record.isCutShort = true;
      return;
    }
    this.standIns ??= [];
    this.standIns[seat.index] ??= seededRandom(seat.seed, STAND_IN_STREAM);
    const move = pick(this.standIns[seat.index], moves);
    record.moves.add(this.game.notation.moveText(move));
    position.playMove(seat.index, move);
  }

  /** Plays turns of chance until a seat is to move or the game is over, and returns that seat or null. */
  private playChance(): Seat | null {
    const { position, record, hooks } = this;
    for (let inARow = 0; inARow < MAX_CHANCES; inARow++) {
      const { outcomes } = position;
      const drawn = position.draw(outcomes);
      const outcome = outcomes[drawn][0];
      this.luck?.add(position.state, outcomes, drawn);
      const text = outcomeText(outcome);
      record.moves.add(text);
      this.maxMoves++;
      position.playOutcome(outcome);
      hooks?.afterOutcome?.(text);
      const mover = position.mover();
      if (mover !== "chance") return mover;
    }
    throw new BrokenGame(`the game's turn() has returned "chance" ${MAX_CHANCES} times in a row`);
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
      (error: unknown) => this.handleThrown(seat, error, duty),
    );
  }

  private handleThrown(seat: SeatRecord, error: unknown, duty: Duty): undefined {
    this.time.stop(seat, duty);
    // The general strategies call the game's own code, and a player must not forfeit for a fault of that code.
    if (error instanceof BrokenGame || error instanceof HarnessError) throw error;
    if (error instanceof RestartGame) this.time.restart();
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
    if (hooks === undefined) position.playMove(seat.index, move);
    else this.playBetweenHooks(hooks, seat, move);
  }

  private playBetweenHooks(hooks: RefereeHooks, seat: SeatRecord, move: unknown): void {
    hooks.beforeMove?.(seat, move);
    this.position.playMove(seat.index, move);
    hooks.afterMove?.(seat, move);
  }

  private refuseReply(seat: SeatRecord, reply: unknown, error: unknown): void {
    if (error instanceof BrokenGame) throw error;
    this.record.forfeit(seat.index, illegalFault(reply, error));
  }

  /** Scores the game, tells the result to the players that want it, and lets all of them finish. */
  private conclude(): Promise<void> | undefined {
    const { record } = this;
    const { seats } = record;
    let anyWantsResult = false;
    this.luck?.endGame();
    record.hasUsedChance = this.position.hasUsedChance;
    for (let i = 0; i < seats.length; i++) this.chargeKnownFault(seats[i]);
    for (let i = 0; i < seats.length; i++) {
      if (!record.isUnscored) seats[i].score = this.game.rules.score(this.position.state, i);
      if (seats[i].player.facts?.hasEnd === true) anyWantsResult = true;
    }
    return anyWantsResult ? this.tellResult() : this.finishFrom(0);
  }

  private async tellResult(): Promise<void> {
    const { seats, isUnscored, moves } = this.record;
    moves.end();
    for (const seat of seats.slice(0, this.playersSetUp)) {
      if (seat.fault || !seat.player.facts?.hasEnd) continue;
      this.time.startOther(seat);
      try {
        await seat.player.end(isUnscored ? null : seats.map(({ score }) => score));
        this.time.stop(seat, "take the result");
      } catch (error) {
        this.handleThrown(seat, error, "take the result");
      }
    }
    await this.finishFrom(0);
  }

  /** Lets each player from seat `first` on finish the game. A player may report a fault of its own even now. */
  private finishFrom(first: number): Promise<void> | undefined {
    const { record } = this;
    const { seats } = record;
    for (let i = first; i < seats.length; i++) {
      const finishing = seats[i].player.finish(seats[i].fault);
      if (!finishing) continue;
      return finishing.then((lateFault) => {
        if (lateFault) record.forfeit(i, lateFault);
        return this.finishFrom(i + 1);
      });
    }
    return undefined;
  }
}
