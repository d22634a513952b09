// Exports of any table, as Parquet or CSV, from one folder or several.
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { expect } from "vitest";
import { test } from "./sandbox.ts";

async function parquet(box, command) {
  const { code, stderr } = await box.inProcess(`export ${command} --format parquet --out x.parquet --force`);
  expect(code, stderr).toBe(0);
  const file = await asyncBufferFromFile(box.path("x.parquet"));
  const { key_value_metadata: pairs } = await parquetMetadataAsync(file);
  return {
    rows: await parquetReadObjects({ file }),
    metadata: Object.fromEntries(pairs.map(({ key, value }) => [key, JSON.parse(value)])),
  };
}

const asText = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([name, value]) => [
      name,
      Array.isArray(value) ? JSON.stringify(value) : String(value ?? ""),
    ]),
  );

test.for([
  "random greedy --n 1..8",
  "--game pig --players 3 --goal 10",
  "--game hanoi --start random --discs 1..3",
  "--game bulls-and-cows --leading-zero consistent",
])("each table has the values of its CSV file: %s", async (flags, { box }) => {
  await box.json(`run ${flags} --boards 30 --out r`);
  await box.inProcess("export r --out r/moves.csv");
  for (const table of ["games", "moves", "boards", "leaderboard", "pairings"]) {
    expect((await parquet(box, `r --table ${table}`)).rows.map(asText), table).toEqual(box.csv(`r/${table}.csv`));
  }
  expect((await box.inProcess("export r --format csv")).stdout).toBe(box.read("r/games.csv"));
});

test("columns have their types, labels are as they were typed, and the plan goes along", async ({ box }) => {
  await box.json("run @me=greedy 007=random --n 3 --boards 5000 --csv-decimal , --out r");
  const { rows, metadata } = await parquet(box, "r");
  expect(rows).toHaveLength(10_000);
  expect(rows[0]).toMatchObject({ game: 1, n: 3, first: "@me", second: "007", first_us: expect.any(Number) });
  expect(metadata["turneu.plan"]).toEqual(JSON.parse(box.read("r/run.json")).plan);
  const moves = (await parquet(box, "r --table moves")).rows;
  expect([moves[0].strategy, moves.at(-1).game]).toEqual(["@me", 10_000]);
  expect((await parquet(box, "r --table boards")).rows[0].tickets).toHaveLength(3);
});

test("several folders get a run column, and nulls where one lacks a column", async ({ box }) => {
  await box.json("run greedy random --n 4 --boards 1 --out monday");
  await box.json("league add club hold random --game pig --goal 10");
  await box.json("league play club --games 4");
  const { rows, metadata } = await parquet(box, "monday/ club");
  expect(rows[0]).toMatchObject({ run: "monday", n: 4, first_luck: null });
  expect(rows.at(-1)).toMatchObject({ run: "club", n: null, first_luck: expect.any(Number) });
  expect(Object.keys(metadata["turneu.plans"])).toEqual(["monday", "club"]);
  expect((await parquet(box, "monday club --table leaderboard")).rows.map(({ retired }) => retired)).toEqual([
    null,
    null,
    false,
    false,
  ]);
  await box.inProcess("export monday club --table games --out both.csv");
  expect(box.csv("both.csv")).toEqual(rows.map(asText));
  expect((await box.inProcess("export monday club --format jsonl")).stdout).toMatch(/^\{"run":"monday","game":1,/);
  await box.refuses("export monday ./monday", /given twice/);
  await box.refuses("export monday --format csv --out monday/games.csv --force", /one of the files of monday/);
  await box.refuses("export monday --format jsonl --table boards", /use csv or parquet/);
});

test("a league's export does not give away the seed of its secrets", async ({ box }) => {
  await box.json("league add club honest always-bet --game kuhn-poker --seed 123456");
  await box.json("league play club --games 20");
  expect((await parquet(box, "club")).metadata["turneu.plan"].seed).toBe(null);
});
