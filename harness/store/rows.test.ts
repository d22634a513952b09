import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { madeUpGame } from "../../scripts/benchmark/made-up-game.ts";
import { TextBuffer } from "../base/text-buffer.ts";
import { GameRecord, NOBODY } from "../core/game-record.ts";
import { MAX_MOVES_BYTES, MoveLog, splitMoves } from "../core/move-log.ts";
import { encodeRows } from "./csv.ts";
import { splitRows } from "./csv-reader.ts";
import { RowWriter } from "./row-writer.ts";

const text = fc.string({ unit: fc.constantFrom(..."[{ab1 ,;|\t\"\n\r=+-@'>.é日😀"), minLength: 1 });
const word = fc.oneof(
  fc.constantFrom("L1", "R10", "1>3"),
  text.map((some) => some.replace(/\s/g, "_")),
);
const figure = fc.oneof(
  fc.integer({ min: -4e6, max: 4e6 }),
  fc.integer(),
  fc.maxSafeInteger(),
  fc.integer().map((n) => n / 64),
);
const delimiter = fc.constantFrom(",", ";", "\t", "|");
const textBuffer = () => new TextBuffer(new ArrayBuffer(20_000), 0, 20_000);

test("the fast rows are byte for byte those of csv-stringify", () => {
  const parts = {
    labels: fc.tuple(text, text),
    moves: fc.array(word),
    list: fc.array(figure),
    note: text,
    figures: fc.tuple(figure, figure, figure, figure),
    tenths: fc.nat(2e9),
    forfeiter: fc.constantFrom(NOBODY, 0, 1),
    delimiter,
  };
  fc.assert(
    fc.property(fc.record(parts), ({ labels, moves, list, note, figures, tenths, forfeiter, delimiter }) => {
      const game = {
        ...madeUpGame(2, { hasSolver: true, hasTimes: true }),
        kind: "rules",
        boards: { start() {}, traits: { n: { of: () => list.length } }, record: () => ({ list, note }) },
      };
      const writer = new RowWriter({ entrants: labels.map((label) => ({ label })), csv: { delimiter } }, game);
      const out = { games: textBuffer(), boards: textBuffer() };
      const record = Object.assign(new GameRecord(2), {
        number: 345,
        boardNumber: 12,
        perfectPlay: { value: () => figures[0] },
      });
      Object.assign(record.seats[0], { entrant: 0, score: figures[0], regret: figures[2], ms: tenths / 1e4 });
      Object.assign(record.seats[1], { entrant: 1, score: figures[1], regret: figures[3], ms: Number.NaN });
      for (const move of moves) record.moves.add(move);
      const reason = forfeiter === NOBODY ? "finished" : "crash";
      if (forfeiter !== NOBODY) record.forfeit(forfeiter, { reason });
      writer.into(out, { gameRows: true, boardRows: true }).addGame(record);
      writer.addAnyGame(record);
      writer.beginBoard(record);

      const [a, b, c, d] = forfeiter === NOBODY ? figures : [];
      const winner =
        forfeiter === NOBODY ? ["second", "draw", "first"][1 + Math.sign(a - b)] : ["second", "first"][forfeiter];
      const plain = (row) => stringify([row], { delimiter, escape_formulas: true, quoted_match: /[\r\n]/ });
      expect(out.games.text()).toBe(
        plain([345, 12, list.length, ...labels, a, b, winner, reason, c, d, tenths / 10, null, moves.join(" ")]).repeat(
          2,
        ),
      );
      // A negative seed is text, but no formula.
      const field = /^-[1-9]\d*$/.test(note) ? Number(note) : note;
      expect(out.boards.text()).toBe(plain([12, JSON.stringify(list), field, figures[0]]));
    }),
    { numRuns: 1000 },
  );
});

test("the fast reader reads what csv-parse reads, however the text is cut up", () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(text, figure, fc.constant(null), text, fc.option(text))),
      delimiter,
      fc.integer({ min: 1, max: 40 }),
      (rows, delimiter, size) => {
        const csv = encodeRows(rows, { delimiter });
        const chunks = csv.match(new RegExp(`.{1,${size}}`, "gs")) ?? [];
        expect([...splitRows(chunks, delimiter)]).toEqual(parse(csv, { delimiter, record_delimiter: "\n" }));
      },
    ),
    { numRuns: 300 },
  );
});

test("a long game's moves are cut off at a whole move, and say so", () => {
  const log = Object.assign(new MoveLog(), { keepsAll: true });
  for (let i = 0; i < 1000; i++) log.add("слово");
  expect(log.rest.text()).toBe(Array(628).fill("слово").join(" "));
  expect(log.column.length).toBeLessThanOrEqual(MAX_MOVES_BYTES);
  expect(splitMoves(log.column.text())).toEqual({ moves: Array(372).fill("слово"), complete: false });
  expect(log.list()).toEqual(Array(1000).fill("слово"));
});
