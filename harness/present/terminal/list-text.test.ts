import { expect, test } from "vitest";
import { catalogueText } from "./list-text.ts";

test("a description keeps a word that is longer than a line", () => {
  const address = `https://example.com/${"rules/".repeat(20)}`;
  const options = [{ name: "size", default: "3", describe: `See ${address} for more` }];
  const game = { name: "piles", players: 2, describe: "", strategies: [], options };
  expect(catalogueText({ games: [game], families: [] })).toContain(address);
});
