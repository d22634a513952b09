import { basename } from "node:path";
import { InputError } from "../../games/input-error.ts";

/** An entrant's own code does not compile or load. With --keep-going the others play on without it. */
export class CannotStart extends InputError {
  readonly stage: "does not compile" | "cannot start" | "cannot play one game";
  /** What the compiler or the loader said. */
  readonly detail: string;

  /** A `detail` that begins with a line break is shown below the name. */
  constructor(name: string, stage: CannotStart["stage"], detail: string) {
    super(`${name} ${stage}:${detail.startsWith("\n") ? "" : " "}${detail}`);
    this.stage = stage;
    this.detail = detail.trim();
  }
}

/** The line of a compiler's or a loader's message that says most. */
export function keyLine(detail: string): string {
  const lines = detail.split("\n").map((line) => line.trim());
  return lines.find((line) => /error\b|exception\b|fatal|undefined/i.test(line)) ?? lines[0];
}

/** A program runs from a copy under another name. This puts its author's own name for it into a traceback. */
export function withOwnFileName(output: string, path: string): string {
  return output.replace(/(?<=^|["( ])\/[^\n"(]*\/home-\w+\/(?:[^\s"]*\/)?(?:submission\.\w+|bot\.[cm]js)/gm, () =>
    basename(path),
  );
}
