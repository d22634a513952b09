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

const isTicket = (cell: unknown): cell is number => typeof cell === "number" && (cell << 16) >> 16 === cell;

/** Our own lists are JSON, which reads many times faster than what people type. */
function listOf(field: unknown): unknown[] {
  if (Array.isArray(field)) return field;
  const text = asText(field);
  return /^\[-?(0|[1-9]\d*)(,-?(0|[1-9]\d*))*\]$/.test(text) ? JSON.parse(text) : splitList(text);
}

export function readBoard(record: BoardRecord): Board {
  for (const field of ["k", "tickets"]) {
    if (record[field] === undefined || record[field] === "") throw new InputError(`the board has no ${field}`);
  }
  const tickets = listOf(record.tickets).map((cell, i) =>
    isTicket(cell) ? cell + 0 : within(`ticket ${i + 1}`, () => ticketValue(asText(cell))),
  );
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
const NUMBERED = /^(\D*)(\d+)$/;

/** The named columns that hold tickets, in the tickets' order. */
function ticketColumns(names: string[], header: Table["rows"][number]): number[] {
  const matching = (pattern: RegExp) =>
    [...names.keys()].filter((column) => pattern.test(names[column]) && !NOT_A_TICKET.test(names[column]));
  const numbered = matching(NUMBERED);
  const parts = (column: number) => NUMBERED.exec(names[column]) ?? [];
  const listed = matching(/^(tickets?|values)$/);
  const doubtful =
    numbered.length + listed.length > 0
      ? numbered.find((column) => parts(column)[1] !== parts(numbered[0])[1])
      : matching(/../)[0];
  if (doubtful !== undefined) {
    throw new InputError(
      `line ${header.line}: cannot tell whether the column ${quoted(header.cells[doubtful])} holds a ticket; ` +
        "call the tickets' columns t1, t2, ...",
    );
  }
  // By number, since tools reorder columns: t1, t10, t2.
  if (numbered.length > 0) return numbered.sort((a, b) => Number(parts(a)[2]) - Number(parts(b)[2]));
  return listed.length > 0 ? listed : matching(/^\p{L}$/u);
}

function readSheet(header: Table["rows"][number], rows: Table["rows"]): Located[] {
  // pandas makes up "Unnamed: 0" for a column without a name.
  const names = header.cells.map((name) => name.toLowerCase().replace(/^unnamed: [\d.]+$/, ""));
  const kColumn = names.indexOf("k");
  if (names.lastIndexOf("k") !== kColumn) throw new InputError(`line ${header.line}: two columns are called k`);
  const named = ticketColumns(names, header);
  // Tickets may run on under empty headings. Before them, a nameless column is a data frame's row numbers.
  const runsOnFrom = named.length > 0 ? Math.min(...named) : kColumn;
  return rows.map(({ line, cells }) => {
    const nameless = [...cells.keys()].filter((column) => column > runsOnFrom && !names[column]);
    const values = [...named, ...nameless].map((column) => cells[column] ?? "");
    while (values.at(-1) === "") values.pop();
    if (values.includes("")) {
      throw new InputError(`line ${line}: ticket ${values.indexOf("") + 1} is an empty cell; write 0 or close the gap`);
    }
    const tickets = names.includes("tickets") && values.length === 1 ? values[0] : values;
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
