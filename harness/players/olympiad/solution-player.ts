import { performance } from "node:perf_hooks";
import type { Board, Position } from "../../../games/tickets/board.ts";
import { canSet } from "../../base/resource-limits.ts";
import { durationText, memoryText } from "../../base/units.ts";
import type { Fault } from "../../core/fault.ts";
import { BotFault } from "../../core/fault.ts";
import type { Limits } from "../../core/plan.ts";
import type { Player } from "../../core/player.ts";
import { Child, type Ending, endingText, withSignal } from "../child.ts";
import type { Host } from "../program-player.ts";
import { canConfine, confined } from "../sandbox.ts";
import { MAX_FILE_BYTES, USUAL_MEMORY } from "./task-limits.ts";
import { Translator } from "./translator.ts";

export type BogdanRule =
  "call-before-start" | "second-start" | "reply-too-early" | "ended-early" | "memory-limit" | "runtime-error";

const PASCAL_HEAP_OVERFLOW = 203;

const broke = (rule: BogdanRule, reason: Fault["reason"], detail: string) => new BotFault(reason, detail, rule);

/** An olympiad solution, compiled against the BOGDAN library. The statement has one game to a process. */
export class SolutionPlayer implements Player {
  private readonly host: Host;
  private readonly program: string;
  private readonly label: string;
  private readonly limits: Limits;
  private readonly memoryBytes: number;
  private child: Child | undefined;
  private hasGreeted = false;
  private translator!: Translator;
  private spentMs = 0;

  constructor(host: Host, program: string, label: string, limits: Limits) {
    this.host = host;
    this.program = program;
    this.label = label;
    this.limits = limits;
    this.memoryBytes = limits.memoryBytes ?? USUAL_MEMORY;
  }

  prepare(): Promise<void> | undefined {
    return this.child ? undefined : this.launch();
  }

  private async launch(): Promise<void> {
    const { playerId, heartbeat, supervisor, startUpMs } = this.host;
    const { label } = this;
    // Only the default limit may be left out, which the judge reports.
    const isLimited = this.limits.memoryBytes !== undefined || canSet({ dataBytes: this.memoryBytes });
    const dataBytes = isLimited ? this.memoryBytes : undefined;
    const start = canConfine() ? confined('exec "$@"', { shown: [this.program] }) : 'exec "$@"';
    const script = `ulimit -s ${Math.ceil(this.memoryBytes / 1024)} 2>/dev/null; ${start}`;
    const args = [this.program];
    const child = new Child(
      await supervisor.launch({ script, args, privatePipes: true, dataBytes, fileBytes: MAX_FILE_BYTES, label }),
      supervisor,
      heartbeat,
    );
    this.child = child;
    this.hasGreeted = false;
    child.startUp(
      playerId,
      startUpMs,
      () => child.receive(),
      () => "it never reached the library; does it include it?",
    );
    this.hasGreeted = true;
  }

  start(setup: unknown): undefined {
    this.translator = new Translator(setup as Board);
    this.spentMs = 0;
  }

  move(view: unknown): unknown {
    const child = this.child as Child;
    const began = performance.now();
    child.send(this.translator.line(view as Position));
    const [word, first, second] = child.receive().split(" ");
    this.spentMs += performance.now() - began;
    const { gameTimeMs = Infinity } = this.limits;
    if (this.spentMs > gameTimeMs) throw new BotFault("timeout", `it ran for more than ${durationText(gameTimeMs)}`);
    if (word === "early") throw broke("call-before-start", "illegal", `it called ${first} before IncepeJoc`);
    if (word === "again") throw broke("second-start", "illegal", "it called IncepeJoc a second time");
    if (word === "unasked") throw broke("reply-too-early", "illegal", "it called MutaBogdan before its first MutaAlin");
    if (word === "memory") throw this.outOfMemory();
    if (word !== "move") throw broke("runtime-error", "crash", "it wrote over the library's line to the judge");
    if (first !== "0" && first !== "1")
      throw new BotFault("illegal", `it gave the side ${first}, but Stanga is 0 and Dreapta is 1`);
    return this.translator.move(view as Position, Number(first), Number(second));
  }

  private outOfMemory(): BotFault {
    return broke("memory-limit", "crash", `it needed more than ${memoryText(this.memoryBytes)} of memory`);
  }

  private explain(ending: Ending): Fault {
    // A program whose variables do not fit is killed as it is loaded.
    const isTooLarge = !this.hasGreeted && ending.signal === "SIGSEGV";
    if (isTooLarge || ending.code === PASCAL_HEAP_OVERFLOW || /EOutOfMemory/.test(ending.output))
      return this.outOfMemory().fault;
    if (ending.code === 0) {
      return broke(
        "ended-early",
        "crash",
        `it ended ${this.hasGreeted ? "before the game did" : "without using the library"}`,
      ).fault;
    }
    return broke("runtime-error", "crash", endingText(ending) ?? "it closed the library's line to the judge").fault;
  }

  finish(fault: Fault | undefined): Promise<Fault | undefined> | undefined {
    const { child } = this;
    this.child = undefined;
    return child?.stop(fault).then((ending) => {
      if (fault?.reason === "crash" && !fault.rule) Object.assign(fault, this.explain(withSignal(ending)));
      if (fault) fault.output = ending.output;
      return fault;
    });
  }

  end(): undefined {}

  takeOutput(): string {
    return "";
  }

  close(): Promise<unknown> | undefined {
    return this.finish(undefined);
  }
}
