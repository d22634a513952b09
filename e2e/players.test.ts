// Games of three players and more.
import { expect } from "vitest";
import { OWN_PROCESS, test } from "./sandbox.ts";

const PIG = "--game pig --goal 30 --players 3";

test("tables are the same for any workers and after resuming, and the leaderboard agrees with the rows", async ({
  box,
}) => {
  const { leaderboard } = await box.json(`run hold:at=4..8 ${PIG} --boards 250 --workers 2 --out whole --report`);
  await box.json(`run hold:at=4..8 ${PIG} --boards 7 --workers 1 --out grown`);
  await box.json("run --resume grown --boards 250");
  expect(box.timeless("grown")).toEqual(box.timeless("whole"));
  const rows = box.csv("whole/games.csv");
  for (const { strategy, games, first_places } of leaderboard) {
    const ranks = rows.flatMap((row) =>
      [1, 2, 3].filter((seat) => row[`player_${seat}`] === strategy).map((seat) => row[`rank_${seat}`]),
    );
    expect([ranks.length, ranks.filter((rank) => rank === "1").length]).toEqual([games, first_places]);
  }
  const { steps } = await box.json("replay whole 9");
  expect(steps.at(-1).scores.map(String)).toEqual([rows[8].score_1, rows[8].score_2, rows[8].score_3]);
  expect((await box.inProcess("export whole")).stdout).toMatch(/,hold:at=\d,third,/);
});

test("a stand-in plays on for bots that hang, and the games are the same whether or not their thread is ended", async ({
  box,
}) => {
  const bot = box.write(
    "frail.mjs",
    'export default { game: "pig", start() { let moves = 0; return () => { while (moves === 1); moves++; return "roll"; }; } };',
  );
  const flags = `${PIG} --boards 1 --seed 1 --move-time 200ms`;
  await box.json(`run ${bot} other=${bot} hold ${flags} --out two`, OWN_PROCESS);
  await box.json(`run ${bot} other=${bot} hold ${flags} --isolate --out isolated`, OWN_PROCESS);
  expect(box.timeless("two")).toEqual(box.timeless("isolated"));
  expect(box.csv("two/games.csv").some(({ forfeited }) => forfeited.includes(" "))).toBe(true);

  const { pairings } = await box.json(`run ${bot} hold random ${flags} --out r`, OWN_PROCESS);
  expect(pairings.find(({ strategy, opponent }) => strategy === "hold" && opponent === "random").games).toBe(3);
  expect(box.csv("r/faults.csv").length).toBeGreaterThan(0);
  const { steps, scores } = await box.json(`replay r ${box.csv("r/faults.csv")[0].game}`);
  expect(steps.at(-1).scores).toEqual(scores);
  for (const row of box.csv("r/games.csv").filter(({ forfeited }) => forfeited))
    expect([row[`player_${row.forfeited}`], row[`rank_${row.forfeited}`], row.reason]).toEqual([
      "frail",
      "3",
      "timeout",
    ]);
});

test("compare seats both alike against the same others, so that equals are level on every board", async ({ box }) => {
  const { counts } = await box.json(`compare a=random b=random hold c=random ${PIG} --max-boards 20 --out c --report`);
  const seatings = box
    .csv("c/games.csv")
    .slice(0, 6)
    .map((row) => [row.player_1, row.player_2, row.player_3].join(" "));
  expect(seatings).toEqual(["a hold c", "b hold c", "c a hold", "c b hold", "hold c a", "hold c b"]);
  expect(counts).toEqual([0, 0, 20, 0, 0]);
  expect((await box.json(`compare hold hold:at=3 ${PIG} --require stronger --no-out`)).elo_low).toBeGreaterThan(0);
});

test("a person plays among three, and bench gates a bot there", async ({ box }) => {
  const { stdout } = await box.turneu("play hold random --game pig --goal 2 --players 3 --second --seed 4", {
    input: "roll\n".repeat(20),
  });
  expect(stdout).toMatch(/You (win|lose): you \d, hold \(seat 0\) \d, random \(seat 2\) \d\./);
  const bot = (at) =>
    box.write(
      "bot.mjs",
      `export default { game: "pig", start: () => ({ atStake }) => (atStake < ${at} ? "roll" : "hold") };`,
    );
  await box.json(`bench ${bot(20)} ${PIG} --boards 5 --time-limit 1ms --save base`);
  bot(3);
  expect((await box.json("bench --against base --time-limit 100ms --no-out", { code: 1 })).results[0].verdict).toBe(
    "weaker",
  );
});

test("what makes no sense is refused", async ({ box }) => {
  await box.refuses(
    `run hold random ${PIG}`,
    /3 seats, and there are 2 entrants; add others, or enter one again under a label/,
  );
  await box.refuses(`run hold:at=1..4 ${PIG} --format knockout`, /a knockout is of matches between two/);
  await box.refuses("run --game pig --players 5", /--players: "5" is not a whole number from 2 to 4/);
  await box.refuses("run --players 3", /tickets is for 2 players/);
});
