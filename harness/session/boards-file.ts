import { parse } from "csv-parse/sync";
import type { BoardRecord, GameParts, Table } from "../../games/game.ts";
import { InputError, isInputError, within } from "../../games/input-error.ts";
import { plainMinus } from "../../games/options.ts";
import { messageOf } from "../base/errors.ts";
import { fileName } from "../base/text-file.ts";

interface Located {
  place: string;
  record: BoardRecord;
}

function asRecord(value: unknown, place: string): Located {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InputError(`${place}: a board is a JSON object with the fields of boards.csv`);
  }
  return { place, record: Object.fromEntries(Object.entries(value).map(([key, field]) => [key.toLowerCase(), field])) };
}

function parseJson(text: string, firstLine: number): unknown {
  try {
    return JSON.parse(text.replace(/\S(?=\d)/g, plainMinus).replaceAll("\u00a0", " "));
  } catch (error) {
    const position = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
    const line = firstLine + text.slice(0, position).split("\n").length - 1;
    throw new InputError(`line ${line}: this is not valid JSON (${messageOf(error).split("\n")[0]})`);
  }
}

function readJson(text: string): Located[] {
  const lines = text
    .split("\n")
    .map((json, i) => ({ json: json.trim(), line: i + 1 }))
    .filter(({ json }) => json);
  if (lines.length > 1 && /^\{.*\}$/.test(lines[0].json)) {
    return lines.map(({ json, line }) => asRecord(parseJson(json, line), `line ${line}`));
  }
  const whole = parseJson(text, 1) as { boards?: unknown };
  const list = whole.boards ?? whole;
  if (!Array.isArray(list)) return [asRecord(whole, `line ${lines[0].line}`)];
  return list.map((value, i) => asRecord(value, `board ${i + 1}`));
}

/** The delimiter found on most lines; a title or a quoted list may hold the others. */
function sniffDelimiter(text: string): string {
  const declared = /^sep=(.)\n/i.exec(text);
  if (declared) return declared[1];
  const lines = text
    .slice(0, 1 << 16)
    .replace(/"[^"]*"|\[[^\]\n]*\]/g, "")
    .split("\n");
  const uses = (delimiter: string) => lines.filter((line) => line.includes(delimiter)).length;
  return ["\t", ";", ",", "|"].reduce((best, next) => (uses(next) > uses(best) ? next : best));
}

function readCells(text: string): Table {
  const delimiter = sniffDelimiter(text);
  const rows: Table["rows"] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      on_record(record: string[], { lines }) {
        const cells = record.map((cell) =>
          cell
            .trim()
            .replace(/^"(.*)"$/, "$1")
            .replace(/^'(?=[-+=@])/, ""),
        );
        while (cells.at(-1) === "") cells.pop();
        if (cells.length > 0 && !/^sep=/i.test(cells[0])) rows.push({ line: lines, cells });
        return null;
      },
    });
  } catch (error) {
    throw new InputError(messageOf(error));
  }
  return { delimiter, rows };
}

/** One column for each field of the game's record, or a bare list if there is a single field. */
function readColumns({ rows }: Table, fields: string[]): { line: number; record: BoardRecord }[] {
  const header = rows.findIndex(({ cells }) =>
    fields.every((field) => cells.some((cell) => cell.toLowerCase() === field)),
  );
  if (header < 0 && (fields.length > 1 || rows.some(({ cells }) => cells.length > 1))) {
    throw new InputError(`line ${rows[0].line}: no header row names the column ${fields.join(" and ")}`);
  }
  const names = header < 0 ? fields : rows[header].cells.map((cell) => cell.toLowerCase());
  return rows.slice(header + 1).map(({ line, cells }) => ({
    line,
    record: Object.fromEntries(names.map((name, column) => [name, cells[column]])),
  }));
}

function readRecords(whole: string, game: GameParts, fields: string[]): Located[] {
  // Comments and Markdown fences become blank lines, so that line numbers stay true.
  const text = whole.replace(/^(```|\/\/|# ).*/gm, "");
  if (/^\s*[[{]/.test(text)) return readJson(text);
  const table = readCells(text);
  if (table.rows.length === 0) return [];
  const rows = game.boards.readTable ? game.boards.readTable(table) : readColumns(table, fields);
  return rows.map(({ line, record }) => ({ place: `line ${line}`, record }));
}

/** A user's game reads any JSON as a board, and objects only when it is used. */
function playable(board: unknown, { boards, rules, views }: GameParts): unknown {
  if (!boards.isPublic) return board;
  const state = boards.start(board);
  const seat = rules.turn(state);
  views.setup(board, 0);
  if (seat !== null) {
    views.view(state, seat);
    rules.moves?.(state);
  }
  return board;
}

/** The boards in a user's file, whichever of the known layouts it has. */
export function parseBoards(text: string, path: string, game: GameParts, fields: string[]): unknown[] {
  try {
    const boards = readRecords(text, game, fields).map(({ place, record }) =>
      within(place, () => playable(game.boards.read(record), game)),
    );
    if (boards.length > 0) return boards;
  } catch (error) {
    throw isInputError(error) ? new InputError(`${fileName(path)}, ${error.message}`) : error;
  }
  throw new InputError(`${fileName(path)} holds no boards`);
}
