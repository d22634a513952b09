// Follows the guides as a reader would, and checks that they show what really happens.
//
// - A code block with `file=NAME` after its language is saved as that file. If it is a diff, it changes one line there.
// - Each command of an `sh` block must exit with 0, unless it ends in the comment `# exits with N`.
// - A `text` block holds lines that the command before it must print, in that order.
import { cpSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect } from "vitest";
import { codeBlocksOf, readPage } from "./markdown.ts";
import { ROOT, type Sandbox, test } from "./sandbox.ts";

const ENVIRONMENT = {
  // The system's Python starts much faster than a version manager's wrapper. Debian keeps Stockfish in /usr/games.
  PATH: [dirname(process.execPath), "/usr/bin", process.env.PATH, "/usr/games"].join(delimiter),
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
  GITHUB_STEP_SUMMARY: "summary.md",
};

/** The tests share their machine, so the gate's timing is made short and its verdict on speed lenient. */
const LENIENT = "--threshold 10000% --time-limit 1ms";
const GATE_COMMAND = /turneu (bench|bisect) \S+/;

/** Runs one command of a page, checks its exit code, and returns what it printed. */
async function runCommand(box: Sandbox, command: string, folder = "."): Promise<string> {
  const expectedCode = Number(/# exits with (\d+)$/.exec(command)?.[1] ?? 0);
  const script = command.replace("npx turneu", "turneu").replace(GATE_COMMAND, `$& ${LENIENT}`);
  const { code, stdout, stderr } = await box.shell(`set -o pipefail; cd ${folder}; ${script}`, { env: ENVIRONMENT });
  expect(code, `${command}\n${stdout}${stderr}`).toBe(expectedCode);
  return stdout;
}

/** An output's lines, without the times, commit hashes and column widths that differ from run to run. */
function steadyLines(output: string, command: string): string[] {
  let text = output.replace(/[\d.,]+ (ns|µs|ms|s)\b/g, "TIME").replace(/\b[0-9a-f]{7}(?=:)/g, "COMMIT");
  // The gate's match is shorter on a slow machine.
  if (GATE_COMMAND.test(command)) text = text.replace(/\d+ Elo|\d+ pairs/g, "FIGURE");
  const lines = text.split("\n").map((line) => line.trim().replace(/ +/g, " "));
  return lines.filter((line) => line !== "");
}

function changeLine(box: Sandbox, file: string, diff: string): void {
  const [removed, added] = diff.split("\n").map((line) => line.slice(1));
  expect(box.read(file)).toContain(removed);
  box.write(file, box.read(file).replace(removed, added));
}

/** Does all that a page says, in a folder of the sandbox. Returns what the last command printed. */
async function follow(box: Sandbox, page: string, folder = "."): Promise<string> {
  let lastCommand = "";
  let lastOutput = "";
  for (const { language, file, text } of codeBlocksOf(page)) {
    if (file && language === "diff") {
      changeLine(box, join(folder, file), text);
    } else if (file) {
      box.write(join(folder, file), text);
    } else if (language === "sh") {
      // An indented line continues the command above it.
      for (const command of text.trim().split(/\n(?=\S)/)) {
        lastCommand = command;
        lastOutput = await runCommand(box, command, folder);
      }
    } else if (language === "text") {
      const shown = steadyLines(text, lastCommand);
      const printed = steadyLines(lastOutput, lastCommand).filter((line) => shown.includes(line));
      expect(printed, `${lastCommand}\n${lastOutput}`).toEqual(shown);
    }
  }
  return lastOutput;
}

/** The part of a page under a second-level heading. */
function sectionOf(page: string, heading: string): string {
  const section = page.split(/^## /m).find((part) => part.startsWith(`${heading}\n`));
  if (section === undefined) throw new Error(`the page has no section "${heading}"`);
  return section;
}

test("the README's three jobs", async ({ box, need }) => {
  need("git");
  await runCommand(box, "npx turneu new mybot; git init -b main; git add mybot.ts; git commit -m start");
  expect(await follow(box, sectionOf(readPage("README.md"), "Three jobs"))).toContain("best_move,regret");
});

test("the guide to a bot in CI", async ({ box, need }) => {
  need("git");
  const page = readPage("docs/guides/bot-in-ci.md");
  expect(await follow(box, page)).toMatch(/^The first weaker commit is \w+: Tidy the loop$/m);

  // The guide's last commits stand for a pull request that breaks the bot.
  const [, workflowStep] = /- run: (npx turneu .*)/.exec(page);
  await runCommand(box, "git update-ref refs/remotes/origin/main v1");
  await runCommand(box, `${workflowStep} # exits with 1`);
  expect(box.read("summary.md")).toContain("Failed: mybot plays worse");
});

test("the guide to a contest", async ({ box, need }) => {
  need("python3");
  await follow(box, readPage("docs/guides/contest.md"));
  expect(box.read("submission/solver.py")).toBe(box.read("solver.py"));
  expect(box.list("versions")).toContain("report.html");
});

test("the guide to a class", async ({ box, need }) => {
  need("python3", "bwrap");
  await follow(box, readPage("docs/guides/class.md"));
  expect(box.csv("grades/judge.csv").map(({ label }) => label)).toEqual(["ben", "ana", "dan"]);
  expect(box.list("notes")).toEqual(["ana.md", "ben.md", "dan.md"]);
  expect(box.list("final")).toContain("report.html");
});

test("the guide to an analysis", async ({ box, need }) => {
  need("sqlite3");
  await follow(box, readPage("docs/guides/analysis.md"));
  expect(box.read("games.parquet")).toMatch(/^PAR1/);
  expect(box.list("ratings")).toContain("report.html");
});

test("the chess example's match against Stockfish", async ({ box, need }) => {
  need("/usr/games/stockfish");
  const folder = "examples/chess";
  cpSync(join(ROOT, folder), box.path(folder), { recursive: true });
  for (const name of ["dist", "node_modules"]) symlinkSync(join(ROOT, name), box.path(name));
  const ratings = await follow(box, sectionOf(readPage(`${folder}/README.md`), "Play Stockfish"), folder);
  expect(ratings).toContain("4 games of 2 players");
  expect(ratings).toMatch(/^1 +fish /m);
});
