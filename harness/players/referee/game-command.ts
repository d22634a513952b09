import { HarnessError } from "../../base/errors.ts";
import type { Contestant } from "../../core/contestant.ts";
import type { ProgramGame } from "../../core/open-game.ts";
import type { Plan } from "../../core/plan.ts";
import { fillPlaceholders, type GameArguments, type RefereeSeed, refereeCommand } from "../../core/referee-command.ts";
import { commandForReferee, programCommand } from "../program-command.ts";

/** The command that plays one game, and the folder to start it in. In the old mode the bots are started beside it. */
export interface GameCommand extends GameArguments {
  command: string;
  cwd: string;
}

export interface GameToPlay {
  seated: Omit<Contestant, "seedKey">[];
  board: unknown;
  /** The file that `{log}` stands for. */
  log: string;
}

export function commandFor(
  game: ProgramGame,
  plan: Plan,
  { seated, board, log }: GameToPlay,
  assets: string,
): GameCommand {
  const { cwd, commandWith } = programCommand(game.referee, assets);
  const bots = seated.map(({ entrant, options }) => {
    const { source, label } = plan.entrants[entrant];
    if (source.kind !== "program") throw new HarnessError(`${label} is no program, and cannot play under a referee`);
    // Testers run a solver as a program's name, and only some would split a command into its words.
    const caller = { cwd: game.referee.carried ? cwd : source.cwd, needsOneWord: game.players === 1 };
    return commandForReferee(source, options, assets, caller);
  });
  const given = { bots, log, seed: game.isUnseeded ? undefined : (board as RefereeSeed) };
  const fill = game.settings.oldMode ? fillPlaceholders : refereeCommand;
  return { ...given, command: fill(commandWith({}), given), cwd };
}
