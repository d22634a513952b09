// Entrants from git, the gate against a revision, history and bisection.
import { expect } from "vitest";
import { test, ticketBot } from "./sandbox.ts";

// No test here depends on a close timing: a threshold of 10000% passes anything, and a slow bot sleeps.
const SMALL = "--boards 4 --n 10 --workers 1 --no-out";
const LENIENT = `${SMALL} --threshold 10000% --time-limit 1ms`;
const LARGER_END = 'if (tickets[from] < tickets[to - 1]) return "R1"';
const NAP = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);";

/** Commits each of these sets of files in turn, and tags the commits c0, c1, ... */
async function history(box, ...commits) {
  await box.shell("git init -q -b main");
  const hashes = [];
  for (const [i, files] of commits.entries()) {
    for (const [name, text] of Object.entries(files)) box.write(name, text);
    const commit = `git -c user.name=test -c user.email=test@example.invalid commit -qm "Change ${i}"`;
    const { stdout } = await box.shell(
      `git add ${Object.keys(files).join(" ")}; ${commit}; git tag c${i}; git rev-parse HEAD`,
    );
    hashes.push(stdout.trim());
  }
  return hashes;
}

test("a revision plays with its own imports and data, and the repository stays as it was", async ({ box, need }) => {
  need("git");
  const top = 'import { readFileSync } from "node:fs"; import { count } from "./count.js";';
  const bot = ticketBot('return readFileSync("si" + "de.txt", "utf8") + count', { top });
  const [first] = await history(
    box,
    { "bot.js": bot, "count.js": "export const count = 1;", "side.txt": "R" },
    { "side.txt": "L" },
  );
  box.write("count.js", "export const count = 99;");
  const state = async () => (await box.shell("find .git -type f | sort | xargs md5sum; cat count.js")).stdout;
  const before = await state();
  await box.json("run git:c0:./bot.js git:main:./bot.js --boards 1 --n 2 --out r");
  expect(box.csv("r/games.csv").map(({ first, moves }) => [first, moves])).toEqual([
    ["bot@c0", "R1 L1"],
    ["bot@main", "L1 R1"],
  ]);
  expect([JSON.parse(box.read("r/run.json")).plan.entrants[0].git.hash, await state()]).toEqual([first, before]);
  await box.shell("git tag -f c0 main");
  await box.json("run --resume r --boards 2");
  expect(box.csv("r/games.csv")[2].moves).toBe("R1 L1");
});

test("a resumed run builds its revisions again, and leaves the user's folder alone", async ({ box, need }) => {
  need("git");
  await history(box, { "source.js": ticketBot("") });
  const run = "run git:c0:./bot.js ./bot.js --boards 1 --n 2 --out r".split(" ");
  await box.json([...run, "--build", "cp source.js bot.js"]);
  box.write("source.js", ticketBot(LARGER_END));
  await box.json("run --resume r --boards 2");
  expect([box.csv("r/games.csv").length, box.read("bot.js")]).toEqual([4, ticketBot("")]);
});

test("a range has the commits that change the bot and build", async ({ box, need }) => {
  need("git");
  const bots = [ticketBot(""), "export default {", ticketBot(LARGER_END), ticketBot(`${NAP} ${LARGER_END}`)];
  const hashes = await history(
    box,
    { "bot.js": bots[0] },
    { "notes.md": "x" },
    ...bots.slice(1).map((bot) => ({ "bot.js": bot })),
  );
  const { added } = await box.json("league add L git:c0..HEAD:./bot.js");
  expect(added.map(({ commit, note }) => [commit, note])).toEqual(
    [0, 3, 4].map((i) => [hashes[i].slice(0, 12), `Change ${i}`]),
  );
  const { results } = await box.json("bench git:c0..:./bot.js --boards 30 --n 10 --time-limit 3s --out h --report");
  expect([results[1].regret_step, results[2].time_step, results[2].regret_step]).toEqual(["better", "slower", null]);
});

test("the gate passes the same moves without a match, and says where a weaker bot differs", async ({ box, need }) => {
  need("git");
  await history(box, { "bot.js": ticketBot(LARGER_END) });
  box.write("bot.js", ticketBot('if (tickets[to - 1] > tickets[from]) return "R1"'));
  const same = await box.inProcess(`bench ./bot.js --against git:main ${LENIENT}`);
  expect([same.code, same.stdout]).toEqual([
    0,
    expect.stringMatching(/^Passed.*the same moves as before on [\d,]+ boards/s),
  ]);
  box.write("bot.js", ticketBot(""));
  const [row] = (await box.json(`bench ./bot.js --against git:main --check strength ${SMALL}`, { code: 1 })).results;
  expect(row).toMatchObject({
    verdict: "weaker",
    same_moves: false,
    speed: null,
    difference: { move: "L1", other_move: "R1" },
  });
});

test("a program is built in each revision, and timed beside its old code", async ({ box, need }) => {
  need("git");
  const script = (pause) =>
    `while read -r word rest; do [ $word = move ] && { ${pause}; echo L1; } || echo ready; done`;
  await history(box, { "bot.in": script(":") });
  box.write("bot.in", script("sleep 0.01"));
  const gate = [
    "bench",
    "cmd:sh bot.sh",
    "--build",
    "cp bot.in bot.sh",
    ...`--against git:main --check speed ${SMALL}`.split(" "),
  ];
  expect((await box.json(gate, { code: 1 })).results).toMatchObject([{ verdict: "slower", method: "side-by-side" }]);
});

test("a revision has the installed packages only if its lockfile is the same", async ({ box, need }) => {
  need("git");
  box.write("node_modules/side/index.js", 'exports.side = "R";');
  const bot = ticketBot("return side + 1", { top: 'import { side } from "side";' });
  await history(box, { "bot.js": bot, "package-lock.json": "1" }, { "package-lock.json": "2" });
  const run = (revision) => `run git:${revision}:./bot.js greedy ${SMALL}`.split(" ");
  expect((await box.json(run("c1"))).faults).toEqual([]);
  await box.refuses(run("c0"), /lockfile differ.*--build/);
  await box.json([
    ...run("c1"),
    "--build",
    "rm -r node_modules/*; echo 'export default { start: () => () => 0 }' > bot.js",
  ]);
  expect(box.list("node_modules/side")).toEqual(["index.js"]);
});

test("a revision without a lockfile has the installed packages if its dependencies are the same", async ({
  box,
  need,
}) => {
  need("git");
  box.write("node_modules/side/index.js", 'exports.side = "R";');
  const bot = ticketBot("return side + 1", { top: 'import { side } from "side";' });
  const manifest = (side) => JSON.stringify({ dependencies: { side } });
  await history(box, { "bot.js": bot, "package.json": manifest("1") }, { "package.json": manifest("2") });
  box.write("package-lock.json", "never committed");
  const run = (revision) => `run git:${revision}:./bot.js greedy ${SMALL}`.split(" ");
  expect((await box.json(run("c1"))).faults).toEqual([]);
  await box.refuses(run("c0"), /dependencies or lockfile differ.*--build/);
});

test.for([
  ["slower", ticketBot(`${NAP} ${LARGER_END}`), "--check speed --threshold 400%"],
  ["weaker", ticketBot(""), ""],
])(
  "bisect names the first commit that is %s, past one that does not build",
  async ([verdict, worse, flags], { box, need }) => {
    need("git");
    const fine = ticketBot(LARGER_END);
    const bots = [fine, `${fine}//1`, "export default {", `${fine}//3`, worse];
    const hashes = await history(box, ...bots.map((bot) => ({ "bot.js": bot })));
    const result = await box.json(`bisect ./bot.js --good c0 --boards 4 --n 10 --workers 1 ${flags}`.trim(), {
      code: 1,
    });
    expect(result).toMatchObject({ commit: hashes[4], subject: "Change 4", verdict });
    expect([result.tried[1].verdict, result.tried.at(-1).against]).toEqual(["skipped", hashes[3]]);
  },
);

test("what git lacks is refused with the way out", async ({ box, need }) => {
  need("git");
  const run = (spec) => ["run", spec, "greedy"];
  await box.refuses(run("git:main:./bot.js"), /finds no repository/);
  await history(box, { "notes.md": "x" }, { "bot.js": ticketBot("") });
  await box.refuses(run("git:--output=x:./bot.js"), /has no revision "--output=x"/);
  await box.refuses(run("git:c0:./bot.js"), /bot.js did not exist at c0/);
  await box.refuses(run("git:c1..c0:./bot.js"), /is no ancestor/);
  await box.refuses(run("git:main:greedy"), /no file or program/);
  await box.refuses(["bisect", "git:c1:./bot.js", "--good", "c0"], /without git:.*--bad/);
  await box.shell('git clone -q --depth 1 "file://$PWD" shallow');
  await box.refuses(run("git:HEAD~1:./shallow/bot.js"), /shallow clone; run git fetch --unshallow/);
});
