import { describeValue } from "../base/describe-thrown.ts";
import { Tail } from "../base/tail.ts";
import { durationText } from "../base/units.ts";
import type { Fault } from "../core/fault.ts";
import { BotFault, ranOutOfTime } from "../core/fault.ts";
import type { Heartbeat } from "../core/heartbeat.ts";
import type { BotFacts, Seated } from "../core/player.ts";
import { type Player, RestartGame } from "../core/player.ts";
import { Child, endingText, type Launch, type Supervisor, withSignal } from "./child.ts";
import type { Dialect } from "./dialects.ts";

/** Where a player runs. */
export interface Host {
  playerId: number;
  heartbeat: Heartbeat;
  supervisor: Supervisor;
  startUpMs: number;
}

/** A process that speaks the line protocol, kept from game to game. */
export class ProgramPlayer implements Player {
  readonly isProcess = true;
  private readonly host: Host;
  private launch: Launch;
  /** For a program, whose options are part of its command. */
  private readonly scriptFor: ((options: Record<string, string>) => string) | undefined;
  private options: Record<string, string> | undefined;

  private readonly dialect: Dialect;
  private readonly comments = new Tail();
  private child: Child | undefined;
  /** After an illegal move the process is kept, though it may have given up or lost its place. */
  private madeIllegalMove = false;
  private lastSkipped = "";
  private hasMoved = false;
  /** Whether it has been asked for a move in this game. */
  private isPlaying = false;
  private seat: Seated | undefined;
  warning: string | undefined;
  /** The options that the process has been told. */
  private optionsText: string | undefined;
  facts: BotFacts | undefined;

  constructor(host: Host, launch: Launch, dialect: Dialect, scriptFor?: ProgramPlayer["scriptFor"]) {
    this.scriptFor = scriptFor;
    this.host = host;
    this.launch = launch;

    this.dialect = dialect;
  }

  prepare(options: Record<string, string>): Promise<void> | undefined {
    if (options !== this.options && this.scriptFor) {
      const script = this.scriptFor(options);
      if (script !== this.launch.script && this.child) this.child.usable = false;
      this.launch = { ...this.launch, script };
      this.options = options;
    }
    const text = this.dialect.options?.(options);
    if (this.child?.usable && text === this.optionsText) return undefined;
    return this.getReady(text);
  }

  private async getReady(text: string | undefined): Promise<void> {
    if (!this.child?.usable || this.madeIllegalMove) await this.restart();
    const child = this.child as Child;
    this.optionsText = text;
    if (text === undefined) return;
    const tell = () => {
      child.send(text);
      this.awaitReady(child);
    };
    child.startUp(this.host.playerId, this.host.startUpMs, tell, () => "it did not take its options");
  }

  private async restart(): Promise<void> {
    const { playerId, heartbeat, supervisor, startUpMs } = this.host;
    await this.close();
    const child = new Child(await supervisor.launch(this.launch), supervisor, heartbeat);
    this.child = child;
    this.hasMoved = false;
    this.madeIllegalMove = false;
    const greet = () => {
      child.send(this.dialect.greeting());
      const said = this.awaitReady(child, (line) => {
        const doubt = this.dialect.hear(line);
        if (doubt) this.warning = `${this.launch.label}: ${doubt}`;
      });
      this.facts = this.dialect.facts(said);
    };
    child.startUp(playerId, startUpMs, greet, () => {
      const hint = this.lastSkipped
        ? `its last line was ${describeValue(this.lastSkipped)}`
        : "does it flush its output?";
      return `it did not answer the greeting with "ready" within ${durationText(startUpMs)}; ${hint}`;
    });
  }

  /** Whatever comes before "ready" is a banner or is left over from the last game. */
  private awaitReady(child: Child, onSkipped?: (line: string) => void): string {
    for (;;) {
      const line = this.nextLine(child);
      if (/^ready(\s|$)/i.test(line)) return line.slice("ready".length).trim();
      this.lastSkipped = line;
      onSkipped?.(line);
      this.comments.add(`${line}\n`);
    }
  }

  /** Undefined for a question, a report of numbers, a comment or a blank line. */
  private readLine(child: Child): string | undefined {
    const line = child.receive();
    const numbers = this.dialect.numbers(line);
    if (numbers) {
      // Before the first move of a game, such a line is left over from the game before.
      if (this.isPlaying) this.seat?.turn.record(numbers);
      return undefined;
    }
    const answer = this.dialect.answer?.(line, this.seat);
    if (answer !== undefined) child.send(answer);
    if (line.startsWith("#")) this.comments.add(`${line}\n`);
    return answer !== undefined || line === "" || line.startsWith("#") ? undefined : line;
  }

  private nextLine(child: Child): string {
    for (;;) {
      const line = this.readLine(child);
      if (line !== undefined) return line;
    }
  }

  start(setup: unknown, seat: Seated): undefined {
    this.seat = seat;
    const child = this.child as Child;
    const { madeIllegalMove } = this;
    this.madeIllegalMove = false;
    try {
      this.lastSkipped = "";
      child.send(this.dialect.start(setup, seat));
      this.awaitReady(child);
      // A second line that was still on its way at the next move shows only now.
      if (this.lastSkipped !== "" && this.hasMoved && !madeIllegalMove) {
        this.warning = `${this.launch.label} sent more lines than it was asked for, such as ${describeValue(this.lastSkipped)}, so a stale one may have been played as a move`;
      }
    } catch (error) {
      throw madeIllegalMove && !child.usable ? new RestartGame() : error;
    }
  }

  move(view: unknown): unknown {
    const child = this.child as Child;
    this.hasMoved = true;
    this.isPlaying = true;
    while (child.hasLine) {
      const stale = this.readLine(child);
      if (stale !== undefined)
        throw new BotFault("illegal", `it answered with more than one line; the extra one was ${describeValue(stale)}`);
    }
    child.send(this.dialect.move(view, this.seat as Seated));
    return this.dialect.reply(this.nextLine(child));
  }

  end(scores: number[] | null): void {
    const child = this.child as Child;
    child.send(this.dialect.end(scores));
    if (this.dialect.answersEnd) this.awaitReady(child);
  }

  finish(fault: Fault | undefined): Promise<Fault | undefined> | undefined {
    const { child } = this;
    this.seat = undefined;
    this.isPlaying = false;
    if (!fault || !child) return undefined;
    if (child.usable && !ranOutOfTime(fault)) {
      this.madeIllegalMove = true;
      return undefined;
    }
    this.child = undefined;
    return child.stop(fault).then((ending) => {
      if (fault.reason === "crash") fault.detail = endingText(withSignal(ending)) ?? fault.detail;
      fault.output = ending.output;
      return fault;
    });
  }

  takeOutput(): string {
    return this.comments.take();
  }

  close(): Promise<unknown> | undefined {
    const stopping = this.child?.stop();
    this.child = undefined;
    return stopping;
  }
}
