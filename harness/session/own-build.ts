import { once } from "node:events";
import { InputError } from "../../games/input-error.ts";
import { atExit } from "../base/at-exit.ts";
import { killGroup, launch } from "../base/launch.ts";
import { Tail } from "../base/tail.ts";
import { endingText } from "../players/child.ts";

/** The command of --build. It runs at most once in each folder. */
export class OwnBuild {
  readonly command: string;
  private readonly builds = new Map<string, Promise<void>>();

  constructor(command: string) {
    this.command = command;
  }

  in(folder: string): Promise<void> {
    const build = this.builds.get(folder) ?? this.run(folder);
    this.builds.set(folder, build);
    return build;
  }

  private async run(cwd: string): Promise<void> {
    const child = launch({ script: `exec 2>&1; ${this.command}`, cwd, stdio: ["ignore", "pipe", "ignore"] });
    const callOff = atExit(() => killGroup(child));
    const output = new Tail();
    child.stdout?.setEncoding("utf8").on("data", (text: string) => output.add(text));
    const [code, signal] = await once(child, "close").finally(callOff);
    if (code === 0) return;
    throw new InputError(`--build failed: ${endingText({ code, signal, output: "" })}\n${output.text}`.trim(), {
      kind: "build-failed",
    });
  }
}
