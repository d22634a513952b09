// What the end-to-end tests share: a folder for each test, and the built command run inside it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parse } from "csv-parse/sync";
// esbuild keeps the working directory in which it was loaded, and that must not be a folder that a test removes.
import "esbuild";
import { test as base, expect, vi } from "vitest";
import { runCli } from "../dist/harness/cli/run-cli.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const CLI = join(ROOT, "dist/bundles/cli.cjs");

/** This is read once, since a command in this process changes TMPDIR while it runs. */
const TEMPORARY = tmpdir();

/** A small input on which something once went wrong. */
export const caseFile = (name) => join(ROOT, "e2e/fixtures/cases", name);

/** The option of `json` and `refuses` for a test that needs the real process. */
export const OWN_PROCESS = { ownProcess: true };

export function findTool(name) {
  return spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout.trim() || undefined;
}

export async function until(condition, what, seconds = 90) {
  for (const end = Date.now() + 1000 * seconds; !(await condition()); await sleep(20)) {
    if (Date.now() > end) throw new Error(`gave up waiting for ${what}`);
  }
}

export function isAlive(pid) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

/** A command is a string of words, or a list of them. */
const wordsOf = (command) => (Array.isArray(command) ? command : command.split(" "));

/** A stream that keeps what is written to it. */
class Capture extends Writable {
  #chunks = [];

  _write(chunk, _encoding, done) {
    this.#chunks.push(chunk);
    done();
  }

  get text() {
    return Buffer.concat(this.#chunks).toString();
  }
}

/** The process has one working directory and one environment, so it runs one command at a time. */
let isRunningCommand = false;

export class Sandbox {
  folder = realpathSync(mkdtempSync(join(TEMPORARY, "turneu test é-")));
  #children = [];

  constructor() {
    mkdirSync(this.path(".tmp"));
  }

  path = (...parts) => join(this.folder, ...parts);
  read = (name) => readFileSync(this.path(name), "utf8");
  list = (name = ".") =>
    readdirSync(this.path(name))
      .filter((entry) => entry !== ".tmp")
      .sort();
  csv = (name, options = {}) => parse(this.read(name), { columns: true, bom: true, ...options });

  /** Copies these of the small inputs here. */
  bring(...names) {
    for (const name of names) this.write(name, readFileSync(caseFile(name)));
  }

  write(name, contents) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), contents);
    return `./${name}`;
  }

  #environment() {
    return {
      TURNEU_QUEUE: undefined,
      NODE_EXTRA_CA_CERTS: undefined,
      TURNEU_CACHE: `${this.folder} cache`,
      TMPDIR: this.path(".tmp"),
    };
  }

  /** Starts any program. `done` resolves when it has ended. */
  spawn(program, args, { input = "", env = {} } = {}) {
    const child = spawn(program, args, {
      cwd: this.folder,
      env: { ...process.env, ...this.#environment(), ...env },
    });
    const started = { child, stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (started[name] += text));
    child.stdin.on("error", () => {}).end(input);
    started.done = once(child, "close").then(([code]) => ({ code, stdout: started.stdout, stderr: started.stderr }));
    this.#children.push(started);
    return started;
  }

  /** Starts the built command as a process of its own. */
  start(command, options) {
    return this.spawn(process.execPath, [options?.cli ?? CLI, ...wordsOf(command)], options);
  }

  /** Runs the built command as a process of its own. */
  turneu = (command, options) => this.start(command, options).done;

  /**
   * Runs a command inside the test's process, which saves starting Node and loading turneu. Use `turneu` instead to
   * test the environment, standard input, signals, the exit, or a bot that hangs or harms its process. A command that
   * starts very many programs is faster there too, since the test's process is large and slow to fork.
   */
  async inProcess(command) {
    if (isRunningCommand) return this.turneu(command);
    isRunningCommand = true;
    const home = process.cwd();
    const stdout = new Capture();
    const stderr = new Capture();
    try {
      process.chdir(this.folder);
      for (const [name, value] of Object.entries(this.#environment())) vi.stubEnv(name, value);
      const code = await runCli(wordsOf(command), { stdout, stderr });
      return { code, stdout: stdout.text, stderr: stderr.text };
    } finally {
      vi.unstubAllEnvs();
      process.chdir(home);
      isRunningCommand = false;
    }
  }

  /** The command gets a process of its own if `ownProcess` asks for one, or if it has an `env`, an `input` or another `cli`. */
  #run(command, { ownProcess = false, ...options }) {
    if (ownProcess || options.env || options.input || options.cli) return this.turneu(command, options);
    return this.inProcess(command);
  }

  /** Runs a shell script in which `turneu` is the built command. */
  shell = (script, options) =>
    this.spawn("bash", ["-ec", `turneu() { "${process.execPath}" "${CLI}" "$@"; }\n${script}`], options).done;

  async json(command, { code = 0, ...options } = {}) {
    const result = await this.#run([...wordsOf(command), "--json"], options);
    expect(result.code, result.stderr).toBe(code);
    return JSON.parse(result.stdout);
  }

  /** Expects a one- or two-line refusal, and nothing written. */
  async refuses(command, message, { code = 2, ...options } = {}) {
    const before = this.list();
    const result = await this.#run(command, options);
    expect(result.stderr).toMatch(message);
    expect(result.stderr).not.toMatch(/^\s+at /m);
    expect([result.code, result.stdout]).toEqual([code, ""]);
    expect(this.list()).toEqual(before);
  }

  /** A run's CSV files without their times. */
  timeless(folder) {
    const files = this.list(folder).filter((name) => name.endsWith(".csv"));
    const strip = (row) => Object.fromEntries(Object.entries(row).filter(([column]) => !column.endsWith("_us")));
    return Object.fromEntries(
      files.map((name) => [
        name,
        this.csv(join(folder, name))
          .map((row) => JSON.stringify(strip(row)))
          .join("\n"),
      ]),
    );
  }

  async remove() {
    for (const { child } of this.#children) if (child.exitCode === null) child.kill("SIGKILL");
    await Promise.all(this.#children.map(({ done }) => done));
    for (const folder of [this.folder, `${this.folder} cache`])
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** `box` is the test's own folder. `need` skips the test if a tool is missing, or fails it in CI. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
  box: async ({}, use) => {
    const box = new Sandbox();
    await use(box);
    await box.remove();
  },
  need: async ({ skip }, use) => {
    await use((...tools) => {
      const missing = tools.find((tool) => !findTool(tool));
      if (missing && process.env.CI) throw new Error(`${missing} must be installed in CI`);
      if (missing) skip(`${missing} is not installed`);
    });
  },
});

/** The source of a module for the ticket game. `move` is the body of the chooser. */
export const ticketBot = (move, { setUp = "", top = "" } = {}) => `${top}
export default { game: "tickets", start(board, { random, options }) { const { tickets, k } = board; ${setUp}
  return (view) => { const { from, to } = view; ${move}; return { side: "left", count: 1 }; }; } };`;
