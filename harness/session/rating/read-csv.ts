import type { SheetRow } from "../../../games/game.ts";
import { InputError, quoted, within } from "../../../games/input-error.ts";
import type { Block } from "../../base/text-stream.ts";
import { ALONE, sampleKey } from "../../statistics/pooled/samples.ts";
import { SheetRows, sniffDelimiter } from "../sheet-rows.ts";
import { hasNoSeats, type Layout, type LayoutFlags, layoutOf, plainHeading } from "./csv-layout.ts";
import { type ResultReader, resultReader } from "./csv-results.ts";
import type { Intake } from "./intake.ts";
import { isNobody, UNFINISHED } from "./spellings.ts";

/** A title and remarks may stand above the headings, in up to this many rows. */
const MAX_TITLE_ROWS = 20;
/** This many characters settle what the results mean, however the text is cut into blocks. */
const SETTLING_LENGTH = 1 << 16;

const isTotal = ({ cells }: SheetRow) =>
  /^((grand |sub-?)?totals?|sum|average|mean):?$/i.test(cells.find(Boolean) ?? "");

const lacksPlayer = (cells: string[], { first, second }: Layout) =>
  isNobody(cells[first] ?? "") || isNobody(cells[second] ?? "");

function findHeadings(rows: SheetRow[], flags: LayoutFlags): { layout: Layout; at: number } {
  const candidates = rows.slice(0, MAX_TITLE_ROWS);
  const widest = Math.max(...candidates.map(({ cells }) => cells.length));
  const named = candidates.find(
    ({ cells }) => flags.first && cells.map(plainHeading).includes(plainHeading(flags.first)),
  );
  const likeliest = named ?? candidates.find(({ cells }) => cells.length === widest);
  if (!likeliest) throw new InputError("it is empty");
  for (const row of flags.first === undefined ? candidates : [likeliest]) {
    const layout = layoutOf(row.cells, flags);
    if (layout) return { layout, at: rows.indexOf(row) };
  }
  throw new InputError(
    `it has no columns for two players among ${quoted(likeliest.cells.join(", "), 200)}; name them with --first and --second`,
  );
}

/** Reads a CSV file with a row for each game. */
export class CsvReader {
  private readonly intake: Intake;
  private readonly flags: LayoutFlags;
  private readonly sheet: SheetRows;
  private waiting: SheetRow[] = [];
  private lengthSoFar = 0;
  private table: { layout: Layout; readResult: ResultReader; hasSeats: boolean } | undefined;

  constructor(intake: Intake, flags: LayoutFlags, firstText: string) {
    this.intake = intake;
    this.flags = flags;
    this.sheet = new SheetRows(sniffDelimiter(firstText));
  }

  read(block: Block): void {
    this.waiting = this.waiting.concat(this.sheet.read(block));
    this.lengthSoFar += block.text.length;
    if (this.lengthSoFar >= SETTLING_LENGTH) this.takeWaitingRows();
  }

  private takeWaitingRows(): void {
    let rows = this.waiting;
    this.waiting = [];
    if (!this.table) {
      const { layout, at } = findHeadings(rows, this.flags);
      rows = rows.slice(at + 1);
      const games = rows
        .filter((row) => isGame(row, layout) && !lacksPlayer(row.cells, layout))
        .map(({ cells }) => cells);
      const readResult = resultReader(layout, games, this.flags);
      this.table = { layout, readResult, hasSeats: !hasNoSeats(layout.headings, layout.first) };
    }
    const { table } = this;
    for (const row of rows) {
      if (isGame(row, table.layout)) within(`line ${row.line}`, () => this.addGame(row.cells, table));
    }
  }

  private addGame(cells: string[], { layout, readResult, hasSeats }: NonNullable<CsvReader["table"]>): void {
    const { headings, first, second } = layout;
    if (cells.length > headings.length) {
      throw new InputError(
        `it has ${cells.length} cells under ${headings.length} headings; a name with a comma in it needs quotes`,
      );
    }
    if (!cells[first] || !cells[second]) throw new InputError(`${headings[cells[first] ? second : first]} is empty`);
    if (lacksPlayer(cells, layout)) {
      this.intake.gathered.skipped.unnamed++;
      return;
    }
    const halfPoints = readResult(cells);
    const board = layout.board === undefined ? undefined : cells[layout.board];
    if (halfPoints === UNFINISHED) this.intake.gathered.skipped.unfinished++;
    else this.intake.addGame(cells[first], cells[second], halfPoints, hasSeats, board ? sampleKey(board) : ALONE);
  }

  end(): void {
    this.sheet.end();
    this.takeWaitingRows();
  }
}

/** Files that were joined repeat their headings, and a spreadsheet may end with its totals or a remark. */
function isGame(row: SheetRow, { headings, first, second }: Layout): boolean {
  const { cells } = row;
  if (cells[first] === headings[first] && cells[second] === headings[second]) return false;
  if (cells[first] && cells[second]) return true;
  return !isTotal(row) && !cells[0].startsWith("#");
}
