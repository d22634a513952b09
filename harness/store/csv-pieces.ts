import { TextBuffer } from "../base/text-buffer.ts";
import type { CsvStyle } from "../core/plan.ts";
import { CellWriter } from "./cell-writer.ts";
import { encodeHeader } from "./csv.ts";

export type Value = number | string | boolean | number[] | null;

const PIECE_BYTES = 1 << 20;
/** A number takes less than this, and a character at most three bytes. */
const NUMBER_BYTES = 32;

const bufferOf = (bytes: number) => new TextBuffer(new ArrayBuffer(bytes), 0, bytes);

function asCell(value: Value): number | string {
  if (value === null) return "";
  return typeof value === "number" || typeof value === "string" ? value : JSON.stringify(value);
}

/**
 * Yields any number of rows as CSV, in pieces. The buffer is reused, so a piece is valid only until the next is asked
 * for.
 */
export function* csvPieces(names: string[], rows: Iterable<Value[]>, style: CsvStyle): Generator<Uint8Array> {
  yield Buffer.from(encodeHeader(names, style));
  const writer = new CellWriter(style);
  let buffer = bufferOf(PIECE_BYTES);
  writer.open(buffer);
  for (const row of rows) {
    const cells = row.map(asCell);
    let needed = 0;
    for (const cell of cells) needed += NUMBER_BYTES + (typeof cell === "string" ? 3 * cell.length : 0);
    if (writer.at + needed > buffer.bytes.length) {
      yield buffer.bytes.subarray(0, writer.at);
      if (needed > buffer.bytes.length) buffer = bufferOf(2 * needed);
      writer.open(buffer);
    }
    for (const cell of cells) {
      if (typeof cell === "number") writer.number(cell);
      else writer.text(cell);
    }
    writer.endRow();
  }
  yield buffer.bytes.subarray(0, writer.at);
}
