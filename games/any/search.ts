import { getHeapStatistics } from "node:v8";
import { noRandom } from "../chance.ts";
import type { Definition } from "../definition.ts";
import type { Outcomes, Rules, SharedSearch, WhoMoves } from "../game.ts";
import { BrokenGame } from "../input-error.ts";
import { copyOf } from "../plain-data.ts";
import { OpenPosition, PRECISION, settle } from "./cycles.ts";
import type { Solver } from "./perfect-play.ts";
import { endResult, signOf, simultaneousError } from "./perfect-play.ts";
import type { SharedTable } from "./position-table.ts";
import { PositionTable, tableBytes, tableFromBytes } from "./position-table.ts";
import { StateHash } from "./state-hash.ts";

/** A table of this many positions takes 270 MB, or 340 MB with cycles. */
const MAX_POSITIONS = 10_000_000;
/** This limits the memory of positions that wait for others. If moves can be taken back, all positions may wait. */
const MAX_WAITING_BYTES = 500 * 2 ** 20;
const STEPS_BETWEEN_PAUSES = 2000;
/** A game with slow functions pauses sooner, or its search would be taken for an endless loop. */
const MS_BETWEEN_PAUSES = 50;
const STEPS_BETWEEN_CLOCK_READINGS = 16;
/** In the table, a value this large stands for a place among the waiting positions. */
const WAITING = 2 ** 900;

/** A position that the search has entered and not yet solved. */
class Visit extends OpenPosition {
  readonly low: number;
  readonly high: number;
  /** These are Tarjan's index and low link: its place among the waiting positions, and the earliest that it leads to. */
  readonly place: number;
  earliest: number;
  state: unknown;
  /** Its moves, or its outcomes with their probabilities. */
  ways: readonly unknown[] = [];
  tried = 0;
  /** This is the probability of the move or outcome that was tried last. */
  probability = 1;

  constructor(sign: number, { low, high }: StateHash, place: number) {
    super(sign);
    this.low = low;
    this.high = high;
    this.place = place;
    this.earliest = place;
  }

  leadsTo(other: Visit): void {
    this.addInner(other, this.probability);
    this.earliest = Math.min(this.earliest, other.earliest);
  }
}

/**
 * Solves a game from its rules, and keeps the value of every position for later boards. It walks depth first, and by
 * Tarjan's method closes each set of positions that lead to each other once all that lies beyond it is known.
 */
export class Search implements Solver, SharedSearch {
  readonly precision = PRECISION;
  private readonly game: Definition;
  private readonly rules: Rules;
  private readonly clone: (state: unknown) => unknown;
  private readonly hash: StateHash;
  private readonly limit: number;
  /** The last table is this search's own. The others are shared with other threads, and never change. */
  private tables = [new PositionTable()];
  /** The table in which `find` last found something. */
  private holder = this.tables[0];
  private path: Visit[] = [];
  private waiting: Visit[] = [];
  /** These are the waiting positions whose moves or outcomes have all been tried, in the order in which they finished. */
  private tried: Visit[] = [];
  private failure: unknown;

  constructor(game: Definition, rules: Rules, limit = MAX_POSITIONS) {
    this.game = game;
    this.rules = rules;
    this.clone = rules.clone ?? copyOf;
    this.hash = new StateHash(rules);
    this.limit = limit;
  }

  private get own(): PositionTable {
    return this.tables[this.tables.length - 1];
  }

  get positions(): number {
    return this.tables.reduce((sum, { size }) => sum + size, 0);
  }

  share(): SharedTable[] {
    if (this.own.size > 0) this.tables.push(new PositionTable());
    return this.tables.slice(0, -1).map((table) => table.share());
  }

  adopt(shared: SharedTable[]): void {
    this.tables = [...shared.map((table) => new PositionTable(table)), this.own];
  }

  save(): Uint8Array[][] {
    return this.share().map(tableBytes);
  }

  restore(saved: Uint8Array[][], states: unknown[]): boolean {
    const before = this.tables;
    this.adopt(saved.map(tableFromBytes));
    const coversAll = states.every((state) => this.rules.turn(state) === null || this.find(state) >= 0);
    if (!coversAll) this.tables = before;
    return coversAll;
  }

  /** Returns the state's slot in `holder`, or -1 if no table has it. Either way, it leaves the state's hash in `hash`. */
  private find(state: unknown): number {
    const { low, high } = this.hash.of(state);
    const { tables } = this;
    for (let i = 0; i < tables.length; i++) {
      const slot = tables[i].find(low, high);
      if (slot < 0) continue;
      this.holder = tables[i];
      return slot;
    }
    return -1;
  }

  private slotOf(state: unknown): number {
    const slot = this.failure ? -1 : this.find(state);
    if (slot >= 0) return slot;
    for (const _pause of this.solve(state));
    return this.find(state);
  }

  value(state: unknown): number {
    const slot = this.slotOf(state);
    return this.holder.valueAt(slot);
  }

  distance(state: unknown): number {
    const slot = this.slotOf(state);
    return this.holder.distanceAt(slot);
  }

  *solve(state: unknown): Generator<void> {
    if (this.failure) throw this.failure;
    const who = this.rules.turn(state);
    if (who === null || this.find(state) >= 0) return;
    const { used_heap_size: before, heap_size_limit: most } = getHeapStatistics();
    // A search that is abandoned at a pause leaves waiting positions in the table, so it counts as failed until it ends.
    this.failure = new BrokenGame(`the search of ${this.game.name} was cut short`);
    try {
      this.enter(this.clone(state), who);
      while (this.path.length > 0) {
        const cycle = this.walk();
        if (cycle) yield* this.close(cycle);
        // A small cycle is closed without a pause, and a game may consist of nothing else.
        yield;
        if (this.own.size > this.limit)
          throw this.tooLarge(`it has more than the limit of ${this.limit.toLocaleString("en")} positions`);
        if (!cycle && getHeapStatistics().used_heap_size > Math.min(before + MAX_WAITING_BYTES, 0.7 * most)) {
          throw this.tooLarge(
            `the positions that wait for others take more than the limit of ${MAX_WAITING_BYTES >> 20}MB`,
          );
        }
      }
      this.failure = undefined;
    } catch (error) {
      this.failure = error;
      this.path = [];
      this.waiting = [];
      this.tried = [];
      throw error;
    }
  }

  private tooLarge(why: string): BrokenGame {
    const [seen, solved, depth] = [this.own.size, this.own.size - this.waiting.length, this.path.length].map((count) =>
      count.toLocaleString("en"),
    );
    return new BrokenGame(
      `the game ${this.game.name} is too large for solve: "search": ${why}. It had seen ${seen} and solved ${solved}, and was ${depth} ` +
        "moves deep. Choose smaller boards, or give a key() that leaves out what does not matter",
    );
  }

  /** `hash` must be that of the state, which the search may change. */
  private enter(state: unknown, who: Exclude<WhoMoves, null>): void {
    const { game, rules, hash, waiting } = this;
    if (typeof who === "object") throw simultaneousError(game);
    const visit = new Visit(who === "chance" ? 0 : signOf(game, who), hash, waiting.length);
    visit.state = state;
    visit.ways = (who === "chance" ? rules.chance?.(state) : rules.moves?.(state, who)) ?? [];
    this.own.set(hash.low, hash.high, WAITING * waiting.push(visit));
    this.path.push(visit);
  }

  /** Goes on for a while, or until it has found a cycle to close. */
  private walk(): Visit[] | undefined {
    const { path, waiting, tried } = this;
    const end = performance.now() + MS_BETWEEN_PAUSES;
    for (let step = 1; step <= STEPS_BETWEEN_PAUSES && path.length > 0; step++) {
      if (step % STEPS_BETWEEN_CLOCK_READINGS === 0 && performance.now() > end) break;
      const visit = path[path.length - 1];
      if (visit.tried < visit.ways.length) {
        this.tryNext(visit);
      } else if (visit.earliest < visit.place) {
        tried.push(visit);
        path.pop();
        path[path.length - 1].leadsTo(visit);
      } else if (visit.inner) {
        tried.push(visit);
        return tried.splice(tried.length - (waiting.length - visit.place));
      } else {
        this.own.set(visit.low, visit.high, visit.exit);
        waiting.pop();
        this.leave(visit.exit, 0);
      }
    }
    return undefined;
  }

  private leave(value: number, distance: number): void {
    this.path.pop();
    const parent = this.path.at(-1);
    parent?.addExit(value, distance, parent.probability);
  }

  private tryNext(visit: Visit): void {
    const { rules } = this;
    let way = visit.ways[visit.tried++];
    if (visit.sign === 0) [way, visit.probability] = way as Outcomes[number];
    if (visit.probability === 0) return;
    const isLast = visit.tried === visit.ways.length;
    const next = rules.play(isLast ? visit.state : this.clone(visit.state), way, noRandom);
    if (isLast) visit.state = undefined;
    const who = rules.turn(next);
    const slot = who === null ? -1 : this.find(next);
    if (who === null) visit.addExit(endResult(rules, this.game.players, next), 0, visit.probability);
    else if (slot < 0) this.enter(next, who);
    else {
      const value = this.holder.valueAt(slot);
      if (value >= WAITING) visit.leadsTo(this.waiting[value / WAITING - 1]);
      else visit.addExit(value, this.holder.distanceAt(slot), visit.probability);
    }
  }

  private *close(cycle: Visit[]): Generator<void> {
    const first = cycle[cycle.length - 1];
    // A game that never ends is a draw, but a lone player must not prefer it to a bad end.
    const sign = this.game.players === 1 ? signOf(this.game, 0) : 0;
    const worst = cycle.reduce(
      (least, { sign: mover, exit }) => Math.min(least, mover === 0 || Number.isFinite(exit) ? sign * exit : 0),
      0,
    );
    // Adding 0 turns -0 into 0.
    const endless = sign * worst + 0;
    if (!(yield* settle(cycle, endless))) {
      throw new BrokenGame(
        `the game ${this.game.name}: the search found a cycle of ${cycle.length} positions whose values do not settle`,
      );
    }
    for (const { low, high, value, distance } of cycle) this.own.set(low, high, value, distance);
    this.waiting.length = first.place;
    this.leave(first.value, first.distance);
  }
}
