import { InputError, messageOf } from "../../../games/input-error.ts";
import { HarnessError } from "../../base/errors.ts";
import type { Contestant } from "../../core/contestant.ts";
import { BY_REFEREE } from "../../core/fault.ts";
import type { GameRecord } from "../../core/game-record.ts";
import type { ProgramGame } from "../../core/open-game.ts";
import type { Plan } from "../../core/plan.ts";
import { refereeCommand } from "../../core/referee-command.ts";
import { commandForReferee, programCommand } from "../program-command.ts";
import type { RefereeResult } from "./read-result.ts";
import { readResult } from "./read-result.ts";
import { runOnce } from "./run-once.ts";

/** The command that plays one game between these contestants, and the folder to start it in. */
export function commandFor(
  game: ProgramGame,
  { entrants }: Plan,
  seated: Omit<Contestant, "seedKey">[],
  seed: unknown,
  assets: string,
): { command: string; cwd: string } {
  const { cwd, commandWith } = programCommand(game.referee, assets);
  const bots = seated.map(({ entrant, options }) => {
    const { source, label } = entrants[entrant];
    if (source.kind !== "program") throw new HarnessError(`${label} is no program, and cannot play under a referee`);
    return commandForReferee(source, options, assets, game.referee.carried ? cwd : source.cwd);
  });
  return { command: refereeCommand(commandWith({}), bots, Number(seed)), cwd };
}

/** Fills in a record as the referee does, by handing the whole game to a program. */
export class ProgramReferee {
  private readonly plan: Plan;
  private readonly game: ProgramGame;
  private readonly record: GameRecord;
  private readonly assets: string;

  constructor(game: ProgramGame, plan: Plan, record: GameRecord, assets: string) {
    this.assets = assets;
    this.plan = plan;
    this.game = game;
    this.record = record;
    record.isScoredAfterForfeit = true;
  }

  /** Its own failure is never a bot's loss. */
  async play(): Promise<void> {
    const { game, plan, record } = this;
    const { command, cwd } = commandFor(game, plan, record.seats, record.board, this.assets);
    for (let tries = 1; ; tries++) {
      const { stdout, output, problem } = await runOnce(command, cwd, plan.limits);
      try {
        if (problem) throw new Error(problem);
        return this.accept(readResult(stdout, record.seats.length), output);
      } catch (error) {
        if (tries === 1) continue;
        const said = output ? `It printed:\n${output.split("\n").slice(-30).join("\n")}` : "It printed nothing.";
        throw new InputError(
          `the referee failed twice on board ${record.boardNumber}: ${messageOf(error)}. The command was:\n  ${command}\n${said}`,
          { kind: "referee-failed" },
        );
      }
    }
  }

  private accept({ scores, faulty, said, data }: RefereeResult, output: string): void {
    const { record } = this;
    record.clearResult();
    record.data = data;
    for (const seat of record.seats) seat.score = scores[seat.index];
    const detail = `the referee blames it, with ${said}`;
    for (const seat of faulty) record.forfeit(seat, { reason: "crash", detail, output, rule: BY_REFEREE });
  }
}
