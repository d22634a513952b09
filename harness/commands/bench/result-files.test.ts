import { expect, test } from "vitest";
import { emptyRow } from "../../store/bench-file.ts";
import { resultFiles } from "./result-files.ts";

test("a varied option is written as a number, and is empty for an entrant that was not measured", () => {
  const results = [
    { ...emptyRow("bot"), case: "0.5" },
    { ...emptyRow("gone"), verdict: "missing" },
  ];
  const files = resultFiles({ varied: "density", results }, { delimiter: ";", bom: false, decimal: "," });
  const [header, ...rows] = files["bench.csv"]
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(";"));
  expect(rows.map((cells) => cells[header.indexOf("density")])).toEqual(["0,5", ""]);
});
