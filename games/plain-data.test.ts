import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { copyOf, copyOfView, isSame } from "./plain-data.ts";

const objectsIn = (value) =>
  typeof value === "object" && value !== null
    ? [
        value,
        ...(value instanceof Map || value instanceof Set ? [...value.values()] : Object.values(value)).flatMap(
          objectsIn,
        ),
      ]
    : [];

test("a list keeps its named fields", async () => {
  // Lists are searched for them only at first.
  vi.resetModules();
  const { copyOf } = await import("./plain-data.ts");
  const list = Object.assign([1], { size: [5] });
  expect([copyOf(list).size, copyOf(list).size === list.size]).toEqual([[5], false]);
});

test("a copy is what structuredClone gives, and shares no object with its original", () => {
  fc.assert(
    fc.property(fc.anything({ withMap: true, withSet: true, withDate: true, withTypedArray: true }), (value) => {
      const copy = copyOf(value);
      expect(copy).toEqual(structuredClone(value));
      const originals = new Set(objectsIn(value));
      expect(objectsIn(copy).filter((object) => originals.has(object))).toEqual([]);
    }),
    { numRuns: 500 },
  );
});

test("a view is copied like any other value", () => {
  // The quick way is taken only once lists are no longer searched for named fields.
  for (let i = 0; i < 5000; i++) copyOf([]);
  expect(copyOfView(Object.create({ width: 7 })).width).toBe(7);
  const shared = [1, 2];
  const field = fc.oneof(fc.integer(), fc.array(fc.string()), fc.constant(shared), fc.anything({ withSet: true }));
  const sharing = (value) => objectsIn(value).map((object, _, all) => all.indexOf(object));
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom("a", "b", "c"), field), (view) => {
      const copy = copyOfView(view);
      expect([copy, sharing(copy)]).toEqual([copyOf(view), sharing(view)]);
      expect(objectsIn(copy).filter((object) => objectsIn(view).includes(object))).toEqual([]);
    }),
    { numRuns: 1000 },
  );
});

test("shared parts stay shared, however many there are, and an instance keeps its class", () => {
  class Hand {
    cards = [1];
  }
  const hands = Array.from({ length: 100 }, () => new Hand());
  const state = { hands, first: hands[0], last: hands[99] };
  state.self = state;
  const copy = copyOf(state);
  expect([copy.first === copy.hands[0], copy.last === copy.hands[99], copy.self === copy]).toEqual([true, true, true]);
  expect([copy.last instanceof Hand, copy.last.cards === hands[99].cards]).toEqual([true, false]);
  expect(() => copyOf({ play() {} })).toThrow("a function cannot be copied");
});

test("two JSON values are the same when isDeepStrictEqual says so", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(0, 1, "1", null),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("a", "b"), tie("value"), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(value, value, (one, other) => {
      expect([isSame(one, other), isSame(one, structuredClone(one))]).toEqual([isDeepStrictEqual(one, other), true]);
    }),
    { numRuns: 3000 },
  );
});
