import { appendFileSync, cpSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT, test } from "../../e2e/sandbox.ts";
import { leagueResult } from "../results/league/league-result.ts";
import { resultsOf } from "../results/tournament-results.ts";
import { withWorkspace } from "../session/workspace.ts";
import { GameLog } from "./game-log.ts";
import { readRunOrLeague } from "./read-league.ts";

const read = (folder) => withWorkspace({}, ({ assets }) => readRunOrLeague(folder, assets));
const tablesOf = (stored) => (stored.kind === "league" ? leagueResult(stored) : resultsOf(stored, true).tables);

/** Copies a folder that a release wrote. */
function released(box, name) {
  cpSync(join(ROOT, "e2e/fixtures", name), box.path("old"), { recursive: true });
  return box.path("old");
}

const RELEASED = [
  "format-1/tickets",
  "format-1/mastermind",
  "format-2/tickets",
  "format-2/mastermind",
  "league-1",
  "tuning-1/check",
];

test.for(RELEASED)("%s is counted again to the figures that its release wrote", async (name, { box }) => {
  const stored = await read(released(box, name));
  const { leaderboard } = tablesOf(stored);
  const counts = ({ strategy, games, wins, draws, losses, forfeits, mean_regret }) =>
    [strategy, games, wins, draws, losses, forfeits, mean_regret].join();
  const written = box.csv("old/leaderboard.csv", { delimiter: stored.plan.csv.delimiter });
  expect(leaderboard.map(counts).sort()).toEqual(written.map(counts).sort());
});

test.for(RELEASED)("%s gives the same tables once it has a checkpoint of today's format", async (name, { box }) => {
  const folder = released(box, name);
  const before = await read(folder);
  await new GameLog(before).close();
  expect(JSON.parse(box.read("old/checkpoint.json")).format_version).toBe(3);
  expect(tablesOf(await read(folder))).toEqual(tablesOf(before));
});

test("rows after the last checkpoint do not count, and are cut off when play goes on", async ({ box }) => {
  const folder = released(box, "format-2/tickets");
  const games = box.read("old/games.csv");
  const before = tablesOf(await read(folder));
  box.write("old/run.json", box.read("old/run.json").replace(/"status": "\w+"/, '"status": "running"'));
  appendFileSync(box.path("old/games.csv"), "999,half a ro");
  const stored = await read(folder);
  expect(tablesOf(stored)).toEqual(before);
  await new GameLog(stored).close();
  expect(box.read("old/games.csv")).toBe(games);
});

test("a file that is shorter than its checkpoint says is refused by name", async ({ box }) => {
  const folder = released(box, "format-2/tickets");
  truncateSync(box.path("old/games.csv"), 100);
  await expect(read(folder)).rejects.toThrow(/games\.csv/);
});

test("another run's checkpoint, and one from a newer turneu, are refused", async ({ box }) => {
  const folder = released(box, "format-2/tickets");
  box.write("old/run.json", box.read("old/run.json").replace(/"status": "\w+"/, '"status": "interrupted"'));
  const checkpoint = JSON.parse(box.read("old/checkpoint.json"));
  box.write("old/checkpoint.json", JSON.stringify({ ...checkpoint, id: crypto.randomUUID() }));
  await expect(read(folder)).rejects.toThrow(/checkpoint\.json.*run\.json/);
  box.write("old/checkpoint.json", JSON.stringify({ ...checkpoint, format_version: 99 }));
  await expect(read(folder)).rejects.toThrow(/newer/);
});
