import type { BoardRecord, Table } from "../game.ts";
import { InputError, quoted, within } from "../input-error.ts";
import { wholeNumber } from "../options.ts";
import { type Board, checkBoard, MAX_TICKETS, MAX_VALUE, MIN_VALUE } from "./board.ts";

type Located = { line: number; record: BoardRecord };

const ticketValue = wholeNumber(MIN_VALUE, MAX_VALUE);
const boardSize = wholeNumber(1, MAX_TICKETS);
const asText = (cell: unknown) => (typeof cell === "object" ? JSON.stringify(cell) : String(cell));

/** `[1,-2,3]`, `1,-2,3` or `1 -2 3`. */
function splitList(text: string): string[] {
  const inner = text.replace(/^\s*\[|\]\s*$/g, "").trim();
  return inner === "" ? [] : inner.split(/\s*[,;]\s*|\s+/);
}

export function readBoard(record: BoardRecord): Board {
  for (const field of ["k", "tickets"]) {
    if (record[field] === undefined || record[field] === "") throw new InputError(`the board has no ${field}`);
  }
  const cells: unknown[] = Array.isArray(record.tickets) ? record.tickets : splitList(asText(record.tickets));
  const tickets = cells.map((cell, i) => within(`ticket ${i + 1}`, () => ticketValue(asText(cell))));
  const k = within("K", () => boardSize(asText(record.k)));
  checkBoard(tickets, k);
  if (record.n !== undefined && record.n !== "" && Number(record.n) !== tickets.length) {
    throw new InputError(`n is ${asText(record.n)}, but the board has ${tickets.length} tickets`);
  }
  return { tickets, k };
}

/** `N K`, then N values, repeated. Line breaks mean nothing. */
function readContestText({ rows }: Table): Located[] {
  const words = rows.flatMap(({ line, cells }) => splitList(cells.join(" ")).map((text) => ({ line, text })));
  const boards: Located[] = [];
  for (let at = 0; at < words.length; ) {
    const { line, text } = words[at];
    // Contest files often close with a lone 0.
    if (boards.length > 0 && words.length - at <= 2 && words.slice(at).every((word) => word.text === "0")) break;
    const n = within(`line ${line}: N`, () => boardSize(text));
    const values = words.slice(at + 2, at + 2 + n);
    if (values.length < n) {
      throw new InputError(`line ${line}: N is ${n}, but only ${values.length} values follow "N K"`);
    }
    const tickets = values.map((word) => within(`line ${word.line}`, () => ticketValue(word.text)));
    boards.push({ line, record: { k: words[at + 1].text, tickets } });
    at += 2 + n;
  }
  return boards;
}

const NOT_A_TICKET = /^(k|n|#|no\.?|nr\.?|id|index|board|name|label|value|margin|notes?|comments?|description)$/;
const A_TICKET = /^(|[a-z]|tickets?|values|\D*\d+)$/;

/** Numbered headings give the order, since tools reorder columns: t1, t10, t2. */
function inTicketOrder(columns: number[], names: string[]): number[] {
  const numberOf = (column: number) => Number(/\d+$/.exec(names[column] ?? "")?.[0]);
  return columns.some((column) => Number.isNaN(numberOf(column)))
    ? columns
    : columns.sort((a, b) => numberOf(a) - numberOf(b));
}

function readSheet(header: Table["rows"][number], rows: Table["rows"]): Located[] {
  const names = header.cells.map((name) => name.toLowerCase());
  const kColumn = names.indexOf("k");
  if (names.lastIndexOf("k") !== kColumn) throw new InputError(`line ${header.line}: two columns are called k`);
  const listColumn = names.indexOf("tickets");
  const unknown = names.findIndex((name) => !NOT_A_TICKET.test(name) && !A_TICKET.test(name));
  if (listColumn < 0 && unknown >= 0 && !names.some((name) => /\d/.test(name))) {
    throw new InputError(
      `line ${header.line}: cannot tell whether the column ${quoted(header.cells[unknown])} holds a ticket; ` +
        "call the tickets' columns t1, t2, ...",
    );
  }
  // A nameless column before every named one is a data frame's row numbers.
  const firstNamed = names.findIndex((name) => name !== "");
  const isTicket = (column: number) =>
    column >= firstNamed && A_TICKET.test(names[column] ?? "") && !NOT_A_TICKET.test(names[column] ?? "");
  return rows.map(({ line, cells }) => {
    const columns = Array.from({ length: Math.max(cells.length, names.length) }, (_, column) => column).filter(
      isTicket,
    );
    const values = inTicketOrder(columns, names).map((column) => cells[column] ?? "");
    while (values.at(-1) === "") values.pop();
    if (values.includes("")) {
      throw new InputError(`line ${line}: ticket ${values.indexOf("") + 1} is an empty cell; write 0 or close the gap`);
    }
    const tickets = listColumn >= 0 && values.length === 1 ? values[0] : values;
    return { line, record: { k: cells[kColumn], n: cells[names.indexOf("n")], tickets } };
  });
}

export function readTable(table: Table): Located[] {
  const { rows, delimiter } = table;
  const header = rows.findIndex(({ cells }) => cells.some((cell) => cell.toLowerCase() === "k"));
  if (header >= 0) return readSheet(rows[header], rows.slice(header + 1));
  const numbers = rows.findIndex(({ cells }) => !/\p{L}|^#/u.test(cells.join("")));
  const body = rows.slice(Math.max(numbers, 0));
  if (numbers < 0 || (delimiter !== "\t" && body.some(({ cells }) => cells.length > 1))) {
    throw new InputError(
      `line ${rows[0].line}: no column is called k, so there is no telling K from the tickets; ` +
        'add a header such as k,t1,t2 or write "N K" and the values with spaces',
    );
  }
  return readContestText({ delimiter, rows: body });
}
