import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { test } from "./sandbox.ts";

test("a benchmark's report charts its commits, and lists the steps as text", async ({ box }) => {
  const bench = JSON.parse(readFileSync(new URL("fixtures/format-1/baseline/bench.json", import.meta.url), "utf8"));
  const changes = [
    {},
    { time_step: "slower", step_ratio: 1.25, subject: "<img src> Sort twice" },
    { subject: "Tidy up" },
    { regret_step: "better", mean_regret: 3 },
  ];
  bench.results = changes.map((change, i) => ({ ...bench.results[0], commit: String(i).repeat(40), ...change }));
  box.write("b/bench.json", JSON.stringify(bench));
  expect((await box.inProcess("report b")).code).toBe(0);
  const page = box.read("b/report.html");
  expect(page).toMatch(/Time by commit.*step_worse.*Regret by commit.*step_better/s);
  expect(page).toMatch(/1111111<\/code> <strong>&#60;img src&#62; Sort twice.*?slower, at 1\.25×/);
  expect(page.match(/<li><code>/g)).toHaveLength(2);
  expect(page).toMatch(/<title>1111111 &lt;img src&gt; Sort twice: [\d.,]+ [µm]?s/);
  expect(page).toMatch(/<title>3333333 [^<]*: regret 3<\/title>/);
});

test.for(["wins", "regret", "relative"])("a league by %s marks only the real steps", async (rankBy, { box }) => {
  const game = rankBy === "relative" ? "mastermind" : "tickets";
  const [weak, strong] = rankBy === "relative" ? ["consistent", "minimax"] : ["random", "optimal"];
  await box.json(`league add l a=${weak} b=${strong} c=${strong} d=${weak} --rank-by ${rankBy} --game ${game}`);
  await box.json("league play l --games 600");
  const { leaderboard } = await box.json("league show l");
  const [a, b, c, d] = leaderboard.toSorted((one, other) => one.strategy.localeCompare(other.strategy));
  expect([a.gain, a.step, b.step, c.step, d.step]).toEqual([null, null, "better", null, "worse"]);
  const rating = (row) => (rankBy === "wins" ? row.elo : row.rating);
  expect(b.gain / Math.abs(rating(b) - rating(a))).toBeCloseTo(1, 2);
  expect(b.gain_low).toBeLessThan(b.gain);
  await box.inProcess("report l");
  expect(box.read("l/report.html")).toMatch(
    /Rating by version.*step_better.*step_worse.*<strong>d<\/strong> is worse/s,
  );
  const [history] = /aria-label="Rating by version".*?<\/figure>/s.exec(box.read("l/report.html"));
  expect(history).toMatch(/<title>d: [a-zA-Z ]+ -?[\d.,]+ \(\S+ to \S+\)<\/title>/);
  expect(box.read("l/report.html")).not.toMatch(/<th [^>]*title=""/);
});
