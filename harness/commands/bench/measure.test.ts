import { expect, test, vi } from "vitest";
import { measureTogether } from "./measure.ts";

// Every version is equally fast, but the referee's clock adds time of its own.
vi.mock("./stopwatch.ts", async (importOriginal) => ({
  ...(await importOriginal()),
  openStopwatch: (_played, method) => ({
    time: async () => [[method === "alone" ? 1 : 2]],
    close: async () => {},
  }),
}));

test("a version that needs the referee's clock is no step in a history", async () => {
  const versions = [true, false].map((canTimeAlone) => ({
    subject: { label: "bot" },
    set: { boards: [{}] },
    games: [{}],
    firstPass: [1],
    losses: [[0]],
    savedOnRepeatMs: 0,
    canTimeAlone,
  }));
  const [, { row }] = await measureTogether(versions, { limitMs: 1, isHistory: true, tell: () => {} });
  expect(row).toMatchObject({ step_ratio: 1, time_step: null });
});
