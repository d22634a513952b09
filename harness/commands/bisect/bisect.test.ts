import { expect, test, vi } from "vitest";
import { bisectText } from "../../present/terminal/bisect-text.ts";
import { FOR_TERMINAL } from "../../present/terminal/causes-text.ts";
import { compareSpeed } from "../bench/speed.ts";
import { SubjectFailed } from "../bench/stopwatch.ts";
import { compareStrength } from "../bench/strength.ts";
import { bisect } from "./bisect.ts";

vi.mock("../../session/prepare-game.ts", () => ({ prepareFor: async () => {} }));
vi.mock("../../session/session.ts", () => ({ planOf: () => ({}) }));
vi.mock("../../session/make-plan.ts", () => ({ loadEach: async (_session, [spec]) => [{ ...spec }] }));
vi.mock("../../core/open-game.ts", () => ({ numberBoards: () => ({}) }));
vi.mock("../bench/subject-games.ts", () => ({ SubjectGames: { of: async (subject) => ({ subject }) } }));
vi.mock("../bench/causes.ts", () => ({ causesOf: async () => ({}) }));
vi.mock("../bench/speed.ts");
vi.mock("../bench/strength.ts");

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

/** Bisects the commits c0 to c6. Each bot knows the place of its commit. */
function bisectSeven(check) {
  const commits = Array.from({ length: 7 }, (_, place) => ({ hash: `c${place}`, subject: "", spec: { place } }));
  return bisect({ set: { session: { seed: 1, game: {} } }, commits, limits: { check, threshold: 0.1 } });
}

/** The bot is weaker from `culprit` on. A match stays open if `isOpen` says so of the two places. */
function weakerFrom(culprit, isOpen) {
  vi.mocked(compareStrength).mockImplementation(async ({ now, old }) => {
    if (isOpen(now.place, old.place)) return { verdict: "failed", detail: "its strength was still open" };
    return { verdict: now.place >= culprit && old.place < culprit ? "weaker" : "ok", detail: "" };
  });
}

test.for([
  [1, { commit: "c1", skipped_before: [] }],
  [3, { commit: "c4", skipped_before: ["c3"] }],
  [4, { commit: "c4", skipped_before: ["c3"] }],
  [5, { commit: "c5", skipped_before: [] }],
])("a commit whose match stays open is skipped, with the culprit at %i", async ([culprit, expected]) => {
  weakerFrom(culprit, (place) => place === 3);
  const result = await bisectSeven("strength");
  expect(result).toMatchObject({ verdict: "weaker", ...expected });
  expect(result.tried.filter(({ commit }) => commit === "c3")).toMatchObject([{ verdict: "unclear", against: "c0" }]);
});

test("if every match between the ends stays open, the answer is the whole range", async () => {
  weakerFrom(2, (place) => place < 6);
  expect(await bisectSeven("strength")).toMatchObject({ commit: "c6", skipped_before: ["c1", "c2", "c3", "c4", "c5"] });
});

test("a confirmation that stays open names no commit", async () => {
  weakerFrom(4, (_place, than) => than > 0);
  expect(await bisectSeven("strength")).toMatchObject({ verdict: "unclear", commit: null, check: "strength" });
});

test("an open match between the two ends is an error", async () => {
  weakerFrom(4, () => true);
  await expect(bisectSeven("strength")).rejects.toThrow("the bot at c6 could not be judged");
});

test("a commit that fails while it is timed is skipped", async () => {
  vi.mocked(compareSpeed).mockImplementation(async (now, { played }) => {
    if (now.subject.place === 3) {
      now.problem = "crash while being timed";
      throw new SubjectFailed();
    }
    const isSlower = now.subject.place >= 4 && played.subject.place < 4;
    return { verdict: isSlower ? "slower" : "ok", warm: { value: isSlower ? 2 : 1 } };
  });
  expect(await bisectSeven("speed")).toMatchObject({ verdict: "slower", commit: "c4", skipped_before: ["c3"] });
});
