import { InputError } from "../input-error.ts";

export const MAX_TICKETS = 100;
export const MIN_VALUE = -32768;
export const MAX_VALUE = 32767;

export interface Board {
  tickets: number[];
  /** The most tickets that one move may take. */
  k: number;
}

/** `tickets[from..to-1]` remain. */
export interface Position {
  from: number;
  to: number;
}

export function checkBoard(tickets: ArrayLike<number>, k: number): void {
  const n = tickets.length;
  if (!(n >= 1 && n <= MAX_TICKETS)) throw new InputError(`N is ${n}; a board has 1 to ${MAX_TICKETS} tickets`);
  if (!(Number.isInteger(k) && k >= 1 && k <= n)) {
    throw new InputError(`K is ${k}; it must be a whole number from 1 to N, which is ${n}`);
  }
  for (let i = 0; i < n; i++) {
    const value = tickets[i];
    if (typeof value !== "number" || (value << 16) >> 16 !== value) {
      throw new InputError(`ticket ${i + 1} is ${value}; a ticket is a whole number from ${MIN_VALUE} to ${MAX_VALUE}`);
    }
  }
}

/** `sums[i]` is the sum of the first `i` tickets. */
export function prefixSums(tickets: readonly number[]): number[] {
  const sums = [0];
  for (let i = 0; i < tickets.length; i++) sums.push(sums[i] + tickets[i]);
  return sums;
}
