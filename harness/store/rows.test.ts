import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ITEM, NOBODY } from "../core/batch.ts";
import { appendMove, splitMoves } from "../core/move-log.ts";
import { BatchBuffer, MAX_MOVES_BYTES } from "../execution/batch-buffer.ts";
import { encodeRows } from "./csv.ts";
import { splitRows } from "./csv-reader.ts";
import { RowWriter } from "./row-writer.ts";

const text = fc.string({ unit: fc.constantFrom(..."ab1 ,;|\t\"\n\r=+-@'>.é日😀"), minLength: 1 });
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
const sheet = new BatchBuffer({ entrants: 2, bands: 0, scores: 0 }, 1);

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
      const game = { solve() {}, boards: { traits: { n: { of: () => list.length } }, record: () => ({ list, note }) } };
      const writer = new RowWriter({ entrants: labels.map((label) => ({ label })), csv: { delimiter } }, game);
      sheet.clear().items.set([...figures, tenths / 1e4, Number.NaN, forfeiter], ITEM.score);
      for (const move of moves) appendMove(sheet.moves, move);
      writer.beginBoard(12, {});
      const reason = forfeiter === NOBODY ? "finished" : "crash";
      writer.writeGame(sheet, 345, [{ entrant: 0 }, { entrant: 1 }], 0, reason);
      writer.writeBoard(sheet.boards, figures[0]);

      const [a, b, c, d] = forfeiter === NOBODY ? figures : [];
      const winner =
        forfeiter === NOBODY ? ["second", "draw", "first"][1 + Math.sign(a - b)] : ["second", "first"][forfeiter];
      const plain = (row) => stringify([row], { delimiter, escape_formulas: true, quoted_match: /[\r\n]/ });
      expect(sheet.games.text()).toBe(
        plain([345, 12, list.length, ...labels, a, b, winner, reason, c, d, tenths / 10, null, moves.join(" ")]),
      );
      expect(sheet.boards.text()).toBe(plain([12, JSON.stringify(list), note, figures[0]]));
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
        const csv = encodeRows(rows, delimiter);
        const chunks = csv.match(new RegExp(`.{1,${size}}`, "gs")) ?? [];
        expect([...splitRows(chunks, delimiter)]).toEqual(parse(csv, { delimiter, record_delimiter: "\n" }));
      },
    ),
    { numRuns: 300 },
  );
});

test("a long game's moves are cut off at a whole move, and say so", () => {
  const { moves: tape } = sheet.clear();
  let count = 0;
  while (appendMove(tape, "слово")) count++;
  expect(tape.length).toBeLessThanOrEqual(MAX_MOVES_BYTES);
  expect(splitMoves(tape.text())).toEqual({ moves: Array(count).fill("слово"), complete: false });
});
