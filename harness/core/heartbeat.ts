import { CORE_WAIT_CELLS, CoreWait, markLifeMs } from "../base/core-wait.ts";

/**
 * A few shared cells through which a worker shows the watchdog whose code it is running. A move costs the worker
 * two plain stores; the watchdog polls, and a token that stays put for longer than the limit is a bot that hangs.
 * There are enough cells to fill whole cache lines, so that two workers never write to the same line.
 */
export const HEARTBEAT_CELLS = 32;

/** The thread that uses these cells, or 0. */
export const THREAD = 0;
/** The token of the referee's call in progress, or 0. */
export const CALL = 1;
/** The token of a module's callback in progress, or 0. */
export const CALLBACK = 2;
/** The child process that the call waits for, or 0. */
export const CHILD = 3;
/** The child that the watchdog has killed. */
export const ABANDONED = 4;
/** Non-zero while the watchdog decides to end this thread, and for good once it has. */
export const DOOMED = 5;
export const MOVE_TIME = 6;
const CORE_WAIT = 7;
/** When the watchdog last looked, and when it last found that the process had stood still, by `sharedClock`. */
export const LAST_POLL = 11;
export const LAST_PAUSE = 12;

/** The milliseconds that the call in progress may take. */
export const CALL_TIME = 13;

/** The token of the call of the game's own code in progress, or 0. */
export const GAME_CALL = 14;

/** The milliseconds that a bot may take to start, and that a call of the game's own code may take. */
export const START_UP_TIME = 15;

/** The milliseconds for which other modules' callbacks have held the thread during the call in progress. */
export const HELD_TIME = 16;

/** This function is captured at load, so that a bot which fakes the time cannot change it. */
const preciseNow = performance.now.bind(performance);

/** A gap this long between two looks means that the process was suspended, as by Ctrl-Z. */
export const PAUSE_MS = 250;

/** Milliseconds, alike in every thread. It wraps around, so only differences `| 0` have a meaning. */
export const sharedClock = () => Number(BigInt.asIntN(32, process.hrtime.bigint() / 1_000_000n));

const START_UP_BIT = 1 << 11;
const SERIAL_STEP = 1 << 12;

export const playerIdOf = (token: number) => token & (START_UP_BIT - 1);
export const isStartUp = (token: number) => (token & START_UP_BIT) !== 0;

const coreWaitIn = (cells: Int32Array) => new CoreWait(cells.subarray(CORE_WAIT, CORE_WAIT + CORE_WAIT_CELLS));

/** How long the call in progress has had to wait for a core. */
export const waitedMsIn = (cells: Int32Array) => coreWaitIn(cells).sinceMarkMs(cells[CHILD] !== 0);

export interface ChildMark {
  waited: number;
  until: number;
}

export class Heartbeat {
  /** This is how long other modules' callbacks have held the thread during the latest call. */
  heldMs = 0;
  /** This is set while the callback in progress keeps another player's call waiting. */
  private hold: { call: number; since: number } | undefined;
  private readonly cells: Int32Array;
  private serial = 0;
  private readonly coreWait: CoreWait;

  constructor(cells: Int32Array) {
    this.cells = cells;
    this.coreWait = coreWaitIn(cells);
  }

  allow(moveTimeMs: number, startUpMs: number): void {
    this.cells[START_UP_TIME] = startUpMs;
    this.cells[MOVE_TIME] = moveTimeMs;
    this.allowCall(moveTimeMs);
  }

  allowCall(ms: number): void {
    this.cells[CALL_TIME] = Math.min(Math.ceil(ms), 2 ** 31 - 1);
  }

  private token(playerId: number): number {
    this.serial = (this.serial + SERIAL_STEP) & 0x1fffffff;
    return this.serial | 0x20000000 | playerId;
  }

  enter(playerId: number): void {
    if (this.heldMs !== 0) this.setHeld(0);
    this.cells[CHILD] = 0;
    this.cells[CALL] = this.token(playerId);
  }

  enterStartUp(playerId: number): void {
    this.enter(playerId | START_UP_BIT);
  }

  leave(): void {
    this.cells[CALL] = 0;
  }

  /** Leaves a call that the watchdog may have seen expire. If it has, this thread must write nothing more. */
  leaveLate(): void {
    this.clear(CALL);
  }

  /** Hides the call in progress from the watchdog. The function returned shows it again, with its time begun afresh. */
  suspend(): () => void {
    const token = this.cells[CALL];
    this.clear(CALL);
    return () => token && this.enter(playerIdOf(token));
  }

  /** A callback that runs while its module loads has the start-up allowance too. */
  enterCallback(playerId: number): void {
    const call = this.cells[CALL];
    this.cells[CALLBACK] = this.token(playerId | (call & START_UP_BIT));
    const holdsAnother = call !== 0 && playerIdOf(call) !== playerId;
    this.hold = holdsAnother ? { call, since: preciseNow() } : undefined;
  }

  leaveCallback(): void {
    const { hold } = this;
    this.hold = undefined;
    if (hold?.call === this.cells[CALL]) this.setHeld(this.heldMs + preciseNow() - hold.since);
    this.clear(CALLBACK);
  }

  private setHeld(ms: number): void {
    this.heldMs = ms;
    this.cells[HELD_TIME] = Math.ceil(ms);
  }

  private clear(cell: number): void {
    Atomics.store(this.cells, cell, 0);
    while (Atomics.load(this.cells, DOOMED) !== 0) Atomics.wait(this.cells, DOOMED, 1, 10);
  }

  /** Whether the process stood still at some time in the last `ms`. The watchdog may not have woken yet. */
  wasPausedWithin(ms: number): boolean {
    const since = (cell: number) => (sharedClock() - Atomics.load(this.cells, cell)) | 0;
    return since(LAST_POLL) > PAUSE_MS || (this.cells[LAST_PAUSE] !== 0 && since(LAST_PAUSE) >>> 0 < ms);
  }

  markWait(): void {
    this.coreWait.markThread();
  }

  waitedMs(): number {
    return waitedMsIn(this.cells);
  }

  /** Returns a new mark for a child, unless the old one will do. */
  markChild(pid: number, old: ChildMark | undefined): ChildMark {
    const time = performance.now();
    const mark =
      old && time < old.until
        ? old
        : { waited: CoreWait.markOfChild(pid), until: time + markLifeMs(this.cells[CALL_TIME]) };
    this.coreWait.followChild(pid, mark.waited);
    return mark;
  }

  waitFor(child: number): void {
    this.cells[CHILD] = child;
  }

  gaveUpOn(child: number): boolean {
    return Atomics.load(this.cells, ABANDONED) === child;
  }
}

/** The heartbeat of a thread that no watchdog looks at. */
export class Unwatched extends Heartbeat {
  constructor() {
    super(new Int32Array(HEARTBEAT_CELLS));
  }

  override wasPausedWithin(): boolean {
    return false;
  }
}
