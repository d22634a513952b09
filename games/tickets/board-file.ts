import type { BoardRecord } from "../game.ts";
import { InputError, within } from "../input-error.ts";
import { wholeNumber } from "../options.ts";
import { type Board, checkBoard, MAX_TICKETS, MAX_VALUE, MIN_VALUE } from "./board.ts";

export const ticketValue = wholeNumber(MIN_VALUE, MAX_VALUE);
export const boardSize = wholeNumber(1, MAX_TICKETS);
const asText = (cell: unknown) => (typeof cell === "object" ? JSON.stringify(cell) : String(cell));

/** `[1,-2,3]`, `1,-2,3` or `1 -2 3`. */
export function splitList(text: string): string[] {
  const inner = text.replace(/^\s*\[|\]\s*$/g, "").trim();
  return inner === "" ? [] : inner.split(/\s*[,;]\s*|\s+/);
}

/** The shifts leave a number as it is only if it is whole and fits 16 bits. */
const isTicket = (cell: unknown): cell is number => typeof cell === "number" && (cell << 16) >> 16 === cell;

const isPlainTicket = (cell: unknown) => typeof cell === "string" && /^-?\d{1,5}$/.test(cell) && isTicket(Number(cell));

/** Our own lists are JSON, which reads many times faster than what people type. */
function listOf(field: unknown): unknown[] {
  if (Array.isArray(field)) return field;
  const text = asText(field);
  return /^\[-?(0|[1-9]\d*)(,-?(0|[1-9]\d*))*\]$/.test(text) ? JSON.parse(text) : splitList(text);
}

/** The two usual forms come first, for speed. Adding 0 turns -0 into 0. */
function readTicket(cell: unknown, index: number): number {
  if (isTicket(cell)) return cell + 0;
  if (isPlainTicket(cell)) return Number(cell) + 0;
  return within(`ticket ${index + 1}`, () => ticketValue(asText(cell)));
}

export function readBoard(record: BoardRecord): Board {
  for (const field of ["k", "tickets"]) {
    if (record[field] === undefined || record[field] === "") throw new InputError(`the board has no ${field}`);
  }
  const tickets = listOf(record.tickets).map(readTicket);
  const k = within("K", () => boardSize(asText(record.k)));
  checkBoard(tickets, k);
  if (record.n !== undefined && record.n !== "" && Number(record.n) !== tickets.length) {
    throw new InputError(`n is ${asText(record.n)}, but the board has ${tickets.length} tickets`);
  }
  return { tickets, k };
}
