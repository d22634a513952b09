import { parse } from "csv-parse/sync";
import type { SheetRow } from "../../games/game.ts";
import { InputError } from "../../games/input-error.ts";
import type { Block } from "../base/text-stream.ts";
import { splitQuoted } from "../store/csv-reader.ts";
import { isComment } from "./comments.ts";

/** A quoted cell may go over several lines, but is no longer than a board with each of its quotes doubled. */
const LONGEST_RECORD = 4 << 20;

/** Returns the delimiter that is found on the most lines, since a title or a quoted list may hold the others. */
export function sniffDelimiter(text: string): string {
  const declared = /^sep=(.)\n/i.exec(text);
  if (declared) return declared[1];
  const lines = text
    .slice(0, 1 << 16)
    .replace(/"[^"]*"|\[[^\]\n]*\]/g, "")
    .split("\n");
  const uses = (delimiter: string) => lines.filter((line) => line.includes(delimiter)).length;
  return ["\t", ";", ",", "|"].reduce((best, next) => (uses(next) > uses(best) ? next : best));
}

/** A board of several lines, such as a maze, keeps the spaces at its ends, because they hold its rows in line. */
function trimBoard(raw: string): string {
  const trimmed = raw.trim();
  return trimmed.includes("\n") ? raw.replace(/^\n+|(?<!\n)\n+$/g, "") : trimmed;
}

/** Trims a cell, and removes any quotes that are left around it and the apostrophe that guards a formula. */
function tidy(raw: string, holdsJson: boolean): string {
  const cell = holdsJson ? trimBoard(raw) : raw.trim();
  if (holdsJson && cell[0] === '"') return cell;
  return cell[0] === '"' || cell[0] === "'" ? cell.replace(/^"(.*)"$/, "$1").replace(/^'(?=[-+=@])/, "") : cell;
}

interface SheetStyle {
  /** In cells that hold JSON, a second pair of quotes belongs to the value. */
  holdsJson?: boolean;
  /** Whether comment lines are left out. Inside a quoted cell, such as a maze, no line is a comment. */
  hasComments?: boolean;
}

/**
 * Cuts a spreadsheet into cells, block by block. csv-parse is too slow for a large file, so it gets only the rows with
 * irregular quotes.
 */
export class SheetRows {
  private readonly delimiter: string;
  /** This is the record whose quote is still open, if there is one. */
  private open: { text: string; line: number } | undefined;

  private readonly style: SheetStyle;

  constructor(delimiter: string, style: SheetStyle = {}) {
    this.delimiter = delimiter;
    this.style = style;
  }

  private cellsOf(record: string): string[] | undefined {
    const { delimiter } = this;
    if (!record.includes('"')) return record.split(delimiter);
    const cells = splitQuoted(record, delimiter);
    // In a regular row, every closing quote is followed by the delimiter or by the end of the row.
    const isRegular = [...record.replaceAll('""', "").matchAll(/"[^"]*"(.?)/g)].every(
      ([, after]) => after === "" || after === delimiter,
    );
    if (!cells || isRegular) return cells;
    try {
      return parse(record, { delimiter, record_delimiter: "\0", relax_quotes: true })[0];
    } catch {
      return undefined;
    }
  }

  read({ text, line: firstLine, beginsLine }: Block): SheetRow[] {
    const { holdsJson = false, hasComments = false } = this.style;
    const rows: SheetRow[] = [];
    for (const [index, piece] of text.replace(/\n$/, "").split("\n").entries()) {
      const { open } = this;
      const beginsRow = !open && (index > 0 || beginsLine);
      if (hasComments && beginsRow && isComment(piece)) continue;
      const record = open
        ? { text: `${open.text}\n${piece}`, line: open.line }
        : { text: piece, line: firstLine + index };
      // Only a line with a quote can close an open one, so the others need not be split again.
      const staysOpen = open !== undefined && !piece.includes('"');
      const cells = staysOpen ? undefined : this.cellsOf(record.text)?.map((cell) => tidy(cell, holdsJson));
      this.open = cells ? undefined : record;
      if (record.text.length > LONGEST_RECORD) this.end();
      while (cells?.at(-1) === "") cells.pop();
      if (cells && cells.length > 0 && !/^sep=/i.test(cells[0])) rows.push({ ...record, cells });
    }
    return rows;
  }

  end(): void {
    if (this.open) throw new InputError(`line ${this.open.line}: a quote is opened and never closed`);
  }
}
