import { expect, test } from "vitest";
import { parseSettings } from "../../base/settings.ts";
import { refereeOptions } from "../../core/referee-options.ts";
import { readCase } from "./read-case.ts";
import { readResult } from "./read-result.ts";
import { DoubtfulOutput } from "./result.ts";

const settings = (texts = {}) => parseSettings(refereeOptions(2), texts);
const faulty = ({ faults }) => faults.map(Boolean);

test.for([
  ["3\n4\n", [3, 4]],
  ["\ufeffReferee 1.0\r\n3 4.5\r\nseed=9\r\n", [3, 4.5]],
  ["-3 -70", [-3, -70]],
  ['log\n{"ranks": [1, 0]}\nbye', [0, 1]],
  ['20 20\n{\n  "ranks": [\n    0,\n    0\n  ]\n}\n', [0.5, 0.5]],
  ['[{"ranks": [0, 1]}, {"ranks": ["0", "1"]}, {"ranks": [1, 0]}]', [2, 1]],
  ['[INFO] done\n[\n {"ranks": [0, 1]},\n {"ranks": [0, 0]}\n]', [1.5, 0.5]],
])("%j has the scores %j", ([printed, scores]) => {
  const result = readResult(printed, settings());
  expect([result.scores, faulty(result)]).toEqual([scores, [false, false]]);
});

test("1 and -1 are a win and a loss", () => {
  expect(readResult("1 -1", settings())).toMatchObject({ scores: [1, -1], faults: [undefined, undefined] });
});

test("only -1 and an error flag are faults, and they change no score", () => {
  const byScore = readResult("-1 -2", settings());
  const byFlag = readResult('{"ranks": [0, 1], "errors": ["1", "0"]}', settings());
  expect([byScore.scores, faulty(byScore), byFlag.scores, faulty(byFlag)]).toEqual([
    [-1, -2],
    [true, false],
    [1, 0],
    [true, false],
  ]);
});

test("more bare numbers than seats are in doubt until --result chooses", () => {
  const printed = "20 20\nreplay.hlt 7\n1 2 89\n2 1 90\n";
  expect(() => readResult(printed, settings())).toThrow(DoubtfulOutput);
  expect(readResult(printed, settings({ result: String.raw`^\d+ (\d+) \d+$` })).scores).toEqual([2, 1]);
  expect(() => readResult("1\n", settings())).toThrow(/neither 2 scores/);
});

test("ranks keep their order where the lowest score wins", () => {
  expect(readResult('{"ranks": [0, 1]}', settings({ best: "lowest" })).scores).toEqual([0, 1]);
});

test("numbers as text, attributes and a long seed are kept, and the rest is named", () => {
  const attributes = '[{"name": "depth", "player": 1, "turn": null, "value": "5"}, {"name": "map", "value": "big"}]';
  const printed = `{"ranks": [0, 1], "test_data": {"width": "18", "seed": 4611686018427388123}, "attributes": ${attributes}}`;
  expect(readResult(printed, settings()).data).toEqual({
    game: { width: 18 },
    seats: [{}, { depth: 5 }],
    seed: "4611686018427388123",
    unkept: ["map"],
  });
});

test.for([
  ["Score = 5\nScore = 7.5, in 2 s", "", {}, 7.5],
  ["", "[DATA] n = 3\nscore:1,234,567", {}, 1234567],
  ["Score = 0", "Score = 99", {}, 0],
  ["Score = 0", "", { best: "lowest" }, undefined],
  ["Score = -1", "", {}, undefined],
  ["Best score = 3", "", {}, undefined],
  ["cost 12", "", { result: "cost (.*)" }, 12],
])("a tester that prints %j and %j with %j gives %s", ([stdout, stderr, texts, score]) => {
  const { scores, faults } = readCase({ stdout, stderr, ms: 1 }, settings({ ...texts, players: "1" }));
  expect(faults[0] ? undefined : scores[0]).toBe(score);
});
