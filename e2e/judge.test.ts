import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { usualTests } from "../harness/players/olympiad/task.ts";
import { canConfine } from "../harness/players/sandbox.ts";
import { caseFile, findTool, OWN_PROCESS, ROOT, test } from "./sandbox.ts";

const [CPP, PASCAL] = ["cpp", "pas"].map((extension) =>
  readFileSync(join(ROOT, `e2e/fixtures/solutions/perfect.${extension}`), "latin1"),
);
const cpp = (body, top = "") => `#include "bogdan.cpp"\n${top}\nint main() { int side, count; ${body} }`;
const pascal = (body, top = "") => `uses bogdan; var Side: Boolean; Count: Integer; ${top} begin ${body} end.`;
const asDosSavedIt = (source) => Buffer.from(`${source.replaceAll("\n", "\r\n")}\x1a`, "latin1");

async function grade(box, sources, flags = "") {
  const files = Object.entries(sources).map(([name, source]) => box.write(name, source).slice(2));
  const { ranking } = await box.json(["judge", ...files, ...flags.split(" ").filter(Boolean)], {
    code: 1,
    ...OWN_PROCESS,
  });
  return Object.fromEntries(ranking.map((entry) => [entry.source, entry]));
}

test("the suite is fixed, and covers the corners of the statement", () => {
  const boards = usualTests(1).map(({ board }) => board);
  const sum = ({ tickets }) => tickets.reduce((total, ticket) => total + ticket);
  expect(boards.map((board) => `${board.tickets.length} ${board.k} ${sum(board)}`).join(", ")).toMatchSnapshot();
  const corners = [
    ({ tickets }) => tickets.length === 1,
    ({ tickets, k }) => tickets.length === 100 && k === 1,
    ({ k }) => k === 100,
    ({ tickets }) => tickets.length > 9 && Math.max(...tickets) < 0,
    (board) => sum(board) > 2 ** 17,
  ];
  expect(corners.map((corner) => boards.some(corner))).toEqual([true, true, true, true, true]);
});

test("a correct solution scores 75, whatever lies beside it", async ({ box, need }) => {
  need("g++");
  box.write("bogdan.cpp", "#error not ours");
  const result = await box.json(["judge", box.write("alin.cpp", CPP)], OWN_PROCESS);
  expect(result).toMatchObject({ points: 75, max_points: 75 });
  expect(result.tests.map(({ points, total, guaranteed }) => [points, total - guaranteed])).toEqual(
    Array(15).fill([5, 0]),
  );
  const easy = await box.json("judge alin.cpp --opponent random --seed 4");
  expect(easy.tests.some(({ total, guaranteed }) => total > guaranteed)).toBe(true);
  expect(box.list(".tmp")).toEqual([]);
});

test("a class is ranked: old-style sources pass, greedy play and 16-bit sums lose points", async ({ box, need }) => {
  need("g++", "fpc");
  const borland = CPP.replace(
    '#include "bogdan.cpp"',
    '// \xbai \xfe\xe3r\xe2\n#include <IOSTREAM.H>\n#include <conio.h>\n#include <stdlib.h>\n#include "BOGDAN.CPP"\nint read, count; show(int x) { cout << x << endl; }',
  ).replace("int main() {", "void main(void) { clrscr(); randomize(); show(random(5)); getch();");
  const grades = await grade(
    box,
    {
      "ALIN.CPP": asDosSavedIt(borland),
      "alin.c": `#include <stdio.h>\n${CPP.replace("IncepeJoc();", 'IncepeJoc(); puts("move 0 1");')}`,
      "ALIN.PAS": asDosSavedIt(
        PASCAL.replace("uses bogdan;", "{ \xba\xfe } uses Crt, BOGDAN;").replace(
          "IncepeJoc;",
          "ClrScr; IncepeJoc; WriteLn(ReadKey); ReadLn;",
        ),
      ),
      "borland.cpp": `#include <math.h>\n#include <alloc.h>\nconst N = 9; enum bool { false, true };\nlong huge y1[N], index;\n${CPP.replace("IncepeJoc();", "for (int q = 0; q < N; q++) y1[q] = max(q, index);\nif (q != N || !true) return 1; IncepeJoc();")}`,
      "ticks.pas": PASCAL.replace("IncepeJoc;", "if (MemAvail > 0) and (MemL[$40:$6c] >= 0) then IncepeJoc;"),
      "short.cpp": CPP.replace("typedef long", "typedef short"),
      "short.pas": PASCAL.replace("Sum = LongInt", "Sum = Integer"),
      "greedy.cpp": CPP.replace("left - value[i + c][j]", "left").replace("right - value[i][j - c]", "right"),
    },
    "--out class",
  );
  expect(
    Object.values(grades)
      .map(({ source, rank }) => `${rank} ${source}`)
      .slice(0, 5),
  ).toEqual(["1 ALIN.CPP", "1 alin.c", "1 ALIN.PAS", "1 borland.cpp", "1 ticks.pas"]);
  expect(
    box
      .csv("class/judge.csv")
      .map(({ points }) => points)
      .slice(0, 5),
  ).toEqual(Array(5).fill("75"));
  for (const name of ["short.cpp", "short.pas"])
    expect(grades[name].points >= 35 && grades[name].points < 75).toBe(true);
  expect(grades["greedy.cpp"].tests[7]).toMatchObject({
    verdict: "below-optimum",
    points: 0,
    first_mistake: { regret: expect.any(Number) },
  });
});

test.for([
  [
    "g++",
    {
      "call-before-start.cpp": cpp("ValoareN();"),
      "second-start.cpp": cpp("IncepeJoc(); IncepeJoc();"),
      "illegal-move.cpp": cpp("IncepeJoc(); MutaAlin(Stanga, ValoareK() + 1);"),
      "illegal-move.side.cpp": cpp("IncepeJoc(); MutaAlin(2, 1);"),
      "reply-too-early.cpp": cpp("IncepeJoc(); MutaBogdan(side, count);"),
      "ended-early.cpp": cpp("IncepeJoc(); MutaAlin(Stanga, 1);"),
      "time-limit.cpp": cpp('IncepeJoc(); for (;;) puts("flood");', "#include <stdio.h>"),
      "time-limit.sum.cpp": cpp(
        "IncepeJoc(); for (;;) { usleep(300000); MutaAlin(Stanga, 1); }",
        "#include <unistd.h>",
      ),
      "memory-limit.cpp": cpp("IncepeJoc(); for (;;) kept = new char[1 << 20];", "char *volatile kept;"),
      "memory-limit.static.cpp": cpp(
        "IncepeJoc(); MutaAlin(Stanga, huge[ValoareN()] + 1);",
        "volatile char huge[200 << 20];",
      ),
      "runtime-error.cpp": cpp("IncepeJoc(); *(volatile int *)0 = 1;"),
      "compile-error.cpp": cpp("Incepe();"),
    },
  ],
  [
    "fpc",
    {
      "call-before-start.pas": pascal("MutaAlin(Stanga, 1)"),
      "second-start.pas": pascal("IncepeJoc; IncepeJoc"),
      "illegal-move.pas": pascal("IncepeJoc; MutaAlin(Dreapta, 0)"),
      "reply-too-early.pas": pascal("IncepeJoc; MutaBogdan(Side, Count)"),
      "ended-early.pas": pascal("IncepeJoc"),
      "time-limit.pas": pascal("IncepeJoc; repeat until False"),
      "memory-limit.pas": pascal("IncepeJoc; repeat GetMem(P, 60000) until False", "P: Pointer;"),
      "runtime-error.pas": pascal("IncepeJoc; WriteLn(1 div ValoareBilet(0))"),
      "compile-error.pas": pascal("Incepe"),
    },
  ],
])("each verdict has a solution for %s that earns it", async ([compiler, sources], { box, need }) => {
  need(compiler);
  box.write("board.txt", "9 1\n1 2 3 4 5 6 7 8 9");
  const grades = await grade(box, sources, "--boards-file board.txt --time-limit 800ms --memory 64MB");
  for (const name of Object.keys(sources)) {
    expect(grades[name], name).toMatchObject({ points: 0, tests: [{ verdict: name.split(".")[0] }] });
    if (name.startsWith("compile")) expect(grades[name].compile_error).toMatch(/^compile-error\..*Incepe/);
  }
});

test("sources in today's Pascal or with Borland's string functions compile, and one that never answers did not start", async ({
  box,
  need,
}) => {
  need("g++", "fpc");
  const names = ["result-read.pas", "empty-parens.pas", "strrev.cpp", "no-include.cpp"];
  const sources = Object.fromEntries(names.map((name) => [name, readFileSync(caseFile(name))]));
  sources["strings.cpp"] = cpp(
    `char s[9] = "aBc", t[9]; if (strcmp(strupr(strrev(s)), "CBA") || strcmp(strlwr(s), "cba") || stricmp(s, "CBA") || strncmpi(s, "CBx", 2) ||
     strcmp(strnset(s, 'x', 2), "xxa") || strcmp(strset(s, 'y'), "yyy") || strcmp(ultoa(255, t, 16), "ff")) return 1; IncepeJoc(); MutaAlin(Stanga, 1);`,
    "#include <string.h>",
  );
  box.write("board.txt", "1 1 5");
  const grades = await grade(box, sources, "--boards-file board.txt");
  expect(grades["no-include.cpp"].start_error).toBe("it exited with code 0");
  expect(Object.keys(sources).map((name) => grades[name].compile_error ?? grades[name].points)).toEqual([
    ...[75, 75, 75],
    0,
    75,
  ]);
});

test("a broken toolchain is not the contestant's fault", async ({ box }) => {
  box.write("tools/bin/g++", "#!/bin/sh\necho 'ld: cannot find -lstdc++'; exit 1");
  await box.shell("chmod +x tools/bin/g++");
  const env = { PATH: `${box.path("tools/bin")}:${process.env.PATH}` };
  await box.refuses(
    ["judge", box.write("a.cpp", CPP)],
    /cannot compile even an empty solution.*\nld: cannot find -lstdc/,
    { code: 3, env },
  );
});

test.skipIf(!canConfine())(
  "a link to Python that the sandbox cannot see is named, with a cure",
  async ({ box, need }) => {
    need("python3");
    await box.shell(`mkdir links; ln -s "$(python3 -c 'import sys; print(sys.executable)')" links/python3`);
    const env = { PATH: `${box.path("links")}:${process.env.PATH}` };
    const command = ["judge", box.write("a.py", "print('L1')")];
    const { code, stderr } = await box.turneu(command, { env });
    expect(code).toBe(3);
    expect(stderr).toMatch(/python3 works, but not in the sandbox, which may not see the link .*links\/python3/);
    const PYTHON = /PYTHON=(\S+):/.exec(stderr)[1];
    expect((await box.turneu(command, { env: { ...env, PYTHON } })).stdout).toContain("/ 75 points");
  },
);

test("a solution is an entrant, perfect from the second seat too", async ({ box, need }) => {
  need("g++", "fpc");
  const entrants = `bogdan:${box.write("a.cpp", CPP)} bogdan:${box.write("a.pas", PASCAL)}`;
  const { leaderboard } = await box.json(`run ${entrants} random --boards 12 --n 1..12 --k 1..12`, OWN_PROCESS);
  expect(leaderboard.slice(0, 2)).toMatchObject(Array(2).fill({ forfeits: 0, mean_regret: 0, games: 48 }));
  expect((await box.json("hunt bogdan:a.pas --boards 8", OWN_PROCESS)).found).toBe(false);
  expect((await box.json("bench bogdan:a.pas --boards 2 --time-limit 1ms", OWN_PROCESS)).results).toMatchObject([
    { mean_regret: 0, mean_us: expect.any(Number) },
  ]);
  await box.refuses(
    ["run", `bogdan:${box.write("b.pas", "begin oops end.")}`, "greedy"],
    /b.pas does not compile:\nb.pas\(1,7\) Error/,
  );
});

test("with bubblewrap, neither the compiler nor the solution can reach the user's files", async ({
  box,
  need,
  skip,
}) => {
  need("g++", "bwrap");
  if (!canConfine()) skip("this machine forbids the namespaces that bubblewrap needs");
  box.write("private.h", "int secret;");
  const prying = `if (fopen("${box.path("private.h")}", "r")) return 1; fopen("${box.path("left-behind")}", "w"); IncepeJoc();`;
  const grades = await grade(box, {
    "run.cpp": `#include <stdio.h>\n${CPP.replace("IncepeJoc();", prying)}`,
    "build.cpp": `#define FILE_ "${box.path("private.h")}"\n#include FILE_\n${CPP}`,
  });
  expect([grades["run.cpp"].points, existsSync(box.path("left-behind"))]).toEqual([75, false]);
  expect(grades["build.cpp"].compile_error).toMatch(/private.h: No such file/);
});

test("without bubblewrap it says so, and without a compiler it names the package", async ({ box, need }) => {
  need("g++");
  box.write("bin/.keep", "");
  for (const tool of ["g++", "as", "ld"]) symlinkSync(findTool(tool), box.path("bin", tool));
  const env = { PATH: box.path("bin") };
  const { code, stderr } = await box.turneu(["judge", box.write("a.cpp", CPP)], { env });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^warning: .* unconfined\n$/)]);
  await box.refuses(["judge", box.write("a.pas", PASCAL)], /install the package fp-compiler/, { code: 3, env });
});
