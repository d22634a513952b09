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
