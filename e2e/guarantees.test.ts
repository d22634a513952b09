// The guarantees that hold for every kind of game, entrant and command. A new kind joins these tables.
// Those that need bots of their own are in changed-code.test.ts, secrets.test.ts and misread.test.ts.

import { describe, expect } from "vitest";
import { OWN_PROCESS, test } from "./sandbox.ts";

/** Each seat names a number, and scores that plus its luck on the board. A bot sees the luck, and may give up if it is bad. */
const rules = (players) => `export default {
  name: "dice", players: ${players}, hidden: false, entrants: ["random"], ${players < 3 ? 'solve: "search",' : ""}
  board: (random) => Array.from({ length: ${players} }, () => Math.floor(6 * random())),
  start: (luck) => ({ luck, named: [] }),
  turn: ({ named }) => (named.length < ${players} ? named.length : null),
  moves: () => [0, 1, 2, 3, 4],
  play: ({ luck, named }, number) => ({ luck, named: [...named, number] }),
  score: ({ luck, named }, seat) => (seat < named.length ? luck[seat] + named[seat] : 0),
};`;

const MODULE = `export default { game: "dice", options: { number: 0, quits: 0 },
  start: (luck, { options, seat }) => () => { if (luck[seat] < options.quits) throw new Error("I give up"); return options.number; } };`;

/** The same game under a referee program. A bot prints its number and the luck below which it gives up. */
const REFEREE = `seed=$1; shift; scores=
for bot in "$@"; do
  luck=$((seed % 6)); seed=$((seed / 6)); bot=$(sh -c "$bot")
  if [ $luck -lt \${bot#* } ]; then scores="$scores -1"; else scores="$scores $((luck + \${bot% *}))"; fi
done
echo $scores`;

const withRules = (players) => ({
  name: `rules for ${players}`,
  players,
  rankings: ["wins", "margin", "score", ...(players < 3 ? ["regret"] : [])],
  setUp(box) {
    box.write("bot.mjs", MODULE);
    return ["--game", box.write("game.mjs", rules(players))];
  },
  bot: (number, quits) => `./bot.mjs:number=${number},quits=${quits}`,
  tunable: "./bot.mjs:number=3",
});

const withReferee = (players) => ({
  name: `a referee for ${players}`,
  players,
  rankings: ["wins", "margin", "score"],
  setUp: (box) => [
    "--game",
    `cmd:sh ${box.write("referee.sh", REFEREE)} {seed} {players}`,
    "--players",
    String(players),
  ],
  bot: (number, quits) => `cmd:echo ${number} ${quits}`,
  tunable: "cmd:echo 3 {quits}",
  // Every game starts programs, which is slow from the test's large process.
  manyGames: OWN_PROCESS,
});

const KINDS = [withRules(1), withRules(2), withRules(3), withReferee(2), withReferee(3)];

const labelsOf = ({ leaderboard }) => leaderboard.map(({ strategy }) => strategy);

describe.for(KINDS)("$name", ({ players, rankings, setUp, bot, tunable, manyGames }) => {
  /** `quitter` is `honest`, except that it gives up when its luck is bad. */
  const entrants = { strong: bot(4, 0), honest: bot(3, 0), quitter: bot(3, 3), weak: bot(0, 0) };
  const specs = (...labels) => labels.map((label) => `${label}=${entrants[label]}`);
  const everyone = specs("quitter", "weak", "honest", "strong");

  test("a run is the same on any workers and after a resume, and everyone has every seat on every board", async ({
    box,
  }) => {
    const run = ["run", ...everyone, ...setUp(box), "--seed", "5"];
    await box.json([...run, "--boards", "6", "--workers", "1", "--out", "whole"]);
    await box.json([...run, "--boards", "2", "--workers", "2", "--out", "resumed"]);
    await box.json("run --resume resumed --boards 6");
    expect(box.timeless("resumed")).toEqual(box.timeless("whole"));

    const seatColumns = [["strategy"], ["first", "second"], ["player_1", "player_2", "player_3"]][players - 1];
    const taken = box
      .csv("whole/games.csv")
      .flatMap((row) => seatColumns.map((seat) => `${row.board} ${seat} ${row[seat]}`));
    expect(new Set(taken).size).toBe(6 * players * everyone.length);
  });

  test("a result belongs to its code: a run refuses an edited game, and a league plays the one that it keeps", async ({
    box,
  }) => {
    const game = setUp(box);
    await box.json(["run", ...everyone, ...game, "--boards", "1", "--out", "r"]);
    await box.json(["league", "add", "l", ...specs("weak", "honest", "strong"), ...game]);
    box.write(
      game[1].includes("referee.sh") ? "referee.sh" : "game.mjs",
      game[1].includes("referee.sh") ? "exit 1" : rules(players).replace("+ named", "- named"),
    );
    await box.refuses("run --resume r --boards 2", /changed/);
    expect(labelsOf(await box.json("league play l --games 60", manyGames))[0]).toBe("strong");
  });

  test("in a run, giving up costs that bot, and leaves the others in their order under each ranking", async ({
    box,
  }) => {
    await box.json(["run", ...everyone, ...setUp(box), "--boards", "30", "--out", "r"], manyGames);
    for (const rankBy of rankings) {
      const result = await box.json(`run --resume r --rank-by ${rankBy}`);
      expect(labelsOf(result).filter((label) => label !== "quitter")).toEqual(["strong", "honest", "weak"]);
      expect(labelsOf(result).indexOf("quitter")).toBeGreaterThan(1);
      expect(result.leaderboard.filter(({ forfeits }) => forfeits > 0)).toMatchObject([{ strategy: "quitter" }]);
      for (const { ranked_low, ranked_mean, ranked_high } of rankBy === "wins" ? [] : result.leaderboard) {
        expect(ranked_low <= ranked_mean && ranked_mean <= ranked_high).toBe(true);
      }
    }
  });

  describe.for(rankings)("by %s", (rankBy) => {
    const flags = (box) => [...setUp(box), "--rank-by", rankBy];

    test("a comparison never passes the bot that gives up, and its figures agree", async ({ box }) => {
      const command = [
        "compare",
        ...specs("quitter", "honest"),
        ...flags(box),
        "--boards",
        "20",
        "--require",
        "stronger",
      ];
      const { passed, lead, lead_high, los } = await box.json([...command, "--no-out"], { code: 1, ...manyGames });
      expect([passed, lead < 0, lead_high < 0]).toEqual([false, true, los < 0.025]);
    });

    test("a league puts it below the bot that plays on", async ({ box }) => {
      await box.json(["league", "add", "l", ...specs("quitter", "honest", "strong"), ...flags(box), "--seed", "2"]);
      expect(labelsOf(await box.json("league play l --games 200", manyGames))).toEqual(["strong", "honest", "quitter"]);
    });

    test("a tuning does not learn to give up", async ({ box }) => {
      const tune = ["tune", tunable, ...flags(box), "--param", "quits=0,4", "--from", "quits=4", "--games", "300"];
      expect((await box.json([...tune, "--check-boards", "2", "--no-out"], manyGames)).best).toEqual({ quits: 0 });
    });
  });
});
