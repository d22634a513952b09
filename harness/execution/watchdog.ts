import { memberOfToken } from "../../games/any/guard.ts";
import { MAX_STRETCH } from "../base/core-wait.ts";
import { now } from "../core/clock.ts";
import {
  ABANDONED,
  CALL,
  CALL_TIME,
  CALLBACK,
  CHILD,
  DOOMED,
  GAME_CALL,
  HEARTBEAT_CELLS,
  HELD_TIME,
  isStartUp,
  LAST_PAUSE,
  LAST_POLL,
  MOVE_TIME,
  PAUSE_MS,
  playerIdOf,
  START_UP_TIME,
  sharedClock,
  THREAD,
  waitedMsIn,
} from "../core/heartbeat.ts";

const POLL_MS = 20;

/** A bot's code that has not returned within its limit. */
export interface BotHang {
  during: "start-up" | "call" | "callback";
  thread: number;
  playerId: number;
  limitMs: number;
}

/** The same of the game's own code. The token says which of its functions was called. */
interface GameHang {
  during: "game";
  thread: number;
  token: number;
  limitMs: number;
}

export type Hang = BotHang | GameHang;

interface Watched {
  cells: Int32Array;
  /** For each cell of tokens: the token last seen, and since when. */
  seen: Record<number, { token: number; since: number }>;
}

/** Looks at every worker's heartbeat, and reports the bots that hang. The referee itself catches those merely late. */
export class Watchdog {
  readonly buffer: SharedArrayBuffer;
  private readonly watched: Watched[];
  private readonly now: () => number;
  private readonly timer: NodeJS.Timeout;
  private readonly killChild: (id: number) => void;
  private readonly endThread: (hang: Hang) => void;
  /** A solver may rightly take any time, so it is only reported. */
  onSlowSolver = (_hang: GameHang) => {};

  constructor(threads: number, killChild: (id: number) => void, endThread: (hang: Hang) => void, read = now) {
    this.now = read;
    // Spare cells, since an ended thread keeps its own until it has really gone.
    const slots = 2 * threads + 64;
    this.buffer = new SharedArrayBuffer(4 * HEARTBEAT_CELLS * slots);
    this.watched = Array.from({ length: slots }, (_, slot) => ({
      cells: new Int32Array(this.buffer, 4 * HEARTBEAT_CELLS * slot, HEARTBEAT_CELLS),
      seen: {},
    }));
    for (const { cells } of this.watched) cells[LAST_POLL] = sharedClock();
    this.killChild = killChild;
    this.endThread = endThread;
    this.timer = setInterval(() => this.poll(), POLL_MS);
  }

  poll(): void {
    const now = sharedClock();
    const wasPaused = ((now - this.watched[0].cells[LAST_POLL]) | 0) > PAUSE_MS;
    for (const watched of this.watched) {
      if (wasPaused) {
        watched.seen = {};
        Atomics.store(watched.cells, LAST_PAUSE, now);
      }
      Atomics.store(watched.cells, LAST_POLL, now);
      if (watched.cells[THREAD] === 0 || watched.cells[DOOMED] !== 0) continue;
      if (this.isInGame(watched)) continue;
      // A call that waits while someone's callback holds the thread is not the one at fault.
      const callIsOverdue = this.overdue(watched, CALL);
      const callbackIsOverdue = this.overdue(watched, CALLBACK);
      if (callbackIsOverdue) this.doom(watched, CALLBACK);
      else if (callIsOverdue && !this.isHeldByAnother(watched)) this.endCall(watched);
    }
  }

  /** Whether the thread has stood in one call of the game's code since the last look. Then no bot is to blame. */
  private isInGame(watched: Watched): boolean {
    const { cells, seen } = watched;
    const before = seen[GAME_CALL]?.token;
    const isOverdue = this.overdue(watched, GAME_CALL);
    const { token } = seen[GAME_CALL];
    if (token === 0 || token !== before) return false;
    const hang: GameHang = {
      during: "game",
      thread: cells[THREAD],
      token,
      limitMs: this.limitMs(cells, GAME_CALL, token),
    };
    const isSolver = memberOfToken(token) === "solve";
    if (isOverdue && isSolver) this.onSlowSolver(hang);
    else if (isOverdue) {
      Atomics.store(cells, DOOMED, 1);
      this.endThread(hang);
    }
    return !isSolver;
  }

  private isHeldByAnother({ cells }: Watched): boolean {
    const callback = Atomics.load(cells, CALLBACK);
    return callback !== 0 && playerIdOf(callback) !== playerIdOf(cells[CALL]);
  }

  private limitMs(cells: Int32Array, cell: number, token: number): number {
    if (cell === GAME_CALL || isStartUp(token)) return cells[START_UP_TIME];
    // A callback may be part of a long move, and must not suffer from another's short one.
    return cell === CALL ? cells[CALL_TIME] : Math.max(cells[CALL_TIME], cells[MOVE_TIME]);
  }

  /** The clock is read inside the span in which the token was seen, so the worker's own reading is longer still. */
  private overdue({ cells, seen }: Watched, cell: number): boolean {
    const now = this.now();
    const token = Atomics.load(cells, cell);
    if (seen[cell]?.token !== token) seen[cell] = { token, since: this.now() };
    const ms = now - seen[cell].since;
    const limitMs = this.limitMs(cells, cell, token);
    if (token === 0 || ms <= limitMs) return false;
    // A move that was kept from a core may go on, so that the referee can see that and play the game again.
    // The game's own code is not charged for such a wait either. A move also gets back the time that other modules'
    // callbacks have taken from it.
    const mayWait = cell === GAME_CALL || (cell === CALL && !isStartUp(token));
    const heldMs = cell === CALL ? cells[HELD_TIME] : 0;
    return !mayWait || ms > MAX_STRETCH * limitMs || ms - heldMs - waitedMsIn(cells) > limitMs;
  }

  private endCall(watched: Watched): void {
    const { cells, seen } = watched;
    const child = Atomics.load(cells, CHILD);
    if (child === 0) {
      this.doom(watched, CALL);
    } else if (Atomics.load(cells, CALL) === seen[CALL].token) {
      Atomics.store(cells, ABANDONED, child);
      this.killChild(child);
    }
  }

  /** Announce, then look again: either the worker sees the announcement and halts, or we see that it has moved on. */
  private doom({ cells, seen }: Watched, cell: number): void {
    const { token } = seen[cell];
    Atomics.store(cells, DOOMED, 1);
    if (Atomics.load(cells, cell) !== token) {
      Atomics.store(cells, DOOMED, 0);
      return;
    }
    const onceStarted = cell === CALL ? "call" : "callback";
    const during = isStartUp(token) ? "start-up" : onceStarted;
    this.endThread({
      thread: cells[THREAD],
      playerId: playerIdOf(token),
      limitMs: this.limitMs(cells, cell, token),
      during,
    });
  }

  private cellsOf(thread: number): Int32Array | undefined {
    return this.watched.find(({ cells }) => thread !== 0 && cells[THREAD] === thread)?.cells;
  }

  /** The player whose own code a thread was running when it died. */
  suspect(thread: number): number | undefined {
    const cells = this.cellsOf(thread);
    const token = cells && (cells[CALLBACK] || (cells[CHILD] === 0 ? cells[CALL] : 0));
    return token ? playerIdOf(token) : undefined;
  }

  release(thread: number): void {
    const cells = this.cellsOf(thread);
    if (cells) Atomics.store(cells.fill(0, THREAD + 1, LAST_POLL), THREAD, 0);
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
