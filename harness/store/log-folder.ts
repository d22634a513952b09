import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { gameOfLog, gamesWithoutLogs, logFilesOf } from "../core/game-logs.ts";
import type { PlainRecord } from "../core/game-record.ts";
import type { ProgramGame } from "../core/open-game.ts";
import { LOGS_FOLDER } from "./file-names.ts";

/** Removes the logs of later games from a folder of logs, and no other file. */
export function removeLogsAfter(path: string, lastGame: number): void {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  for (const name of readdirSync(path)) {
    if (gameOfLog(name) > lastGame) rmSync(join(path, name), { force: true, recursive: true });
  }
}

/** The workers write a log for every game of a referee program. This removes those that are not to be kept. */
export class LogFolder {
  readonly path: string;
  private readonly game: ProgramGame;

  constructor(parent: string, game: ProgramGame) {
    this.path = resolve(parent, LOGS_FOLDER);
    this.game = game;
    mkdirSync(this.path, { recursive: true });
  }

  /** Removes the logs of those of these games that are not to be kept. `entrant` is the one whose losses count. */
  sift(records: PlainRecord[], entrant: number): void {
    for (const { number } of gamesWithoutLogs(records, this.game, entrant)) {
      for (const file of Object.values(logFilesOf(this.path, number))) rmSync(file, { force: true, recursive: true });
    }
  }

  /** Removes the logs of games that were begun but never counted. */
  removeAfter(lastGame: number): void {
    removeLogsAfter(this.path, lastGame);
  }
}
