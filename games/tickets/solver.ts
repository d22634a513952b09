import { InputError } from "../input-error.ts";
import { loadKernel, reserve } from "../simd.ts";
import { checkBoard } from "./board.ts";
import { type Move, type Take, toMove } from "./move.ts";
import { wasm } from "./totals.generated.ts";
import { fillTotals, ROW, TABLE_CELLS } from "./totals.ts";

interface Kernel {
  scratchBytes(): number;
  prepare(): void;
  fillTotals(sums: number, n: number, k: number): void;
}

/**
 * Allocating a table would cost more than filling it, so tables live in a small ring of slots. A table that is
 * asked something after its slot was reused is filled again, in memory of its own.
 */
const SLOTS = 6;
const kernel = loadKernel<Kernel>(wasm);
const firstSlot = kernel ? kernel.scratchBytes() / 4 : 0;
const ringBytes = 4 * (firstSlot + SLOTS * TABLE_CELLS);
const ring = new Int32Array(kernel ? reserve(kernel.memory, ringBytes) : new ArrayBuffer(ringBytes));
kernel?.prepare();
let filled = 0;

/** Perfect play on a board that is known to be valid and is not changed afterwards. */
export class ValueTable {
  private readonly tickets: ArrayLike<number>;
  private readonly k: number;
  private cells = ring;
  private sums = 0;
  /** When `filled` reaches this, the table's slot has been reused. */
  private expiry = 0;

  constructor(tickets: ArrayLike<number>, k: number) {
    this.tickets = tickets;
    this.k = k;
    this.fill();
  }

  private fill(): void {
    const { tickets, k } = this;
    const sums = firstSlot + (filled % SLOTS) * TABLE_CELLS;
    for (let i = 0, sum = 0; i < tickets.length; i++) {
      sum += tickets[i];
      ring[sums + i + 1] = sum;
    }
    if (kernel) kernel.fillTotals(4 * sums, tickets.length, k);
    else fillTotals(ring, sums, tickets.length, k);
    this.sums = sums;
    this.expiry = ++filled + SLOTS;
  }

  /** Fills the table again, and moves it out of the ring for good. */
  private rescue(): void {
    this.fill();
    this.cells = ring.slice(this.sums, this.sums + (this.tickets.length + 2) * ROW);
    this.sums = 0;
    this.expiry = Number.MAX_SAFE_INTEGER;
  }

  /** The margin of the player to move on `tickets[from..to-1]`. */
  value(from: number, to: number): number {
    if (filled >= this.expiry) this.rescue();
    const { cells, sums } = this;
    return 2 * cells[sums + (to - from + 1) * ROW + from] - (cells[sums + to] - cells[sums + from]);
  }

  /** How much of that margin `take` gives away. */
  regret(from: number, to: number, take: Take): number {
    if (filled >= this.expiry) this.rescue();
    const { cells, sums } = this;
    const here = sums + (to - from + 1) * ROW + from;
    // The same as `take > 0 ? take * (ROW - 1) : -take * ROW`, without a branch that no processor could predict.
    const back = Math.abs(take) * ROW - (take & ~(take >> 31));
    return 2 * (cells[here] + cells[here - back] - (cells[sums + to] - cells[sums + from]));
  }

  /** The first best move in the order L1..LK, R1..RK. */
  best(from: number, to: number): Take {
    if (filled >= this.expiry) this.rescue();
    const { cells, sums } = this;
    const here = sums + (to - from + 1) * ROW + from;
    const theirs = cells[sums + to] - cells[sums + from] - cells[here];
    const most = Math.min(this.k, to - from);
    for (let count = 1; count <= most; count++) if (cells[here - count * (ROW - 1)] === theirs) return count;
    let count = 1;
    while (count < most && cells[here - count * ROW] !== theirs) count++;
    return -count;
  }
}

/** A solved board. It stays valid whatever is solved later. */
export class SolvedBoard {
  /** The first player's margin when both play perfectly. */
  readonly value: number;
  readonly #table: ValueTable;
  readonly #tickets: number[];

  constructor(tickets: number[], k: number) {
    this.#tickets = tickets;
    this.#table = new ValueTable(tickets, k);
    this.value = this.#table.value(0, tickets.length);
  }

  /** The first and the second player's totals. */
  get totals(): [number, number] {
    const sum = this.#tickets.reduce((total, ticket) => total + ticket, 0);
    return [(sum + this.value) / 2, (sum - this.value) / 2];
  }

  /** The margin of the player to move when `tickets[from..to-1]` remain. */
  valueAt(from: number, to: number): number {
    this.#checkPosition(from, to, 0);
    return this.#table.value(from, to);
  }

  /** The first best move there, in the order L1..LK, R1..RK. */
  bestMove(from = 0, to = this.#tickets.length): Move {
    this.#checkPosition(from, to, 1);
    return toMove(this.#table.best(from, to));
  }

  /** Both players' best moves, from the start to the end. */
  line(): Move[] {
    const moves: Move[] = [];
    for (let from = 0, to = this.#tickets.length; from < to; ) {
      const take = this.#table.best(from, to);
      moves.push(toMove(take));
      if (take > 0) from += take;
      else to += take;
    }
    return moves;
  }

  #checkPosition(from: number, to: number, least: number): void {
    const n = this.#tickets.length;
    if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 0 && to <= n && to - from >= least)) {
      throw new InputError(`from ${from} to ${to} is no ${least ? "playable " : ""}position on a board of ${n}`);
    }
  }
}

export function solve({ tickets, k }: { tickets: ArrayLike<number>; k: number }): SolvedBoard {
  checkBoard(tickets, k);
  if (Array.isArray(tickets)) return new SolvedBoard(tickets.slice(), k);
  const copy = new Array<number>(tickets.length);
  for (let i = 0; i < copy.length; i++) copy[i] = tickets[i];
  return new SolvedBoard(copy, k);
}
