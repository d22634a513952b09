import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cacheBytes, SharedCache } from "../shared-cache.ts";
import { Bounds, boundIn, guessIn } from "./bounds.ts";
import { Optimum } from "./optimum.ts";
import { perfectBreaking } from "./regret.ts";
import { CodeSpace } from "./space.ts";
import { Symmetry } from "./symmetry.ts";

const codes = (length, symbols, repeats, leadingZero = true) =>
  new CodeSpace({ length, symbols, repeats, leadingZero });

function words(length, coloured, isSecret) {
  const all = codes(length, "abcd", true);
  const guesses = Array.from(all.secrets(), (code) => all.text(code)).filter((_, i) => i % 3 > 0);
  return new CodeSpace({ ...all.setup, words: guesses.filter(isSecret), guesses, coloured });
}

/** The totals of a search without shortcuts. */
function plainSearch(space) {
  const known = new Map();
  const totalWith = (guess, candidates) =>
    [...space.split(candidates, guess).values()].reduce(
      (sum, group) => sum + (group.length < candidates.length ? total(group) : Infinity),
      candidates.length,
    );
  function total(candidates) {
    const key = candidates.join();
    if (!known.has(key))
      known.set(key, Math.min(...Array.from({ length: space.size }, (_, guess) => totalWith(guess, candidates))));
    return known.get(key);
  }
  return { total, totalWith };
}

function totalOfTree(space, optimum, candidates = space.secrets(), symmetry = Symmetry.atStart(space)) {
  const guess = optimum.bestGuess(candidates, symmetry);
  return [...space.split(candidates, guess).values()].reduce(
    (sum, group) => sum + totalOfTree(space, optimum, Int32Array.from(group), symmetry.after(guess)),
    candidates.length,
  );
}

describe.each([
  ["3 of 3 colours", codes(3, "123", true)],
  ["2 of 6 colours", codes(2, "123456", true)],
  ["1 of 5 colours", codes(1, "12345", true)],
  ["2 of 5 digits", codes(2, "01234", false, false)],
  ["3 of 4 digits", codes(3, "0123", false, false)],
  ["3 of 5 digits with a zero", codes(3, "01234", false)],
  ["words with more guesses", words(3, false, (_, i) => i % 2 === 0)],
  ["Wordle with more guesses", words(3, true, (_, i) => i % 5 > 0)],
])("%s", (_name, space) => {
  const plain = plainSearch(space);

  test.each([true, false])("the optimum is that of a search without shortcuts (kernel: %s)", (useKernel) => {
    const optimum = new Optimum(space, new SharedCache(), new Bounds(space, useKernel));
    expect(totalOfTree(space, optimum)).toBe(plain.total(space.secrets()));
  });

  test("so are the value and the regret after any guesses", () => {
    const perfect = perfectBreaking(space)();
    const secrets = fc.constantFrom(...space.secrets());
    fc.assert(
      fc.property(secrets, fc.array(fc.nat(space.size - 1), { minLength: 3, maxLength: 3 }), (secret, guesses) => {
        const history = [];
        let candidates = space.secrets();
        for (const guess of guesses) {
          const [best, { length }] = [plain.total(candidates), candidates];
          const total = Math.min(plain.totalWith(guess, candidates), length + best);
          expect(perfect.value({ history })).toBe(history.length + best / length);
          expect(perfect.regret({ history }, guess)).toBe((total - best) / length);
          expect(perfect.regret({ history }, perfect.best({ history }))).toBe(0);
          if (guess === secret) break;
          history.push(space.clue(guess, secret));
          candidates = space.fitting(candidates, history.at(-1));
        }
      }),
      { numRuns: 25 },
    );
  });
});

test.each([
  ["few answers", codes(4, "123456", true)],
  ["more answers", codes(5, "1234", true)],
  ["colours", words(5, true, () => true)],
])("with %s, no bound of the kernel is above its twin's, and those of few candidates are the same", (_name, space) => {
  const bounds = new Bounds(space);
  const sets = fc
    .nat(500)
    .chain((most) => fc.shuffledSubarray([...space.secrets()], { minLength: 1 + most, maxLength: 1 + most }));
  fc.assert(
    fc.property(
      fc.oneof(
        sets,
        sets.map((set) => set.slice(0, 9)),
      ),
      (set) => {
        const candidates = { list: Int32Array.from([0, ...set]), from: 1, to: set.length + 1 };
        const ranks = [...bounds.below(Infinity, candidates)];
        const gaps = ranks.map((rank) => bounds.of(guessIn(rank), candidates) - boundIn(rank));
        expect([ranks.length, bounds.least(candidates)]).toEqual([space.size, boundIn(ranks[0])]);
        expect(Math.min(...gaps)).toBe(0);
        if (set.length <= 9) expect(Math.max(...gaps)).toBe(0);
      },
    ),
    { numRuns: 20 },
  );
});

test("a cache that forgets nearly everything changes no total", () => {
  const space = codes(3, "1234567", true);
  const total = (cache) => totalOfTree(space, new Optimum(space, cache));
  expect(total(new SharedCache(new ArrayBuffer(cacheBytes(4))))).toBe(total(new SharedCache()));
});

test("a second search in the same cache has nothing left to do, and one in another cache has", () => {
  const [space, memory] = [codes(4, "123456", true), new SharedArrayBuffer(cacheBytes())];
  const positions = ["one", "one", "other"].map((name) => {
    const optimum = new Optimum(space, new SharedCache(memory, name));
    let count = 0;
    optimum.onPosition = () => count++;
    expect(optimum.total(space.secrets(), Symmetry.atStart(space))).toBe(5625);
    return count;
  });
  expect(positions.map(Boolean)).toEqual([true, false, true]);
});
