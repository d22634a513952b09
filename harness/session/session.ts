import { InputError } from "../../games/input-error.ts";
import { type Options, onOrOff } from "../../games/options.ts";
import type { Seed } from "../../games/random.ts";
import { counted } from "../base/figures.ts";
import { flagOf, parseSettings, type SettingTexts } from "../base/settings.ts";
import type { BoardList } from "../core/batch.ts";
import { generatedBoards, numberBoards, type OpenGame, type RulesGame, withRules } from "../core/open-game.ts";
import type { CsvStyle, Entrant, GamePlan, Limits, Plan } from "../core/plan.ts";
import { drawSeed } from "../core/seeds.ts";
import { programHash } from "../players/program-files.ts";
import type { StoredGames } from "../store/checkpoint.ts";
import { claimOutFolder, type OutRequest } from "../store/out-folder.ts";
import { type BoardsFile, listedBoards } from "./choose-boards.ts";
import { loadChosenGame, openChosenGame, planGame } from "./choose-game.ts";
import { csvStyleOf } from "./choose-out.ts";
import { LIMIT_FLAGS, RUN_LIMIT_FLAGS, SESSION_FLAGS } from "./flags.ts";
import { type Flags, type Input, readFlags } from "./input.ts";
import { OwnBuild } from "./own-build.ts";
import type { Workspace } from "./workspace.ts";

const USUAL_GAME_MS = 600_000;

/** What every command that plays has settled before it begins: the game, its boards, the limits and where to play. */
export interface Session<Game extends OpenGame = OpenGame> extends Workspace {
  game: Game;
  gamePlan: GamePlan;
  seed: Seed;
  limits: Limits;
  csv: CsvStyle;
  boardsFile?: BoardsFile;
  workers: number;
  queue?: string;
  build?: OwnBuild;
  /** Where these are not given, a folder among the entrants turns them on. */
  sandbox?: boolean;
  keepGoing?: boolean;
}

export type RulesSession = Session<RulesGame>;

/** Returns the limits that these flags ask for, and refuses those that do not apply to the game. */
export function limitsOf(texts: SettingTexts, { referee, options }: GamePlan): Limits {
  const values = parseSettings({ ...LIMIT_FLAGS, ...RUN_LIMIT_FLAGS }, texts);
  const refereeKeepsTime = referee && !onOrOff(options.oldMode ?? "false");
  const timeFlag = ["moveTime", "time", "setupTime"].find((name) => Object.hasOwn(texts, name));
  if (refereeKeepsTime && timeFlag) {
    throw new InputError(
      `${flagOf(timeFlag)} does not apply, since the referee keeps the bots' time; --game-time limits a whole game`,
    );
  }
  if (values.gameTime && !referee) {
    throw new InputError("--game-time is for a referee program; for each bot's time in a game there is --time");
  }
  return {
    moveTimeMs: values.moveTime,
    setupTimeMs: values.setupTime,
    bank: values.time && { ...values.time, mostMs: texts.moveTime === undefined ? undefined : values.moveTime },
    startUpMs: values.startUpTime,
    gameTimeMs: referee && (values.gameTime ?? USUAL_GAME_MS),
    memoryBytes: values.memory,
    isolate: values.isolate,
    maxTimeouts: values.maxTimeouts,
  };
}

/** Reads the flags that say how the entrants are built and started. */
export function readinessOf(texts: SettingTexts): Pick<Session, "build" | "sandbox" | "keepGoing"> {
  const { build, sandbox, keepGoing } = parseSettings(SESSION_FLAGS, texts);
  return { build: build === undefined ? undefined : new OwnBuild(build), sandbox, keepGoing };
}

/** Loads the game that the input asks for, and then reads the rest of the input as its options and the command's flags. */
export async function openSession<Specs extends Options>(
  specs: Specs,
  input: Input,
  workspace: Workspace,
): Promise<{ session: Session; flags: Flags<Specs> }> {
  const chosen = await loadChosenGame(input, workspace);
  const flags = readFlags(specs, input, chosen.loaded);
  const { seed, players, encoding, boardsFile: path, workers, queue } = parseSettings(SESSION_FLAGS, flags.texts);
  const readiness = readinessOf(flags.texts);
  const gamePlan = await planGame(chosen, flags.ofGame, encoding, workspace);
  if (gamePlan.referee && readiness.build) {
    // The same build may make the referee.
    await readiness.build.in(workspace.cwd);
    gamePlan.referee.hash = programHash(gamePlan.referee.command, gamePlan.referee.cwd);
  }
  const limits = limitsOf(flags.texts, gamePlan);
  const game = openChosenGame(chosen, { game: gamePlan, seed, limits }, workspace);
  if (players !== undefined && players !== game.players) {
    throw new InputError(`--players ${players}: ${game.name} is for ${counted(game.players, "player")}`);
  }
  const csv = csvStyleOf(flags.texts);
  const session: Session = { ...workspace, ...readiness, game, gamePlan, seed, limits, csv, workers, queue };
  session.boardsFile = await listedBoards(session, { path, encoding, options: flags.ofGame });
  return { session, flags };
}

/** Opens a session for a command that needs to see the moves, and so takes no referee program. */
export async function openRulesSession<Specs extends Options>(
  specs: Specs,
  input: Input,
  workspace: Workspace,
): Promise<{ session: RulesSession; flags: Flags<Specs> }> {
  const { session, flags } = await openSession(specs, input, workspace);
  return { session: { ...session, game: withRules(session.game, "this command") }, flags };
}

/**
 * A bot that knows the usual seed could work out every secret and every roll. So where a user's code plays such a game
 * and no seed is given, one is drawn, and stored as if it had been.
 */
export function drawSeedIfGuessable({ session, flags }: { session: Session; flags: Flags<Options> }): void {
  if (!session.game.hasSecretsOrChance || flags.texts.seed !== undefined) return;
  session.seed = drawSeed();
  session.game = { ...session.game, ...numberBoards(session.game.boards, session.seed) };
  flags.toStore.seed ??= session.seed;
}

/**
 * Makes the session of a run or a league that has been read from its folder. The flags say only where to play, and how
 * the entrants are built and started.
 */
export function storedSession({ plan, game }: StoredGames, texts: SettingTexts, workspace: Workspace): Session {
  const { workers, queue } = parseSettings(SESSION_FLAGS, texts);
  return {
    ...workspace,
    ...readinessOf(texts),
    game,
    gamePlan: plan.game,
    seed: plan.seed,
    limits: plan.limits,
    csv: plan.csv,
    workers,
    queue,
  };
}

/** The same session with another limit on timeouts in a row. */
export function withMaxTimeouts<Some extends Session>(session: Some, maxTimeouts: number): Some {
  return { ...session, limits: { ...session.limits, maxTimeouts } };
}

export function planOf({ gamePlan, seed, limits, csv }: Session, entrants: Entrant[]): Plan {
  return { game: gamePlan, seed, entrants, limits, csv };
}

/** Returns the boards of the boards file, or else those that the game generates. */
export const firstBoards = ({ boardsFile, game }: Session): BoardList => boardsFile?.boards ?? generatedBoards(game);

/** Makes the folder for the results, and locks it until the command is over. Returns its path. */
export function claimFolder({ hold }: Workspace, request: OutRequest): string {
  const { path, release } = claimOutFolder(request);
  hold(release);
  return path;
}
