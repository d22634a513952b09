import { expect, test } from "vitest";
import { meanTestState } from "./sequential.ts";

/** The hypothesis that the test accepts when every difference is zero. */
function acceptedWhenLevel(bounds) {
  for (let count = 1; ; count++) {
    const seen = { count, sum: 0, squares: 0, largest: 0 };
    const { accepted } = meanTestState(seen, { ...bounds, alpha: 0.05, beta: 0.05 });
    if (accepted) return accepted;
  }
}

test("bots that are always level are neither stronger nor weaker", () => {
  expect(acceptedWhenLevel({ elo0: 0, elo1: 10 })).toBe("elo0");
  expect(acceptedWhenLevel({ elo0: -10, elo1: 0 })).toBe("elo1");
});
