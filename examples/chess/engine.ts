import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** An error shows this many of the engine's last lines. */
const LINES_SHOWN = 5;

interface Question {
  /** The first word of the line that ends the answer. */
  lastWord: string;
  resolve(lines: string[]): void;
  reject(error: Error): void;
}

/** The process of a UCI engine. */
export class Engine {
  readonly path: string;
  private readonly child: ChildProcessWithoutNullStreams;
  private question: Question | undefined;
  /** What it has printed since it was last asked something. */
  private lines: string[] = [];
  private death: Error | undefined;

  constructor(path: string) {
    this.path = path;
    this.child = spawn(path);
    createInterface({ input: this.child.stdout }).on("line", (line) => this.hear(line.trim()));
    createInterface({ input: this.child.stderr }).on("line", (line) => this.lines.push(line));
    // Writing to a dead engine fails too, but its exit says more.
    this.child.stdin.on("error", () => {});
    this.child.on("error", ({ code, message }: NodeJS.ErrnoException) => {
      const isMissing = code === "ENOENT";
      this.die(
        isMissing ? "was not found; name its program with the option path" : `could not be started (${message})`,
      );
    });
    this.child.on("close", (code, signal) => this.die(signal ? `was ended by ${signal}` : `exited with ${code}`));
  }

  /** Whether it is alive, and owes no answer to a game that it has lost on time. */
  get isUsable(): boolean {
    return this.death === undefined && this.question === undefined;
  }

  /** Sends commands, and returns the lines up to the first that begins with `lastWord`. */
  ask(commands: string[], lastWord: string): Promise<string[]> {
    if (this.death) return Promise.reject(this.death);
    this.lines = [];
    this.child.stdin.write(`${commands.join("\n")}\n`);
    return new Promise((resolve, reject) => {
      this.question = { lastWord, resolve, reject };
    });
  }

  kill(): void {
    this.question = undefined;
    this.child.kill("SIGKILL");
  }

  private hear(line: string): void {
    this.lines.push(line);
    const { question } = this;
    if (!question || !line.startsWith(question.lastWord)) return;
    this.question = undefined;
    question.resolve(this.lines.slice());
  }

  private die(how: string): void {
    const output = this.lines.slice(-LINES_SHOWN).join(" | ");
    this.death ??= new Error(`the engine ${this.path} ${how}${output && `, after it printed: ${output}`}`);
    this.question?.reject(this.death);
    this.question = undefined;
  }
}
