import { expect, test, vi } from "vitest";
import { bisectText } from "../../present/terminal/bisect-text.ts";
import { FOR_TERMINAL } from "../../present/terminal/causes-text.ts";
import { compareSpeed } from "../bench/speed.ts";
import { bisect } from "./bisect.ts";

vi.mock("../../session/prepare-game.ts", () => ({ prepareFor: async () => {} }));
vi.mock("../../session/session.ts", () => ({ planOf: () => ({}) }));
vi.mock("../../session/make-plan.ts", () => ({ loadEach: async () => [{}] }));
vi.mock("../bench/subject-games.ts", () => ({ SubjectGames: { of: async () => ({}) } }));
vi.mock("../bench/speed.ts");

test.for([
  ["ok", /^No regression was found/],
  ["unclear", /^The timing was too noisy to rule out a slowdown/],
])("a timing of the two ends that is %s gives the bisection that verdict", async ([verdict, text]) => {
  vi.mocked(compareSpeed).mockResolvedValue({ verdict, warm: { value: 1.05 } });
  const commits = ["good", "bad"].map((hash) => ({ hash, subject: hash }));
  const result = await bisect({ set: {}, commits, limits: { check: "speed", threshold: 0.1 } });
  expect(result).toMatchObject({ verdict, commit: null, tried: [{ verdict }] });
  expect(bisectText(result, FOR_TERMINAL)).toMatch(text);
});

test("a confirmation that repeats a comparison adds no row to the table", () => {
  const row = { commit: "bad", against: "good", subject: "Prune more", verdict: "weaker", ratio: null, detail: "" };
  const result = { ...row, check: "strength", skipped_before: [], tried: [row, { ...row }] };
  const text = bisectText(result, FOR_TERMINAL);
  expect(text.match(/^bad +good +strength +weaker/gm)).toHaveLength(1);
  expect(text).toContain("confirmed against its parent");
});
