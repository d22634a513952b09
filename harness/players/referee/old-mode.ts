// cg-brutaltester's old protocol, in which turneu starts the bots and passes lines between them and the referee.

import { quoted } from "../../../games/input-error.ts";
import { killMarked, MARK_VARIABLE, processIds } from "../../base/kill.ts";
import { dataLimitFor } from "../../base/node-reserve.ts";
import { durationText } from "../../base/units.ts";
import { now } from "../../core/clock.ts";
import { BY_REFEREE, type Fault, timeoutFault } from "../../core/fault.ts";
import { type Limits, startUpMs } from "../../core/plan.ts";
import type { RefereeSettings } from "../../core/referee-options.ts";
import type { GameCommand } from "./game-command.ts";
import { ENDED, LATE, LineProcess } from "./line-process.ts";
import { DoubtfulOutput, dataFrom, type RefereeResult, scoresOfRanks } from "./result.ts";
import { runOnce } from "./run-once.ts";

const EXIT_GRACE_MS = 250;

let gamesBegun = 0;

/** A referee that knows no `###Seed` takes it for `###Start`, and then takes the real `###Start` for a bot's move. */
export async function refuseSeedBlind({ command, cwd }: GameCommand, players: number, limits: Limits): Promise<void> {
  const probe = `echo '###Seed ${players}' | {\n${command}\n}`;
  const { stdout } = await runOnce(probe, cwd, { ...limits, gameTimeMs: startUpMs(limits) });
  if (/^###(Input|Output)/m.test(stdout)) {
    throw new DoubtfulOutput("it takes the line ###Seed for the start of a game, so it has no seeds; add --unseeded");
  }
}

/** One bot in one game, with its clock. */
class Bot {
  readonly process: LineProcess;
  ms = 0;
  /** This is a failure that turneu has seen itself. */
  fault: Fault | undefined;
  private readonly limits: Limits;
  private bankMs: number;
  private turns = 0;

  constructor(process: LineProcess, limits: Limits) {
    this.process = process;
    this.limits = limits;
    this.bankMs = limits.bank?.startMs ?? Infinity;
  }

  /** The first turn includes the program's start, and is not taken from the bank. */
  private allowedMs(): number {
    const { bank, moveTimeMs, setupTimeMs } = this.limits;
    if (this.turns === 0) return setupTimeMs ?? startUpMs(this.limits);
    return bank ? Math.min(this.bankMs, bank.mostMs ?? Infinity) : moveTimeMs;
  }

  /** A bot that has failed answers with empty lines, so that the others can play on. */
  async answer(count: number, onMove: (ms: number) => void): Promise<string[]> {
    const allowedMs = this.allowedMs();
    const began = now();
    const lines: string[] = [];
    while (lines.length < count && !this.fault) {
      const line = await this.process.receive(began + allowedMs);
      if (line === ENDED) this.fault = { reason: "crash", detail: await this.process.ending(EXIT_GRACE_MS) };
      else if (line === LATE) this.fault = timeoutFault(allowedMs, "move", this.turns > 0 ? this.limits : {});
      else lines.push(line);
    }
    if (this.fault) return new Array<string>(count).fill("");
    const ms = now() - began;
    this.ms += ms;
    if (this.turns > 0) this.bankMs += (this.limits.bank?.incrementMs ?? 0) - ms;
    this.turns++;
    onMove(ms);
    return lines;
  }
}

/** Tied seats are written together, as in "###End 01 2". A seat that is left out is last. */
function ranksIn(ending: string, players: number): number[] {
  const groups = ending.trim().split(/\s+/);
  const seats = [...groups.join("")];
  if (seats.length === 0 || !seats.every((seat) => Number(seat) < players)) {
    throw new Error(`its line ${quoted(`###End ${ending}`)} is no order of ${players} seats`);
  }
  return Array.from({ length: players }, (_, seat) => {
    const rank = groups.findIndex((group) => group.includes(String(seat)));
    return rank < 0 ? players : rank;
  });
}

export class OldModeGame {
  private readonly referee: LineProcess;
  private readonly bots: Bot[];
  private readonly limits: Limits;
  private readonly mark = `${process.env[MARK_VARIABLE] ?? ""}old${++gamesBegun}.`;
  private readonly earlier = new Set(processIds());
  /** The referee's own lines about faults and the end. */
  private readonly verdicts: string[] = [];

  constructor({ command, cwd, bots, seed }: GameCommand, limits: Limits) {
    const start = (script: string) =>
      new LineProcess({
        script,
        cwd,
        mark: this.mark,
        limits: { dataBytes: dataLimitFor(script, limits.memoryBytes) },
      });
    this.limits = limits;
    this.referee = start(command);
    this.bots = bots.map((bot) => new Bot(start(bot), limits));
    if (seed !== undefined) this.referee.send(`###Seed ${seed}`);
    this.referee.send(`###Start ${bots.length}`);
  }

  private botAt(seat: string, line: string): Bot {
    const bot = this.bots[Number.parseInt(seat, 10)];
    if (!bot) throw new Error(`its line ${quoted(line)} names none of the ${this.bots.length} seats`);
    return bot;
  }

  private async nextLine(deadline: number): Promise<string> {
    const line = now() < deadline ? await this.referee.receive(deadline) : LATE;
    if (line === ENDED) throw new Error(`${await this.referee.ending(EXIT_GRACE_MS)} before ###End`);
    if (line === LATE)
      throw new Error(`it did not end within --game-time ${durationText(this.limits.gameTimeMs ?? 0)}`);
    return line;
  }

  /** Passes lines to and fro until the game is decided, and returns the ranks that the referee gave. */
  private async relay(onMove: (seat: number, ms: number) => void): Promise<number[]> {
    const { bots, referee } = this;
    const deadline = now() + (this.limits.gameTimeMs ?? Infinity);
    let listener: Bot | undefined;
    while (bots.filter(({ fault }) => !fault).length > 1) {
      const line = await this.nextLine(deadline);
      if (!line.startsWith("###")) {
        if (listener && !listener.fault) listener.process.send(line);
        continue;
      }
      const [keyword, ...words] = line.trim().split(/\s+/);
      listener = keyword === "###Input" ? this.botAt(words[0], line) : undefined;
      if (keyword === "###Error" || keyword === "###End") this.verdicts.push(line);
      if (keyword === "###End") return ranksIn(words.join(" "), bots.length);
      if (keyword !== "###Output") continue;
      const answers = await this.botAt(words[0], line).answer(Number(words[1] ?? 1), (ms) =>
        onMove(Number(words[0]), ms),
      );
      for (const answer of answers) referee.send(answer);
    }
    return bots.map(() => 0);
  }

  private blameFor(seat: number): Fault | undefined {
    const [, text] = new RegExp(`^###Error ${seat}\\b\\s*(.*)`, "m").exec(this.refereeOutput) ?? [];
    return text === undefined
      ? undefined
      : { reason: "crash", detail: `the referee blames it: ${text}`, rule: BY_REFEREE };
  }

  private async killAll(): Promise<void> {
    const killed = [this.referee, ...this.bots.map((bot) => bot.process)].map((each) => each.kill());
    killMarked(this.mark, this.earlier);
    await Promise.all(killed);
  }

  /** A referee cannot see a bot's timeout or crash, so such a bot is put last here. */
  async play({ players, best }: RefereeSettings, onMove: (seat: number, ms: number) => void): Promise<RefereeResult> {
    const given = await this.relay(onMove).finally(() => this.killAll());
    const ranks = this.bots.map(({ fault }, seat) => (fault ? players + 1 : given[seat]));
    const faults = this.bots.map(({ fault, process }, seat) => {
      const found = fault ?? this.blameFor(seat);
      return found && { ...found, output: process.errors.text };
    });
    return {
      scores: scoresOfRanks(ranks, best),
      faults,
      times: this.bots.map(({ ms }) => ms),
      data: dataFrom([], players),
    };
  }

  get refereeOutput(): string {
    return [this.referee.errors.text.trim(), ...this.verdicts].join("\n").trim();
  }

  /** All that was said beside the moves. */
  get log(): string {
    const ofBots = this.bots.map(({ process }, seat) => `== Seat ${seat + 1} ==\n${process.errors.text}`);
    return [this.refereeOutput, ...ofBots].join("\n");
  }
}
