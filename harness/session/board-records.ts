import type { BoardFormat, BoardRecord, SheetHead, SheetReader } from "../../games/game.ts";
import { InputError } from "../../games/input-error.ts";
import { plainMinus } from "../../games/options.ts";
import { JsonSplitter } from "../base/json-splitter.ts";
import { parseJson } from "../base/parse-json.ts";
import type { Block } from "../base/text-stream.ts";
import { sheetWithoutComments, withoutComments } from "./comments.ts";
import { SheetRows, sniffDelimiter } from "./sheet-rows.ts";

/** At most this many characters may stand around a JSON list of boards. */
const MAX_FRAME = 16 << 20;

interface Located {
  line: number;
  /** This is the board's number, if the file is a JSON list. */
  index?: number;
  record: BoardRecord;
}

/** Reads a boards file block by block, and is called once more without a block at the end. */
export type RecordReader = (block: Block | undefined) => Located[];

function recordOf(value: unknown, format: BoardFormat, line: number, index?: number): Located {
  if (format.isJsonValue && typeof value === "string")
    return { line, index, record: { position: JSON.stringify(value) } };
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InputError(`line ${line}: a board is a JSON object with the fields of boards.csv`);
  }
  return { line, index, record: value as BoardRecord };
}

/** The fields that the game names may come in any case. Others keep theirs, since a user's board may be the record itself. */
function withFields(fields: string[], read: RecordReader): RecordReader {
  const tidy = (name: string) => (fields.includes(name.toLowerCase()) ? name.toLowerCase() : name);
  return (block) =>
    read(block).map((located) => {
      if (Object.keys(located.record).every((name) => name === tidy(name))) return located;
      return {
        ...located,
        record: Object.fromEntries(Object.entries(located.record).map(([name, field]) => [tidy(name), field])),
      };
    });
}

const STRING_OR_NON_ASCII = /"[^"\\]*(?:\\.[^"\\]*)*"|[^\n\t -~]/g;

/** Parses JSON in which a word processor may have put its own minus signs and spaces. Strings stay as they are. */
function parseTyped(text: string, line: number, afterValue?: string): unknown {
  const toAscii = (part: string) => (part.startsWith('"') ? part : plainMinus(part).replace("\u00a0", " "));
  const isAscii = !/[^\n\t -~]/.test(text);
  return parseJson(isAscii ? text : text.replace(STRING_OR_NON_ASCII, toAscii), line, afterValue);
}

const jsonLinesReader =
  (format: BoardFormat): RecordReader =>
  (block) =>
    (block ? withoutComments(block).text.split("\n") : []).flatMap((text, index) => {
      const line = (block?.line ?? 0) + index;
      return text.trim() === "" ? [] : recordOf(parseTyped(text, line), format, line);
    });

/** Returns how many line breaks come before this place in a text. */
const linesBefore = (text: string, at: number) => text.slice(0, at).split("\n").length - 1;

/** Reads a list of boards, an object that has such a list as `boards`, or a single board. */
function jsonReader(format: BoardFormat): RecordReader {
  const splitter = new JsonSplitter("boards");
  let count = 0;
  return (block) => {
    const boards = (block ? splitter.split(withoutComments(block).text) : splitter.end()).map(({ text, line }) => {
      const json = text.trimStart();
      const firstLine = line + linesBefore(text, text.length - json.length);
      return recordOf(parseTyped(json, firstLine, "a comma or ]"), format, firstLine, ++count);
    });
    const { frame } = splitter;
    if (block && frame.length < MAX_FRAME) return boards;
    // The frame is all the text around the list, and it must be valid too. Without a list, it is the only board.
    const whole = parseTyped(frame, 1 + splitter.linesLeftOut);
    if (splitter.hasList) return boards;
    return [recordOf(whole, format, 1 + linesBefore(frame, frame.indexOf("{")))];
  };
}

/** These are the other headings that people give to a column of positions. */
const POSITION = /^(fen|epd|positions)$/i;

/** Reads a sheet with a column for each field of the record, or a bare list if the record has a single field. */
function columnsReader({ rows }: SheetHead, fields: string[], { hasNotation }: BoardFormat): SheetReader {
  const nameOf = (cell: string) => (fields[0] === "position" && POSITION.test(cell) ? "position" : cell.toLowerCase());
  const header = rows.find(({ cells }) => fields.every((field) => cells.map(nameOf).includes(field)));
  const names = header?.cells.map(nameOf) ?? fields;
  return (more = []) =>
    more.flatMap(({ line, text, cells }) => {
      if (header && line <= header.line) return [];
      if (!header && hasNotation && cells.length > 1) return { line, record: { position: text.trim() } };
      if (!header && (fields.length > 1 || cells.length > 1)) {
        throw new InputError(
          `line ${rows[0].line}: no header row names the column ${fields.join(" and ")}; put a text with commas or semicolons in quotes`,
        );
      }
      return { line, record: Object.fromEntries(names.map((name, column) => [name, cells[column]])) };
    });
}

/**
 * Tells a file's layout from its `head`, and returns the reader for that layout. The reader has not read the head yet.
 */
export function recordReader(
  head: Block,
  isWhole: boolean,
  format: BoardFormat,
  fields: string[],
  given: BoardRecord,
): RecordReader {
  const named = format.isJsonValue ? fields : [...fields, ...Object.keys(format.traits)];
  const { text } = withoutComments(head);
  const hasMoreAfterObject = /^\s*\{.*\}[^\S\n]*\n\s*\S/.test(text);
  if (hasMoreAfterObject) return withFields(named, jsonLinesReader(format));
  if (/^\s*[[{]/.test(text)) return withFields(named, jsonReader(format));
  // A spreadsheet's quoted cell differs from a JSON string only in its escapes.
  const beginsWithString = /^\s*"([^"\\\n]|\\.)*"[^\S\n]*(\n|$)/.test(text) && !/^\s*"position"/i.test(text);
  if (format.isJsonValue && beginsWithString && text.includes("\\")) return jsonLinesReader(format);
  const delimiter = sniffDelimiter(sheetWithoutComments(head.text));
  const sheet = new SheetRows(delimiter, { holdsJson: format.isJsonValue, hasComments: true });
  let read: SheetReader | undefined;
  return (block) => {
    if (!block) sheet.end();
    const rows = block && sheet.read(block);
    if (!read && rows && rows.length > 0) {
      const first = { delimiter, rows, isWhole, given };
      read = format.sheetReader?.(first) ?? columnsReader(first, fields, format);
    }
    return read?.(rows) ?? [];
  };
}
