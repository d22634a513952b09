import { expect, test } from "vitest";
import { fitRatings } from "./fit-ratings.ts";

test.for([null, ""])("games whose board is %j are independent samples", (board) => {
  const games = Array.from({ length: 30 }, (_, i) => ({ first: "a", second: "b", score: (i % 3) / 2 }));
  const fitted = fitRatings(games.map((game) => ({ ...game, board })));
  expect(fitted).toEqual(fitRatings(games));
  expect(fitted.ratings[0].low).toBeLessThan(0);
});
