// Source files as entrants, and a folder of submissions.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { OWN_PROCESS, ROOT, test, ticketBot } from "./sandbox.ts";

const starter = (language) => readFileSync(join(ROOT, `strategies/tickets/starters/${language}.txt`), "utf8");

/** It always takes one ticket from the left, after running `onMove`. */
const python = (onMove = "pass", top = "") => `import sys\n${top}
for line in sys.stdin:
    if line.startswith("move"):
        ${onMove}
    print("L1" if line.startswith("move") else "ready", flush=True)\n`;

const c = (onMove = "", top = "") => `#include <stdio.h>\n${top}
int main(void) { static char line[9999]; while (fgets(line, sizeof line, stdin)) {
  if (line[0] == 'm') { ${onMove}; puts("L1"); } else puts("ready"); fflush(stdout); } }`;

const PERFECT = `import { solve } from "turneu/tickets";
export default { game: "tickets", start(board) { const solved = solve(board); return ({ from, to }) => solved.bestMove(from, to); } };`;

const SOURCES = {
  rustc: [
    "bot.rs",
    'fn main() { for l in std::io::stdin().lines() { println!("{}", if l.unwrap().starts_with("move") { "L1" } else { "ready" }); } }',
  ],
  go: [
    "bot_test.go",
    'package main\nimport ("bufio"; "fmt"; "os")\nfunc main() { s := bufio.NewScanner(os.Stdin); for s.Scan() { if s.Text()[0] == 109 { fmt.Println("L1") } else { fmt.Println("ready") } } }',
  ],
  javac: [
    "Ana Pop.java",
    '\ufeffpackage a.b; import java.util.*; public class Joc { static class X {} public static void main(String[] a) { Scanner s = new Scanner(System.in); while (s.hasNextLine()) System.out.println(s.nextLine().startsWith("move") ? "L1" : "ready"); } }',
  ],
  fpc: [
    "bot.pas",
    "var s: ansistring; begin while not eof do begin readln(s); if s[1] = 'm' then writeln('L1') else writeln('ready'); flush(output) end end.",
  ],
};

test.for(Object.entries(SOURCES))(
  "%s builds a source, confined or not",
  async ([tool, [name, text]], { box, need }) => {
    need(tool, "bwrap");
    const path = box.write(`class/${name}`, text);
    for (const entrant of [path, "class/"]) {
      const { leaderboard } = await box.json(["run", entrant, "greedy", "--boards", "2", "--no-out"]);
      expect(leaderboard.map(({ games, forfeits }) => [games, forfeits])).toEqual([
        [4, 0],
        [4, 0],
      ]);
    }
  },
);

test("a class is graded and ranked with one command each", async ({ box, need }) => {
  need("g++", "python3", "bwrap");
  const files = {
    "Ștefan Țurcanu.js": PERFECT,
    "ana.py": starter("python"),
    "random.py": starter("python"),
    "dan.cpp": starter("cpp"),
    "alin.cpp": starter("bogdan-cpp"),
    "syntax.c": c("oops"),
    "import.py": python("pass", "import ana"),
    "copy.js": 'export { default } from "./Ștefan Țurcanu.js";',
    "segfault.c": c("*(volatile int *)0 = 1"),
    "flush.c": c().replace("fflush(stdout);", ""),
    "loop.py": python("while True: pass"),
    "spy.py": python(`open(${JSON.stringify(box.path("class/ana.py"))}).read()`),
    "forks.c": c(
      "for (int i = 0; i < 200; i++) { int p = fork(); if (!p) pause(); if (p < 0) return 7; }",
      "#include <unistd.h>",
    ),
    "notes.txt": "",
  };
  for (const [name, text] of Object.entries(files)) box.write(`class/${name}`, text);

  const { ranking } = await box.json("judge class/ --feedback notes/ --time-limit 300ms --start-up-time 2s", {
    code: 1,
    ...OWN_PROCESS,
  });
  const verdicts = Object.fromEntries(ranking.map(({ label, tests }) => [label, tests[14].verdict]));
  expect(verdicts).toEqual({
    "Ștefan Țurcanu": "accepted",
    ...Object.fromEntries(["ana", "random", "dan", "alin"].map((label) => [label, "below-optimum"])),
    syntax: "compile-error",
    copy: "compile-error",
    import: "did-not-start",
    flush: "did-not-start",
    segfault: "runtime-error",
    spy: "runtime-error",
    forks: "runtime-error",
    loop: "time-limit",
  });
  expect([ranking[0].points, box.list("notes").length]).toEqual([75, 13]);
  expect(box.read("notes/ana.md")).toMatch(/first mistake was.*A small board.*The best move is/s);
  expect(box.read("notes/ana.md")).not.toMatch(/Ștefan|dan\b/);
  expect(box.read("notes/segfault.md")).toContain("SIGSEGV");
  expect(box.read("notes/spy.md")).toContain("FileNotFoundError");
  box.write("notes/ana.md", `Well done!\n${box.read("notes/ana.md")}`);
  await box.refuses("judge class/ --feedback notes/", /ana.md is not as turneu wrote it/);

  const run = await box.turneu(
    "run class/ --boards 2 --n 6 --move-time 200ms --start-up-time 2s --max-timeouts 3 --out r --json",
  );
  const { leaderboard, not_started, status } = JSON.parse(run.stdout);
  expect([status, leaderboard[0].strategy, leaderboard[0].games]).toEqual(["finished", "Ștefan Țurcanu", 32]);
  expect(not_started.map(({ strategy }) => strategy)).toEqual(["copy", "flush", "import", "syntax"]);
  expect(run.stderr).toMatch(/skipped 1 file.*loop timed out in 3 games in a row/s);
  expect(box.csv("r/leaderboard.csv").at(-1)).toMatchObject({ strategy: "syntax", note: "did not start" });
  expect(box.csv("r/faults.csv").filter(({ detail }) => /not asked again/.test(detail)).length).toBeGreaterThan(15);
  expect((await box.json("run --resume r --boards 3", OWN_PROCESS)).not_started).toEqual(not_started);
});

test("all who cannot start are named at once, and bad folders and missing tools are nobody's zero", async ({
  box,
  need,
}) => {
  need("gcc", "python3");
  const bad = [
    box.write("a.c", c("oops")),
    box.write("b.py", "import nothing_here"),
    box.write("c.js", "export default {"),
  ];
  await box.refuses(["run", "greedy", ...bad], /3 entrants cannot start.*oops.*nothing_here.*c\.js/s);
  expect(
    (await box.json(["run", "greedy", "random", ...bad, "--keep-going", "--boards", "1", "--no-out"])).not_started,
  ).toHaveLength(3);
  box.write("empty/readme.txt", "");
  await box.refuses("run empty/", /has no source files, only readme.txt/);
  box.write("twins/ana.py", python());
  box.write("twins/Ana.c", c());
  await box.refuses("judge twins/", /would share the label/);
  box.write("one/ana.c", c());
  await box.refuses("judge one/", /needs no-such-cc/, { code: 3, env: { CC: "no-such-cc" } });
  await box.refuses("judge one/", /cannot compile even an empty/, { code: 3, env: { CC: "false" } });
  box.write("bin/bwrap", "");
  await box.shell("printf '#!/bin/sh\\nexit 1' > bin/bwrap; chmod +x bin/bwrap");
  await box.refuses("run one/ greedy", /--no-sandbox/, {
    code: 3,
    env: { PATH: `${box.path("bin")}:${process.env.PATH}` },
  });
});

test("a build is cached by what the source includes, takes options, and a league keeps its source and data", async ({
  box,
  need,
}) => {
  need("gcc");
  box.write("side.h", '#define SIDE "L1"');
  box.write("data.txt", "x");
  box.write(
    "bot.c",
    c('if (!fopen("data.txt", "r")) return 1; puts(SIDE); fflush(stdout); continue', '#include "side.h"'),
  );
  box.write("cc", '#!/bin/sh\necho >> "$(dirname "$0")/builds"; exec gcc "$@"');
  await box.shell("chmod +x cc");
  const env = { CC: "cc", PATH: `${box.folder}:${process.env.PATH}` };
  const firstMove = async () => {
    await box.json("run ./bot.c greedy --boards 1 --n 5 --out r --force", { env });
    return [box.csv("r/games.csv")[0].moves.slice(0, 2), box.read("builds").length];
  };
  expect([await firstMove(), await firstMove()]).toEqual([
    ["L1", 1],
    ["L1", 1],
  ]);
  box.write("side.h", '#define SIDE "R1"');
  expect(await firstMove()).toEqual(["R1", 2]);

  await box.json("league add L ./bot.c greedy --n 5");
  await box.shell("rm bot.c side.h data.txt");
  expect((await box.json("league play L --games 4")).leaderboard.map(({ forfeits }) => forfeits)).toEqual([0, 0]);
  await box.json("league extract L bot back");
  expect(box.list("back")).toEqual(["bot.c", "data.txt", "side.h"]);
});

test("a source is tuned through its arguments, and --build runs first", async ({ box, need }) => {
  need("g++");
  box.write("bot.cpp", starter("cpp"));
  const tuned = await box.json(
    "tune ./bot.cpp --param w=-1.0..3.0 --games 1200 --check-boards 20 --n 8 --rank-by regret --out t",
    OWN_PROCESS,
  );
  expect([tuned.options[0].before, Math.abs(tuned.best.w - 1) < 1]).toEqual(["default", true]);
  box.write("made.txt", ticketBot(""));
  await box.refuses(
    ["run", "./made.js", "greedy", "--build", "echo no make; exit 4"],
    /--build failed.*code 4\nno make/,
  );
  expect(
    (await box.json(["run", "./made.js", "greedy", "--build", "cp made.txt made.js", "--boards", "1", "--no-out"]))
      .games,
  ).toBe(2);
});

test("submissions as students really save them are graded", async ({ box, need }) => {
  need("gcc", "python3", "fpc", "bwrap");
  const script = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => console.log(line[0] === "m" ? "L1" : "ready"));`;
  box.write("class/Linii.js", script);
  box.write("class/Vechi.py", Buffer.from(python("pass", "# Solu\xfeie"), "latin1"));
  box.write("class/Bogdan.pas", `function one: integer; begin result := 1 end; ${SOURCES.fpc[1]}`);
  box.write("class/Rupt.py", python("1 / 0"));
  const { ranking } = await box.json("judge class/ --feedback notes --no-out", { code: 1 });
  const played = ranking.filter(({ tests }) => tests.some(({ verdict }) => verdict === "below-optimum"));
  expect(played.map(({ label }) => label).sort()).toEqual(["Bogdan", "Linii", "Vechi"]);
  expect(box.read("notes/Rupt.md")).toContain('File "Rupt.py"');
});
