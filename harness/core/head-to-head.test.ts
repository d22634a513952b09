import { expect, test } from "vitest";
import { HeadToHead } from "./head-to-head.ts";

test("the order of the boards does not change what the test goes by", () => {
  const board = (worth, extremes) => ({ inPoints: 0, worth, extremes, forfeits: [0, 0, 0] });
  const finished = Array.from({ length: 30 }, (_, i) => board([60, 0, 0, 1], [-10 * i, 10 * i + 60]));
  const forfeit = board([-300, 1, 0, 1], [-300, 300]);
  const differencesOf = (boards) => {
    const match = new HeadToHead(false, { isMean: true });
    for (const lead of boards) match.add(lead);
    return match.differences;
  };
  expect(differencesOf([forfeit, ...finished])).toEqual(differencesOf([...finished, forfeit]));
  expect(differencesOf([forfeit, ...finished]).largest).toBe(300);
});
