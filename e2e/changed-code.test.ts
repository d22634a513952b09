// A result belongs to the code that it names.

import { mkdirSync, renameSync } from "node:fs";
import { expect } from "vitest";
import { OWN_PROCESS, test, until } from "./sandbox.ts";

const PIG = "--game pig --goal 101 --seed 1".split(" ");
const eloOf = ({ leaderboard }, label) => leaderboard.find(({ strategy }) => strategy === label).elo;
const HOLDER = (at) => `import sys\n${at}\nfor line in sys.stdin:
    c, *w = line.split()
    print(("hold" if int(w[1]) >= AT else "roll") if c == "move" else "ready", flush=True)\n`;

test("a frozen program keeps the files that its code mentions, and is refused if it needs others", async ({
  box,
  need,
}) => {
  need("python3");
  box.bring("opt.py");
  box.write("at.txt", "20");
  await box.json(["league", "add", "l", "opt=cmd:python3 opt.py", "hold:at=12", ...PIG]);
  box.write("at.txt", "2");
  expect(eloOf(await box.json("league play l --games 200"), "opt")).toBeGreaterThan(0);

  box.write("at.txt", "20");
  box.write(
    "sly.py",
    HOLDER('import os\nname = "at" + "." + "txt"\nAT = int(open(name).read()) if os.path.exists(name) else 3'),
  );
  await box.refuses(["league", "add", "l", "cmd:python3 sly.py"], /plays differently once it is frozen.*--with FILE/);
  await box.json(["league", "add", "l", "cmd:python3 sly.py", "--with", "at.txt"]);
});

test("a frozen module reads its kept files from any folder, in a league and in a baseline", async ({ box }) => {
  box.bring("reads-weights.mjs");
  box.write("weights.json", '{ "at": 20 }');
  await box.json(["league", "add", "l", "./reads-weights.mjs", "hold:at=12", ...PIG]);
  await box.json(["bench", "./reads-weights.mjs", ...PIG, "--boards", "10", "--time-limit", "1ms", "--save", "base"]);
  box.write("weights.json", '{ "at": 2 }');
  const { results } = await box.json("bench --against base --time-limit 1ms --threshold 10000% --no-out", { code: 1 });
  expect(results).toMatchObject([{ verdict: "weaker" }]);

  mkdirSync(box.path("elsewhere"));
  renameSync(box.path("l"), box.path("elsewhere/l"));
  const played = JSON.parse((await box.shell("cd elsewhere && turneu league play l --games 200 --json")).stdout);
  expect([played.faults, eloOf(played, "reads-weights") > 0]).toEqual([[], true]);
});

test("a run does not resume after a change to a file that a bot imports, and does after that is put back", async ({
  box,
  need,
}) => {
  need("python3");
  box.write("bot.py", HOLDER('from weights import AT\nAT += int(open("more" + ".txt").read())'));
  box.write("weights.py", "AT = 20");
  box.write("more.txt", "0");
  await box.json(["run", "bot=cmd:python3 -B bot.py", "hold", ...PIG, "--boards", "10", "--out", "r"]);
  box.write("weights.py", "AT = 5");
  await box.refuses("run --resume r --boards 20", /the code of bot.*changed/);
  box.write("weights.py", "AT = 20");
  box.write("more.txt", "-15");
  await box.refuses("run --resume r --boards 20", /no longer play as they did.*a file that bot reads or imports/);
  box.write("more.txt", "0");
  expect((await box.json("run --resume r --boards 20")).games).toBe(40);
});

test("a bot with randomness of its own is not taken for changed", async ({ box }) => {
  box.write(
    "bot.mjs",
    'export default { game: "pig", start: () => ({ atStake }) => (atStake >= 20 || Math.random() < 0.005 ? "hold" : "roll") };',
  );
  await box.json(["run", "./bot.mjs", "hold", ...PIG, "--boards", "10", "--out", "r"]);
  expect((await box.json("run --resume r --boards 11")).games).toBe(22);
});

test("a changed referee is refused on resuming unless it is accepted, and a league keeps its own", async ({ box }) => {
  const referee = (bonus) => box.write("referee.sh", `echo "$(($(sh -c "$2") + ${bonus})) $(sh -c "$4")"`);
  const game = ["a=cmd:echo 1", "b=cmd:echo 2", "--game", "cmd:sh referee.sh"];
  referee(0);
  await box.json(["run", ...game, "--boards", "2", "--out", "r"]);
  await box.json(["league", "add", "l", ...game]);
  referee(10);
  await box.refuses("run --resume r --boards 3", /the referee has changed.*--accept-changes/);
  await box.json("run --resume r --boards 3 --accept-changes");
  await box.json("league play l --games 2");
  await box.json("league play l --games 2 --accept-changes");
  expect(box.csv("l/games.csv").map((row) => row.first_score)).toEqual(["1", "2", "11", "12"]);
});

test("a run stops when a file that a command names changes, and keeps only the games from before", async ({ box }) => {
  const bot = (move) =>
    box.write(
      "bot.sh",
      `while read -r line; do case $line in move*) sleep 0.01; echo ${move};; *) echo ready;; esac; done`,
    );
  bot("L1");
  const running = box.start([
    "run",
    "bot=cmd:sh bot.sh",
    "greedy",
    "--n",
    "2",
    "--k",
    "1",
    "--boards",
    "5000",
    "--out",
    "r",
  ]);
  await until(
    () => box.list().includes("r") && box.list("r").includes("games.csv") && box.csv("r/games.csv").length > 0,
    "some games",
  );
  bot("R1");
  const { code, stderr } = await running.done;
  expect([code, stderr]).toEqual([2, expect.stringMatching(/bot.sh has changed.*Put it back.*turneu run --resume r/s)]);
  await box.refuses("run --resume r", /the code of bot .* has changed/, OWN_PROCESS);
});
