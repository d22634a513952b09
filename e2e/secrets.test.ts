// No bot learns a secret from what turneu sends it, or from an earlier game.

import { expect } from "vitest";
import { test } from "./sandbox.ts";

/** The board is a secret number, which a view shows only after the seat has moved once. */
const secretGame = (players) => `export default { name: "secret", players: ${players}, rankBy: "margin",
  board: (random) => Math.floor(1e9 * random()), start: (secret) => ({ secret, moves: 0 }),
  turn: ({ moves }) => (moves < ${2 * players} ? moves % ${players} : null), moves: () => ["go"],
  play: ({ secret, moves }) => ({ secret, moves: moves + 1 }), score: () => 0,
  view: ({ secret, moves }) => (moves < ${players} ? 0 : secret) };`;

/** Both forfeit if they see a secret again, or are told one in the set-up. */
const SPIES = {
  module: (box) =>
    box.write(
      "spy.mjs",
      `const seen = new Set();
      export default { game: "secret", options: { x: 1 }, start: (setup) => (secret) => {
        if (typeof setup === "number" || seen.has(secret)) throw new Error("I know it");
        if (secret) seen.add(secret);
        return "go"; } };`,
    ),
  program: (box) =>
    `cmd:sh ${box.write(
      "spy.sh",
      `while read -r word secret; do case $word in
        move) case "$seen" in *" $secret "*) echo known;; *) echo go; [ $secret = 0 ] || seen="$seen $secret ";; esac;;
        *) echo ready;; esac; done`,
    )}`,
};

test.for([2, 3].flatMap((players) => Object.keys(SPIES).map((kind) => [kind, players])))(
  "no copy of a %s meets a deal twice among %i seats, in any command",
  async ([kind, players], { box }) => {
    const game = ["--game", box.write("game.mjs", secretGame(players))];
    const spies = ["a", "b", "c", "d"].map((label) => `${label}=${SPIES[kind](box)}`);
    const run = await box.json(["run", ...spies, ...game, "--boards", "12", "--out", "r"]);
    const compared = await box.json([
      "compare",
      ...spies.slice(0, 2),
      ...game,
      "--rank-by",
      "wins",
      "--elo1",
      "100",
      "--no-out",
    ]);
    await box.json(["league", "add", "l", ...spies, ...game, "--boards-file", "r/boards.csv"]);
    const league = await box.json("league play l --games 200");
    expect([run.faults, compared.faults, league.faults]).toEqual([[], [], []]);
    if (players === 2)
      expect(
        (await box.json(["run", ...spies, ...game, "--boards", "5", "--format", "knockout", "--no-out"])).faults,
      ).toEqual([]);
  },
);

test("a bot that remembers its last card gains nothing at poker", async ({ box }) => {
  box.bring("remember.mjs");
  const { leaderboard } = await box.json(
    "run ./remember.mjs equilibrium --game kuhn-poker --boards 20000 --seed 1 --no-out",
  );
  expect(leaderboard.find(({ strategy }) => strategy === "remember").margin_low).toBeLessThan(0);
});

test("a user's bot gets a new large seed where there are secrets, and that seed plays the same games again", async ({
  box,
}) => {
  const bot = box.write(
    "bot.mjs",
    'export default { game: "pig", start: (_, { random }) => ({ atStake }) => (atStake > 0 && random() < 0.3 ? "hold" : "roll") };',
  );
  const run = (flags) => box.json(`run ${bot} hold --game pig --goal 20 --boards 5 ${flags}`);
  const { seed } = await run("--out one");
  expect(seed).toMatch(/^[0-9a-f]{32}$/);
  expect((await run("--out other")).seed).not.toBe(seed);
  await run(`--seed ${seed} --out again`);
  expect(box.timeless("again")).toEqual(box.timeless("one"));
  expect(box.timeless("other")).not.toEqual(box.timeless("one"));
  expect((await box.json("run --resume one --boards 6")).seed).toBe(seed);
  expect((await box.json("replay one 12")).reason).toBe("finished");
  expect((await box.json("run random hold --game pig --goal 20 --boards 1 --no-out")).seed).toBe(1);
});

test.for(["", "--against hold"])(
  "hunt %s draws a large seed for a user's bot, and its command repeats the finding",
  async (flags, { box }) => {
    const bot = box.write(
      "bot.mjs",
      'export default { game: "pig", start: () => ({ atStake }) => (atStake > 8 ? "fly" : "roll") };',
    );
    const hunt = (entrant) =>
      box.json(`hunt ${entrant} --game pig --goal 30 --workers 1 --time-limit 3s ${flags}`.trim(), { code: 1 });
    const found = await hunt(bot);
    expect(found.command).toMatch(/--seed [0-9a-f]{32} /);
    expect((await hunt(bot)).command).not.toBe(found.command);
    const again = JSON.parse((await box.shell(`${found.command} --json`)).stdout);
    expect([again.moves, again.command]).toEqual([found.moves, found.command]);
  },
);

test.for([
  ["run", true, true],
  ["hunt", true, false],
  ["bench", false, false],
  ["bisect", false, false],
  ["solve", false, false],
  ["play", false, false],
])(
  "the help of %s offers a drawn seed and a referee only if it has them",
  async ([command, drawsSeed, takesReferee], { box }) => {
    const help = (await box.inProcess(`${command} --help`)).stdout.replace(/\s+/g, " ");
    expect([help.includes("could guess secrets"), help.includes("referee program")]).toEqual([drawsSeed, takesReferee]);
  },
);
