import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

const CHUNK_BYTES = 1 << 16;
/** No row that we write comes near this, so an open quote this long is damage. */
const MAX_ROW_CHARACTERS = 4 << 20;

/** Splits a line that has quotes into cells. Returns undefined if a quote is still open at the end of the line. */
export function splitQuoted(line: string, delimiter: string): string[] | undefined {
  const cells: string[] = [];
  for (let at = 0; at <= line.length; at++) {
    let end = at;
    if (line[at] === '"') {
      // Two quotes in a row stand for one quote inside the cell, so the search goes on past them.
      do {
        end = line.indexOf('"', end + 1) + 1;
      } while (end > 0 && line[end] === '"');
      if (end === 0) return undefined;
      cells.push(line.slice(at + 1, end - 1).replaceAll('""', '"'));
    } else {
      end = line.indexOf(delimiter, at);
      if (end < 0) end = line.length;
      cells.push(line.slice(at, end));
    }
    at = end;
  }
  return cells;
}

/**
 * Splits CSV that turneu itself wrote into rows. A report must keep up with a run, and csv-parse is several times too
 * slow for that; a test checks that the two give the same result. A row that never ends comes out as an empty one.
 */
export function* splitRows(chunks: Iterable<string>, delimiter: string): Generator<string[]> {
  let text = "";
  for (const chunk of chunks) {
    text += chunk;
    let from = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) {
      const line = text.slice(from, end);
      const cells = line.includes('"') ? splitQuoted(line, delimiter) : line.split(delimiter);
      // This line break is inside a quoted cell, so the row goes on to the next one.
      if (!cells) continue;
      from = end + 1;
      yield cells;
    }
    text = text.slice(from);
    if (text.length > MAX_ROW_CHARACTERS) break;
  }
  if (text !== "") yield [];
}

/** Reads the first `size` bytes of a file as pieces of text, without the byte order mark if there is one. */
export function* readChunks(path: string, size: number): Generator<string> {
  const fd = openSync(path, "r");
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const decoder = new StringDecoder();
  try {
    for (let at = 0; at < size; ) {
      const count = readSync(fd, buffer, 0, Math.min(CHUNK_BYTES, size - at), at);
      if (count === 0) return;
      const text = decoder.write(buffer.subarray(0, count));
      yield at === 0 ? text.replace(/^\ufeff/, "") : text;
      at += count;
    }
  } finally {
    closeSync(fd);
  }
}
