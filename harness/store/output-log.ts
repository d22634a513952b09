import { existsSync, readFileSync } from "node:fs";
import { printableLines } from "../base/printable.ts";
import { Tail } from "../base/tail.ts";
import { replaceFile } from "../base/write-file.ts";

/** output.log: the end of what each bot printed. A resumed run adds to what the file has. */
export class OutputLog {
  private readonly path: string;
  private readonly tails = new Map<string, Tail>();
  private hasNews = false;

  constructor(path: string, labels: string[]) {
    this.path = path;
    let label: string | undefined;
    for (const line of existsSync(path) ? readFileSync(path, "utf8").split(/^/m) : []) {
      const heading = labels.find((known) => line === `${printableLines(`--- ${known} ---`)}\n`);
      label = heading ?? label;
      if (heading === undefined && label !== undefined) this.add(label, line);
    }
    this.hasNews = false;
  }

  add(label: string, text: string): void {
    if (!this.tails.has(label)) this.tails.set(label, new Tail());
    this.tails.get(label)?.add(text);
    this.hasNews = true;
  }

  save(): void {
    const sections = [...this.tails].map(([label, tail]) => `--- ${label} ---\n${tail.text.trimEnd()}\n`).sort();
    if (this.hasNews) replaceFile(this.path, printableLines(sections.join("\n")));
  }
}
