import type { Notation } from "../../games/game.ts";
import { describeValue } from "../base/describe-thrown.ts";
import { Tail } from "../base/tail.ts";
import { durationText } from "../base/units.ts";
import type { Heartbeat } from "../core/heartbeat.ts";
import { BotFault, type Fault, type Player, RestartGame, ranOutOfTime } from "../core/player.ts";
import { Child, endingText, type Launch, type Supervisor } from "./child.ts";

const PROTOCOL = 1;

/** How set-ups, views and replies are spelled on a line. */
export interface Dialect extends Pick<Notation, "greetingText" | "setupText" | "viewText"> {
  reply(line: string): unknown;
}

/** Where a player runs. */
export interface Post {
  entrant: number;
  heartbeat: Heartbeat;
  supervisor: Supervisor;
  startUpMs: number;
}

/** A process that speaks the line protocol, kept from game to game. */
export class ProgramPlayer implements Player {
  private readonly post: Post;
  private readonly launch: Launch;
  private readonly game: string;
  private readonly dialect: Dialect;
  private readonly comments = new Tail();
  private child: Child | undefined;
  /** After an illegal move the process is kept, though it may have given up or lost its place. */
  private madeIllegalMove = false;
  private lastSkipped = "";
  /** What it called itself after `ready`. */
  name: string | undefined;

  constructor(post: Post, launch: Launch, game: string, dialect: Dialect) {
    this.post = post;
    this.launch = launch;
    this.game = game;
    this.dialect = dialect;
  }

  prepare(): Promise<void> | undefined {
    return this.child?.usable ? undefined : this.restart();
  }

  private async restart(): Promise<void> {
    const { entrant, heartbeat, supervisor, startUpMs } = this.post;
    await this.close();
    const child = new Child(await supervisor.launch(this.launch), supervisor, heartbeat);
    this.child = child;
    this.madeIllegalMove = false;
    const greet = () => {
      child.send(`turneu ${PROTOCOL} ${this.game} ${this.dialect.greetingText()}`.trimEnd());
      this.name = this.awaitReady(child) || undefined;
    };
    child.startUp(entrant, startUpMs, greet, () => {
      const hint = this.lastSkipped
        ? `its last line was ${describeValue(this.lastSkipped)}`
        : "does it flush its output?";
      return `it did not answer the greeting with "ready" within ${durationText(startUpMs)}; ${hint}`;
    });
  }

  /** Whatever comes before "ready" is a banner or is left over from the last game. */
  private awaitReady(child: Child): string {
    for (;;) {
      const line = this.nextLine(child);
      if (/^ready(\s|$)/i.test(line)) return line.slice("ready".length).trim();
      this.lastSkipped = line;
      this.comments.add(`${line}\n`);
    }
  }

  private nextLine(child: Child): string {
    for (;;) {
      const line = child.receive();
      if (line.startsWith("!") && this.launch.privatePipes)
        throw new BotFault("crash", JSON.parse(line.slice(1)) as string);
      if (line.startsWith("#")) this.comments.add(`${line}\n`);
      else if (line !== "") return line;
    }
  }

  start(setup: unknown, seed: number): undefined {
    const child = this.child as Child;
    const { madeIllegalMove } = this;
    this.madeIllegalMove = false;
    try {
      child.send(`start ${seed} ${this.dialect.setupText(setup)}`);
      this.awaitReady(child);
    } catch (error) {
      throw madeIllegalMove && !child.usable ? new RestartGame() : error;
    }
  }

  move(view: unknown): unknown {
    const child = this.child as Child;
    child.send(`move ${this.dialect.viewText(view)}`.trimEnd());
    return this.dialect.reply(this.nextLine(child));
  }

  finish(fault: Fault | undefined): Promise<Fault | undefined> | undefined {
    const { child } = this;
    if (!fault || !child) return undefined;
    if (child.usable && !ranOutOfTime(fault)) {
      this.madeIllegalMove = true;
      return undefined;
    }
    this.child = undefined;
    return child.stop(fault).then((ending) => {
      if (fault.reason === "crash") fault.detail = endingText(ending) ?? fault.detail;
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
