import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { DistinctCount, HASH_RANGE } from "./distinct.ts";

test.each([1, 5040, 8191, 30_000, 200_000])(
  "%i distinct values are counted exactly while few, and else within 4%%",
  (distinct) => {
    const random = seededRandom(distinct);
    const hashes = Array.from({ length: distinct }, () => Math.floor((random() + random() / 2 ** 32) * HASH_RANGE));
    const resumed = new DistinctCount().add(new DistinctCount().add(hashes).kept()).add(hashes);
    expect(resumed.kept().length).toBeLessThanOrEqual(8192);
    expect(Math.abs(resumed.count(2 * distinct) / distinct - 1)).toBeLessThanOrEqual(distinct < 8192 ? 0 : 0.04);
    expect(resumed.count(distinct)).toBe(distinct);
  },
);
