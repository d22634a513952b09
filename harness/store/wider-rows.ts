// Rows are written before the names of all reported numbers are known, so cells are added to them afterwards.

const NEWLINE = "\n".charCodeAt(0);
const QUOTE = '"'.charCodeAt(0);

/**
 * Adds text after cells of CSV, which may be cut into pieces anywhere. `textAfter` gets the row and the column, both
 * counted from 0.
 */
export function* withMoreCells(
  pieces: Iterable<Uint8Array>,
  delimiter: string,
  textAfter: (row: number, column: number) => string,
): Generator<Buffer> {
  const separator = delimiter.charCodeAt(0);
  let row = 0;
  let column = 0;
  let isQuoted = false;
  for (const piece of pieces) {
    const parts: Uint8Array[] = [];
    let from = 0;
    for (let at = 0; at < piece.length; at++) {
      if (piece[at] === QUOTE) isQuoted = !isQuoted;
      if (isQuoted || (piece[at] !== separator && piece[at] !== NEWLINE)) continue;
      const text = textAfter(row, column);
      if (text !== "") {
        parts.push(piece.subarray(from, at), Buffer.from(text));
        from = at;
      }
      column = piece[at] === NEWLINE ? 0 : column + 1;
      if (column === 0) row++;
    }
    yield Buffer.concat([...parts, piece.subarray(from)]);
  }
}

/** Adds text to the end of each row of CSV, by reading the whole row as one cell. */
export function withRowEndings(pieces: Iterable<Uint8Array>, endingOf: (row: number) => string): Generator<Buffer> {
  return withMoreCells(pieces, "\n", endingOf);
}

/** Returns, for each of the old columns, the new ones that are to follow it directly. */
export function columnsAfterEach(old: string[], all: string[]): string[][] {
  const added: string[][] = [];
  for (const column of all) {
    if (column === old[added.length]) added.push([]);
    else added[added.length - 1].push(column);
  }
  return added;
}
