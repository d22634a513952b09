import { existsSync, mkdirSync, mkdtempSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { shellWord } from "../base/shell.ts";
import { optionsOf } from "../core/contestant.ts";
import { logFilesOf } from "../core/game-logs.ts";
import type { ProgramGame } from "../core/open-game.ts";
import { planAssets } from "../core/plan.ts";
import type { RefereeSeed } from "../core/referee-command.ts";
import { commandFor } from "../players/referee/game-command.ts";
import { inputsOf, type StoredGames } from "../store/checkpoint.ts";
import { LOGS_FOLDER } from "../store/file-names.ts";
import { GameReader } from "../store/game-reader.ts";
import type { StoredGame } from "../store/read-games.ts";
import { boardsOf, findGame, type Summary, summariesOf } from "./replay.ts";

/** This is what a referee program's game has left behind, in place of moves. */
export interface Traces {
  /** The seed that was played. It is null if the referee drew its own, and did not tell it. */
  seed: RefereeSeed | null;
  logs: string[];
}

/** A game of a referee program, which has no moves to show. */
export interface RefereeReplay extends Summary, Traces {
  /** This command plays the game again, from the folder `cwd`. It is null if no command can. */
  command: string | null;
  cwd: string;
}

export function tracesOf(stored: StoredGames, row: StoredGame, board: unknown): Traces {
  const { game, files } = stored;
  const keepsLogs = game.kind === "referee-program" && game.settings.keepLogs !== undefined;
  return {
    seed: game.isUnseeded ? (new GameReader(stored).drawnSeed(row) ?? null) : (board as RefereeSeed),
    logs: keepsLogs ? Object.values(logFilesOf(join(files.folder, LOGS_FOLDER), row.game)).filter(existsSync) : [],
  };
}

/**
 * Many referees split a bot's command at spaces and know no quotes, so a folder that would need them gets another name.
 */
function plainPathTo(folder: string): string {
  if (shellWord(folder) === folder) return folder;
  const link = join(mkdtempSync(join(tmpdir(), "turneu-replay-")), "inputs");
  symlinkSync(folder, link);
  return link;
}

export function refereeReplayOf(stored: StoredGames, game: ProgramGame, number: number): RefereeReplay {
  const { plan } = stored;
  const row = findGame(stored, number);
  const boards = boardsOf(stored, [row]);
  const board = boards.get(row.board);
  const facts = { ...summariesOf(stored, [row], boards)[0], ...tracesOf(stored, row, board) };
  if (game.isUnseeded || game.settings.oldMode) return { ...facts, command: null, cwd: game.referee.cwd };

  const seated = row.entrants.map((entrant) => ({ entrant, options: optionsOf(plan.entrants[entrant]) }));
  const inputs = resolve(inputsOf(stored));
  if (game.players === 1) mkdirSync(inputs, { recursive: true });
  const assets = !game.referee.carried && planAssets(plan).length > 0 ? plainPathTo(inputs) : inputs;
  // The command gets a log file of its own, so that the stored game's log is not overwritten.
  const { command, cwd } = commandFor(game, plan, { seated, board, log: resolve(`replay-${number}.log`) }, assets);
  return { ...facts, command, cwd };
}
