import fc from "fast-check";
import { expect, test } from "vitest";
import { CodeSpace } from "./space.ts";
import { plainWord, readClue } from "./spelling.ts";
import { Symmetry } from "./symmetry.ts";
import { fastWeigher, plainWeigher } from "./weigh.ts";

const space = (length, symbols, repeats, leadingZero = true) =>
  new CodeSpace({ length, symbols, repeats, leadingZero });

const wordle = (words, guesses) =>
  new CodeSpace({
    length: words[0].length,
    symbols: "abcdefghijklmnopqrstuvwxyz",
    repeats: true,
    leadingZero: true,
    words,
    guesses,
    coloured: true,
  });
/** Every word of three letters is there, so that letters repeat in all ways. */
const allWords = (length) => {
  const codes = space(length, "abc", true);
  return Array.from(codes.secrets(), (code) => codes.text(code));
};

test.each([
  ["erase", "speed", "Y-YY-"],
  ["abide", "speed", "--Y-Y"],
  ["crepe", "speed", "-YGY-"],
  ["those", "geese", "---GG"],
  ["robot", "floor", "--YGY"],
  ["level", "level", "GGGGG"],
])("the secret %s gives %s the colours %s", (secret, guess, colours) => {
  const codes = wordle([...new Set([secret, guess])].sort());
  const clue = codes.clue(codes.find(guess), codes.find(secret));
  const asBulls = new CodeSpace({ ...codes.setup, coloured: false }).clue(codes.find(guess), codes.find(secret));
  expect(clue).toEqual({ ...asBulls, colours });
  expect(codes.scoring.answerOf(clue)).toBe(codes.score(codes.find(guess), codes.find(secret)));
});

test.each(["GY--G", "g y . _ G", "21002", "gybxg", "🟩🟨⬛⬜\ufe0f🟩"])("a person may type colours as %s", (line) => {
  expect(readClue(wordle(["crane"]), "crane", line)).toEqual({ guess: "crane", bulls: 2, cows: 1, colours: "GY--G" });
});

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
  for (const codes of [
    space(4, "123456", true),
    space(3, "0123456789", false),
    space(9, "12", true),
    wordle(allWords(5)),
    wordle(allWords(4)),
  ]) {
    const weighers = [fastWeigher(codes), plainWeigher(codes)];
    const some = fc
      .uniqueArray(fc.nat(codes.size - 1), { minLength: 1, maxLength: Math.min(300, codes.size), size: "max" })
      .map((list) => Int32Array.from(list));
    fc.assert(
      fc.property(
        fc.option(some, { nil: undefined, freq: 2 }),
        some,
        fc.constantFrom("largest", (size) => size * size),
        (guesses, candidates, criterion) => {
          const [fast, plain] = weighers.map(({ weigh }) => {
            const all = [];
            weigh(guesses, candidates, criterion, (costs) => void all.push(...costs));
            return all;
          });
          expect(fast).toHaveLength(guesses?.length ?? codes.size);
          expect(fast).toEqual(plain);
          expect([...weighers[0].answersOf(candidates[0])]).toEqual([...weighers[1].answersOf(candidates[0])]);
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

test("a word has one spelling", () => {
  expect(["ŞTIINŢĂ", "s\u0326tiint\u0327a\u0306", "Ёлка", "е\u0308лка", "и\u0306од"].map(plainWord)).toEqual([
    "știință",
    "știință",
    "елка",
    "елка",
    "йод",
  ]);
});
