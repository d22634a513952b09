// Reads one of the CSV files that grow during play, as far as the last checkpoint.

import { join } from "node:path";
import type { StoredGames } from "./checkpoint.ts";
import { unescapeFormula } from "./csv.ts";
import { readChunks, splitRows } from "./csv-reader.ts";
import type { Stream } from "./file-names.ts";
import { damaged } from "./read-stored.ts";

function rowsOf({ files, plan }: StoredGames, name: Stream): Generator<string[]> {
  return splitRows(readChunks(join(files.folder, name), files.sizes[name]), plan.csv.delimiter);
}

export function readHeader(stored: StoredGames, name: Stream): string[] {
  const [header = []] = rowsOf(stored, name);
  return header.map(unescapeFormula);
}

/** Yields the rows under the header, and refuses a file that does not have these columns. */
export function* readStream(stored: StoredGames, name: Stream, columns: string[]): Generator<string[]> {
  if (stored.ledger.games === 0) return;
  const path = join(stored.files.folder, name);
  let row = 0;
  for (const cells of rowsOf(stored, name)) {
    row++;
    if (row === 1 && cells.map(unescapeFormula).join() !== columns.join()) {
      throw damaged(path, `its header is not ${columns.join(", ")}`);
    }
    if (cells.length !== columns.length)
      throw damaged(path, `row ${row} has ${cells.length} cells, not ${columns.length}`);
    if (row > 1) yield cells;
  }
}
