import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { shortenAll } from "./shorten.ts";

const sweep = (depth: number) => `./bots/alphabeta.ts:depth=${depth},table=large,ordering=killers`;

test("names that differ only in the middle keep that part", () => {
  expect(shortenAll([sweep(3), sweep(4), "greedy"], 16)).toEqual(["./bo…:depth=3,t…", "./bo…:depth=4,t…", "greedy"]);
});

test("different names stay different and fit, and equal ones stay equal", () => {
  const part = fc.constantFrom("a", "b", "aaaaaaaaaaaa", "漢字漢字", "=1");
  const name = fc.array(part, { maxLength: 8 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.array(name, { maxLength: 30 }), fc.integer({ min: 8, max: 30 }), (names, width) => {
      const short = shortenAll(names, width);
      expect(short.map((text) => short.indexOf(text))).toEqual(names.map((text) => names.indexOf(text)));
      expect(short.filter((text) => stringWidth(text) > width)).toEqual([]);
    }),
    { numRuns: 300 },
  );
});
