import fc from "fast-check";
import { expect, test } from "vitest";
import { Optimum } from "./optimum.ts";
import { CodeSpace } from "./space.ts";
import { plainWord } from "./spelling.ts";
import { Symmetry } from "./symmetry.ts";
import { fastWeigher, plainWeigher } from "./weigh.ts";

const space = (length, symbols, repeats, leadingZero = true) =>
  new CodeSpace({ length, symbols, repeats, leadingZero });

test.each([
  [false, "5123", "1234", 0, 3],
  [false, "3219", "2310", 1, 2],
  [true, "1122", "1211", 1, 2],
  [true, "1111", "1222", 1, 0],
])("repeats %s: secret %s and guess %s give %i bulls and %i cows", (repeats, secret, guess, bulls, cows) => {
  const codes = space(4, "0123456789", repeats);
  expect(codes.clue(codes.find(guess), codes.find(secret))).toEqual({ guess, bulls, cows });
});

test("without a leading zero there are 4536 secrets among 5040 guesses", () => {
  const codes = space(4, "0123456789", false, false);
  expect([codes.size, codes.secrets().length, codes.text(codes.secrets()[0])]).toEqual([5040, 4536, "1023"]);
});

test("the SIMD weigher and its twin give the same costs", () => {
  for (const codes of [space(4, "123456", true), space(3, "0123456789", false), space(9, "12", true)]) {
    const weighers = [fastWeigher(codes), plainWeigher(codes)];
    const some = fc
      .uniqueArray(fc.nat(codes.size - 1), { minLength: 1, maxLength: 300, size: "max" })
      .map((list) => Int32Array.from(list));
    fc.assert(
      fc.property(
        fc.option(some, { nil: undefined, freq: 2 }),
        some,
        fc.constantFrom("largest", (size) => size * size),
        (guesses, candidates, criterion) => {
          const [fast, plain] = weighers.map((weigh) => {
            const all = [];
            weigh(guesses, candidates, criterion, (costs) => void all.push(...costs));
            return all;
          });
          expect(fast).toHaveLength(guesses?.length ?? codes.size);
          expect(fast).toEqual(plain);
        },
      ),
      { numRuns: 12 },
    );
  }
});

test("symmetry leaves Mastermind its five kinds of opening", () => {
  const codes = space(4, "123456", true);
  expect([...Symmetry.atStart(codes).distinctGuesses()].map((code) => codes.text(code))).toEqual([
    "1111",
    "1112",
    "1122",
    "1123",
    "1234",
  ]);
});

test.each([
  [3, "123", true, true],
  [2, "12345", true, true],
  [2, "01234", false, false],
  [3, "0123", false, false],
])("the optimum for %i places of %s is that of a search without shortcuts", (...shape) => {
  const codes = space(...shape);
  const groups = (candidates, guess) =>
    [...codes.split(candidates, guess)].filter(([answer]) => answer !== codes.solved).map(([, group]) => group);
  const known = new Map();
  function plain(candidates) {
    const key = candidates.join();
    const total = (guess) =>
      groups(candidates, guess).reduce(
        (sum, group) => sum + (group.length < candidates.length ? plain(group) : Infinity),
        candidates.length,
      );
    if (!known.has(key)) known.set(key, Math.min(...Array.from({ length: codes.size }, (_, guess) => total(guess))));
    return known.get(key);
  }
  const optimum = new Optimum(codes);
  function pruned(candidates, symmetry) {
    const guess = optimum.bestGuess(candidates, symmetry);
    return groups(candidates, guess).reduce(
      (sum, group) => sum + pruned(group, symmetry.after(guess)),
      candidates.length,
    );
  }
  expect(pruned(codes.secrets(), Symmetry.atStart(codes))).toBe(plain(codes.secrets()));
});

test("a word has one spelling", () => {
  expect(["ŞTIINŢĂ", "s\u0326tiint\u0327a\u0306", "Ёлка", "е\u0308лка", "и\u0306од"].map(plainWord)).toEqual([
    "știință",
    "știință",
    "елка",
    "елка",
    "йод",
  ]);
});
