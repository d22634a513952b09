// The threads write a game's row before the names of all bots' numbers are known, so those cells are added afterwards.

const NEWLINE = "\n".charCodeAt(0);
const QUOTE = '"'.charCodeAt(0);

/** Adds text to the end of each row of CSV. The rows are counted from 0, and may be cut into pieces anywhere. */
export function* withRowEndings(pieces: Iterable<Uint8Array>, endingOf: (row: number) => string): Generator<Buffer> {
  let row = 0;
  let isQuoted = false;
  for (const piece of pieces) {
    const parts: Uint8Array[] = [];
    let from = 0;
    for (let at = 0; at < piece.length; at++) {
      if (piece[at] === QUOTE) isQuoted = !isQuoted;
      if (piece[at] !== NEWLINE || isQuoted) continue;
      parts.push(piece.subarray(from, at), Buffer.from(endingOf(row)));
      from = at;
      row++;
    }
    yield Buffer.concat([...parts, piece.subarray(from)]);
  }
}
