import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { threadId } from "node:worker_threads";
import { InputError, isInputError, messageOf } from "../../../games/input-error.ts";
import { isHarnessError } from "../../base/errors.ts";
import { writeFailure } from "../../base/write-file.ts";
import { logFilesOf } from "../../core/game-logs.ts";
import type { GameRecord } from "../../core/game-record.ts";
import type { ProgramGame } from "../../core/open-game.ts";
import type { Plan } from "../../core/plan.ts";
import { parseRefereeSeed } from "../../core/program-game.ts";
import { namesLog, namesPlayers, namesSeed } from "../../core/referee-command.ts";
import { BUCKETS, bucketOf } from "../../statistics/histogram.ts";
import { commandFor, type GameCommand } from "./game-command.ts";
import { OldModeGame, refuseSeedBlind } from "./old-mode.ts";
import { readCase } from "./read-case.ts";
import { readResult } from "./read-result.ts";
import { DoubtfulOutput, type RefereeResult } from "./result.ts";
import { endOfOutput, runOnce } from "./run-once.ts";

const LINES_QUOTED = 30;

/** The referees that this thread has seen to understand `###Seed`. */
const takeSeeds = new WeakSet<ProgramGame>();

export interface RefereePlaces {
  assets: string;
  /** The folder for logs, if any are kept. */
  logs: string | undefined;
  /** The histograms of the contestants' times for a move. */
  moveTimes: Float64Array;
}

function isSameSeed(reported: string, given: GameCommand["seed"]): boolean {
  try {
    return parseRefereeSeed(reported) === given;
  } catch (error) {
    if (isInputError(error)) return false;
    throw error;
  }
}

/** Fills in a game's record by handing the whole game to a referee program. */
export class ProgramReferee {
  private readonly plan: Plan;
  private readonly game: ProgramGame;
  private readonly record: GameRecord;
  private readonly places: RefereePlaces;
  /** What was printed in the game at hand: all of it, and the end of the referee's part. */
  private printed = { log: "", output: "" };

  constructor(game: ProgramGame, plan: Plan, record: GameRecord, places: RefereePlaces) {
    this.places = places;
    this.plan = plan;
    this.game = game;
    this.record = record;
    record.isScoredAfterForfeit = game.isOrderGiven === true;
  }

  /** A failure of the program is tried once more and then stops the run, so it never costs a bot a game. */
  async play(): Promise<void> {
    const { game, plan, record } = this;
    const { assets, logs } = this.places;
    const kept = logs === undefined ? undefined : logFilesOf(logs, record.number);
    const log = resolve(kept?.log ?? join(assets, `game-${process.pid}-${threadId}.log`));
    const command = commandFor(game, plan, { seated: record.seats, board: record.board, log }, assets);
    for (let tries = 1; ; tries++) {
      // A tester must not judge what an earlier case has left in the file.
      if (namesLog(game.referee.command)) rmSync(log, { force: true, recursive: true });
      try {
        this.accept(await this.playOnce(command), command);
        break;
      } catch (error) {
        if (isHarnessError(error)) throw error;
        if (tries === 2 || error instanceof DoubtfulOutput) throw this.failure(error, command);
      }
    }
    if (kept) this.keepOutput(kept.output);
  }

  private async playOnce(command: GameCommand): Promise<RefereeResult> {
    const { settings } = this.game;
    if (settings.oldMode) return this.playInOldMode(command);
    const finished = await runOnce(command.command, command.cwd, this.plan.limits);
    this.printed = { log: finished.stdout + finished.stderr, output: finished.output };
    if (settings.players === 1) return readCase(finished, settings);
    if (finished.problem) throw new Error(finished.problem);
    return readResult(finished.stdout, settings, !namesPlayers(this.game.referee.command));
  }

  private async playInOldMode(command: GameCommand): Promise<RefereeResult> {
    const { game, plan, record, places } = this;
    if (!game.isUnseeded && !takeSeeds.has(game)) await refuseSeedBlind(command, game.players, plan.limits);
    takeSeeds.add(game);
    const relayed = new OldModeGame(command, plan.limits);
    try {
      return await relayed.play(game.settings, (seat, ms) => {
        places.moveTimes[record.seats[seat].contestant * BUCKETS + bucketOf(ms)]++;
      });
    } finally {
      this.printed = { log: relayed.log, output: endOfOutput(relayed.refereeOutput, "") };
    }
  }

  private refuseOtherSeed(reported: string | undefined, given: GameCommand["seed"]): void {
    if (reported === undefined || given === undefined || isSameSeed(reported, given)) return;
    const way = namesSeed(this.game.referee.command) ? "Check where {seed} stands in" : "Put {seed} into";
    throw new DoubtfulOutput(
      `it played the seed ${reported} instead of ${given}, so its games would not be paired. ` +
        `${way} --game, as in "-seed {seed}", or add --unseeded if it takes none`,
    );
  }

  private accept({ scores, faults, times, data }: RefereeResult, { seed }: GameCommand): void {
    const { record } = this;
    this.refuseOtherSeed(data.seed, seed);
    record.clearResult();
    record.data = data;
    for (const seat of record.seats) {
      const fault = faults[seat.index];
      seat.score = scores[seat.index];
      seat.ms = times?.[seat.index] ?? 0;
      if (fault) record.forfeit(seat.index, { ...fault, output: fault.output || this.printed.output });
    }
  }

  private failure(error: unknown, { command }: GameCommand): InputError {
    const { output } = this.printed;
    const theCommand = `The command was:\n  ${command}`;
    if (error instanceof DoubtfulOutput) {
      return new InputError(`the referee's result is in doubt: ${error.message}.\n${theCommand}`);
    }
    const said = output ? `It printed:\n${output.split("\n").slice(-LINES_QUOTED).join("\n")}` : "It printed nothing.";
    return new InputError(
      `the referee failed twice on board ${this.record.boardNumber}: ${messageOf(error)}. ${theCommand}\n${said}`,
      { kind: "referee-failed" },
    );
  }

  private keepOutput(path: string): void {
    try {
      writeFileSync(path, this.printed.log);
    } catch (error) {
      throw writeFailure(path, error);
    }
  }
}
