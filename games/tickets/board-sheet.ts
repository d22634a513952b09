import type { SheetHead, SheetReader, SheetRow } from "../game.ts";
import { InputError, quoted } from "../input-error.ts";
import { withoutTotals } from "../total-rows.ts";
import { contestReader, lacksK } from "./contest-text.ts";

const NOT_A_TICKET = /^(k|n|#|no\.?|nr\.?|id|index|board|name|label|value|margin|notes?|comments?|description)$/;
const NUMBERED = /^(\D*)(\d+)$/;

/** The named columns that hold tickets, in the tickets' order. */
function ticketColumns(names: string[], header: SheetRow): number[] {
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

function readerUnder(header: SheetRow): SheetReader {
  // pandas makes up "Unnamed: 0" for a column without a name.
  const names = header.cells.map((name) => name.toLowerCase().replace(/^unnamed: [\d.]+$/, ""));
  const kColumn = names.indexOf("k");
  if (names.lastIndexOf("k") !== kColumn) throw new InputError(`line ${header.line}: two columns are called k`);
  const named = ticketColumns(names, header);
  // Tickets may run on under empty headings. Before them, a nameless column is a data frame's row numbers.
  const runsOnFrom = named.length > 0 ? Math.min(...named) : kColumn;
  return withoutTotals((rows = []) =>
    rows.map(({ line, cells }) => {
      const nameless = [...cells.keys()].filter((column) => column > runsOnFrom && !names[column]);
      const values = [...named, ...nameless].map((column) => cells[column] ?? "");
      while (values.at(-1) === "") values.pop();
      if (values.includes("")) {
        throw new InputError(
          `line ${line}: ticket ${values.indexOf("") + 1} is an empty cell; write 0 or close the gap`,
        );
      }
      const tickets = names.includes("tickets") && values.length === 1 ? values[0] : values;
      return { line, record: { k: cells[kColumn], n: cells[names.indexOf("n")], tickets } };
    }),
  );
}

/** The same reader for the rows after the first `count`. */
function skipping(count: number, read: SheetReader): SheetReader {
  let left = count;
  return (rows) => {
    const rest = rows?.slice(left);
    left = Math.max(0, left - (rows?.length ?? 0));
    return read(rest);
  };
}

export function sheetReader(head: SheetHead): SheetReader {
  const { rows, delimiter, given } = head;
  const header = rows.findIndex(({ cells }) => cells.some((cell) => cell.toLowerCase() === "k"));
  if (header >= 0) return skipping(header + 1, readerUnder(rows[header]));

  const numbers = rows.findIndex(({ cells }) => !/\p{L}|^#/u.test(cells.join("")));
  const body = rows.slice(Math.max(numbers, 0));
  const isSheet = delimiter !== "\t" && body.some(({ cells }) => cells.length > 1);
  if (numbers >= 0 && !isSheet)
    return skipping(numbers, contestReader(given.k === undefined || !lacksK({ ...head, rows: body })));
  if (numbers > 0 && given.k !== undefined) return skipping(numbers, readerUnder(rows[numbers - 1]));
  throw new InputError(
    `line ${rows[0].line}: no column is called k, so there is no telling K from the tickets; ` +
      'add a header such as k,t1,t2 (or t1,t2 with --k), or write "N K" and the values with spaces',
  );
}
