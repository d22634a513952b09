import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "./parse-json.ts";

test.each([
  ['{\n"a": 1,\n"b": oops\n}', /^line 3: this is not valid JSON/],
  ['{\n"a": 1\n"b": 2\n}', /^line 3: .*a comma/],
  ['{\n"a": 1,\n}', /^line 3: .*a name/],
  ["[\n1,\n2,\n]", /^line 4: .*a value/],
  ['{\n\n"a": "open\n}', /^line 3/],
  ["[\n[1]\n\n\n", /^line 2: .*a comma or \]/],
  ["{}\n\n{}", /^line 3: .*nothing more/],
])("%j is refused by its line", (text, message) => {
  expect(() => parseJson(text)).toThrow(message);
});

test("a stray mark on any line is found there", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.nat(), (value, where) => {
      const lines = JSON.stringify(value, null, 1).split("\n");
      const index = where % lines.length;
      expect(() => parseJson(lines.with(index, `?${lines[index]}`).join("\n"))).toThrow(`line ${index + 1}:`);
    }),
  );
});
