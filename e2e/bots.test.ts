import { expect } from "vitest";
import { OWN_PROCESS, test, ticketBot } from "./sandbox.ts";

const row = (result, strategy) => result.leaderboard.find((entry) => entry.strategy === strategy);

test("modules load in every form, with their imports, data and options", async ({ box }) => {
  box.write(
    "mă bot/lib/side.ts",
    'import { readFileSync } from "node:fs"; export const side: string = readFileSync(new URL("./side.txt", import.meta.url), "utf8");',
  );
  box.write("mă bot/lib/side.txt", "right");
  box.write("mă bot/node_modules/one/index.js", "module.exports = 1;");
  const entrants = [
    box.write(
      "mă bot/typed.ts",
      'import { defineStrategy } from "turneu"; import { side } from "./lib/side"; import one from "one";\nexport default defineStrategy({ game: "tickets", start: () => () => ({ side, count: one }) });',
    ),
    box.write(
      "mă bot/old.cjs",
      'const side = require("fs").readFileSync(__dirname + "/lib/side.txt", "utf8"); module.exports = { game: "tickets", start: () => () => ({ side, count: 1 }) };',
    ),
    box.write(
      "slow.mjs",
      'await null; export default { game: "tickets", name: "patient", async start() { return async () => { console.log("noise"); return "r1"; }; } };',
    ),
    `${box.write("tuned.js", ticketBot('if (options.count === 1 && options.code === "007") return { side: options.side, count: options.count }'))}:side=right,count=1,code=007`,
  ];
  for (const [out, ...flags] of [["threads"], ["apart", "--isolate"]]) {
    const result = await box.json(["run", ...entrants, "--boards", "3", "--out", out, ...flags], OWN_PROCESS);
    expect(result.leaderboard.map(({ strategy }) => strategy)).toEqual([
      "typed",
      "old",
      "patient",
      "tuned:side=right,count=1,code=007",
    ]);
    expect(
      box.csv(`${out}/games.csv`).filter(({ moves, reason }) => reason !== "finished" || moves.includes("L")),
    ).toEqual([]);
    expect(box.read(`${out}/output.log`)).toContain("--- patient ---\nnoise");
  }
  expect(box.list(".tmp")).toEqual([]);
});

/** (module (func (export "one") (result i32) i32.const 1)) */
const ONE_WASM = Buffer.from("0061736d010000000105016000017f03020100070701036f6e6500000a0601040041010b", "hex");

test("a module may find its imports as it runs, and use WebAssembly, its tsconfig and native packages", async ({
  box,
}) => {
  const files = {
    "lib/load.mjs":
      'export const load = (name) => import("./" + name); export const where = (name) => import.meta.resolve(name);',
    "lib/one.mjs": "export default 1;",
    "lib/notes.txt": "no module",
    "lib/load.cjs": "module.exports = (name) => require(name);",
    "lib/one.cjs": "module.exports = 1;",
    "one.wasm": ONE_WASM,
    "tsconfig.json": '{ "compilerOptions": { "experimentalDecorators": true } }',
    "node_modules/modern/package.json": '{ "type": "module", "exports": { ".": { "import": "./main.js" } } }',
    "node_modules/modern/main.js": "export default 1;",
    "node_modules/native/index.js": "module.exports = Number(module.id.endsWith('index.js'));",
    "node_modules/native/build/addon.node": "",
  };
  for (const [name, contents] of Object.entries(files)) box.write(`c#/${name}`, contents);
  const top = `import { load, where } from "./lib/load.mjs"; import need from "./lib/load.cjs"; import bytes, { one } from "./one.wasm"; import native from "native";
    let old = 0; class Thing { require(yes: boolean): void {} import(no) {} @((_, name) => { old = Number(name === "field"); }) field = import.meta.url; }
    const ones = [(await load("one.mjs")).default, (await import(where("modern"))).default, need("./one.cjs"), one(), Number(WebAssembly.validate(bytes)), old, native,
      Number("we require (at least) import(s)".length === 31), Number(/^import(\\s+)x/.test("import x"))];
    if (ones.some((value) => value !== 1)) throw new Error(ones.join());`;
  expect(
    (await box.json(["run", box.write("c#/bot.ts", ticketBot("", { top })), "greedy", "--boards", "1"])).faults,
  ).toEqual([]);
});

test("a baseline keeps the files that a bot loads by a computed name", async ({ box }) => {
  const write = (side) => {
    box.write("bot/one.mjs", `export default "${side}";`);
    box.write("bot/deep/two.mjs", `export default ${side === "L" ? 1 : 0};`);
  };
  const top =
    'const [one, two] = ["one", "./deep/two.mjs"]; const move = (await import("./" + one + ".mjs")).default + (await import(two)).default;';
  box.write("bot/bot.mjs", ticketBot("return move", { top }));
  write("L");
  await box.json("bench ./bot/bot.mjs --boards 2 --n 4 --time-limit 1ms --save base");
  await box.json("run ./bot/bot.mjs greedy --boards 1 --out out");
  write("R");
  await box.refuses("run --resume out --boards 2", /the code of bot .* has changed/);
  const { results } = await box.json(
    `bench bot=${box.write("same.js", ticketBot(""))} --against base --threshold 10000% --time-limit 60s`,
  );
  expect(results).toMatchObject([{ verdict: "ok", old_mean_regret: results[0].mean_regret }]);
});

test("a package is not native for its keywords or its optional dependencies, and so goes into a baseline", async ({
  box,
}) => {
  box.write("node_modules/heap/package.json", '{ "keywords": ["binary"], "optionalDependencies": { "extra": "1" } }');
  box.write("node_modules/heap/index.js", 'module.exports = "from the heap";');
  box.write("bot.js", ticketBot("console.log(heap)", { top: 'import heap from "heap";' }));
  await box.json("bench ./bot.js --boards 1 --n 2 --time-limit 1ms --save base");
  expect(box.read(`base/inputs/${box.list("base/inputs")[0]}`)).toContain("from the heap");
});

test("a module plays the same isolated or not, may use the solver, and shares nothing with its twin", async ({
  box,
}) => {
  const bot = box.write(
    "bot.ts",
    ticketBot("if (random() < 0.5) return solved.bestMove(from, to)", {
      top: 'import { solve } from "turneu/tickets"; let owner;',
      setUp: 'const solved = solve(board); if ((owner ??= options.id) !== options.id) throw new Error("shared");',
    }),
  );
  const { faults } = await box.json(`run ${bot}:id=1..2 --boards 10 --out threads`);
  await box.json(`run ${bot}:id=1..2 --boards 10 --isolate --out apart`);
  expect(faults).toEqual([]);
  expect(box.timeless("apart")).toEqual(box.timeless("threads"));
});

test("a program is kept from game to game, gets a seed for each, and may answer untidily", async ({ box }) => {
  box.write(
    "bot.sh",
    `echo $$ >> pids; echo "Bot 1.0"; sleep 0.5
    while read -r command seed rest; do
      case $command in move) printf '\\r\\n# thinking\\n l 1 \\r\\n';; start) echo $seed >> seeds; echo READY;; *) echo ready;; esac
    done`,
  );
  const result = await box.json([
    "run",
    "sh=cmd:sh bot.sh",
    "greedy",
    ..."--boards 10 --workers 1 --move-time 400ms".split(" "),
  ]);
  expect(row(result, "sh")).toMatchObject({ games: 20, forfeits: 0 });
  // One process is started to see that it can be, and one plays.
  expect([box.read("pids"), box.read("seeds")].map((text) => new Set(text.trim().split("\n")).size)).toEqual([2, 20]);
});

test.for([
  ["ts", []],
  ["js", []],
  ["python", ["python3"]],
  ["cpp", ["g++"]],
  ["bogdan-cpp", ["g++"]],
  ["bogdan-pascal", ["fpc"]],
])("the %s starter plays by the command that it prints", async ([language, tools], { box, need }) => {
  need(...tools);
  const { file, commands } = await box.json(["new", "my bot's", "--language", language]);
  const { code, stdout, stderr } = await box.shell(`${commands.at(-1)} --boards 6 --json --out out`);
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ games: 12, faults: [] });
  const larger = box.write("larger.js", ticketBot('if (tickets[from] < tickets[to - 1]) return "R1"'));
  await box.json(`run ${larger} greedy --boards 6 --out same`);
  const moves = (folder) => box.csv(`${folder}/games.csv`).map((game) => game.moves);
  expect(moves("out")).toEqual(moves("same"));
  box.write(file, "my work");
  await box.refuses(["new", "my bot's", "--language", language], /exists already/);
});

test.for([
  ["export default {", /bot.ts does not compile: bot.ts:1:17/],
  ['import "./missing.ts"', /Could not resolve "\.\/missing.ts"/],
  ['\nthrow new Error("no book")', /cannot start: it threw Error: no book \(bot.ts:2\)/],
  ["process.exit(4)", /process.exit\(4\)/],
  ["export const start = 1", /default export must be an object with a start\(\) function/],
  ['export default { game: "hanoi", start() {} }', /it plays hanoi, not tickets/],
])("a module that cannot load is refused: %s", ([source, message], { box }) =>
  box.refuses(["run", box.write("bot.ts", source), "greedy"], message, OWN_PROCESS),
);

test("a program that cannot start is refused with its own message", async ({ box }) => {
  await box.refuses(["run", "cmd:no-such-program", "greedy"], /exited with code 127\n.*no-such-program.*not found/);
  await box.refuses(["run", "bot.rb", "greedy"], /enter a program as "cmd:COMMAND"/);
});
