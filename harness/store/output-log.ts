import { existsSync, readFileSync } from "node:fs";
import { printableLines } from "../base/printable.ts";
import { Tail } from "../base/tail.ts";
import { replaceFile } from "../base/write-file.ts";

/** Keeps output.log, which holds the end of what each bot printed. A resumed run adds to what the file has. */
export class OutputLog {
  private readonly path: string;
  private readonly tails = new Map<string, Tail>();
  private hasNewOutput = false;

  constructor(path: string, labels: string[]) {
    this.path = path;
    if (existsSync(path)) this.restore(readFileSync(path, "utf8"), labels);
    this.hasNewOutput = false;
  }

  /** Reads back the sections of an earlier log. Each begins with a heading that names a bot. */
  private restore(text: string, labels: string[]): void {
    let currentLabel: string | undefined;
    for (const line of text.split(/^/m)) {
      const headingLabel = labels.find((label) => line === `${printableLines(`--- ${label} ---`)}\n`);
      if (headingLabel !== undefined) currentLabel = headingLabel;
      else if (currentLabel !== undefined) this.add(currentLabel, line);
    }
  }

  add(label: string, text: string): void {
    if (!this.tails.has(label)) this.tails.set(label, new Tail());
    this.tails.get(label)?.add(text);
    this.hasNewOutput = true;
  }

  save(): void {
    if (!this.hasNewOutput) return;
    const sections = [...this.tails].map(([label, tail]) => `--- ${label} ---\n${tail.text.trimEnd()}\n`).sort();
    replaceFile(this.path, printableLines(sections.join("\n")));
  }
}
