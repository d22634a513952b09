import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, isInputError } from "../../../games/input-error.ts";
import { parseSettings, type SettingTexts } from "../../base/settings.ts";
import { Warnings } from "../../base/warnings.ts";
import { hasObjects, isConfined } from "../../core/plan.ts";
import { stagesSoFar } from "../../core/tournament.ts";
import { programHash } from "../../players/program-files.ts";
import { lockToContinue } from "../../store/folder.ts";
import { readRun } from "../../store/read-run.ts";
import { rerankedLedger } from "../../store/recount.ts";
import type { StoredBoardsFile, StoredRun } from "../../store/run-folder.ts";
import { refuseChangedReferee } from "../changed-referee.ts";
import { type BoardsFile, readBoardsFile, readKeptBoards } from "../choose-boards.ts";
import { bundleGame } from "../choose-game.ts";
import { COMPARE_FLAGS, RUN_FLAGS } from "../command-flags.ts";
import { LIMIT_FLAGS, RUN_LIMIT_FLAGS } from "../flags.ts";
import { alteredFlag, type Input, readFlags, without } from "../input.ts";
import { Resolver } from "../resolve-entrants.ts";
import { searchFirst } from "../search-first.ts";
import { firstBoards, limitsOf, readinessOf, type Session, storedSession } from "../session.ts";
import { parseSpec, parseSpecs, type Spec } from "../spec.ts";
import { tryEntrants } from "../try-entrants.ts";
import type { Workspace } from "../workspace.ts";
import type { ResumeRequest } from "./run.ts";
import { chooseRankBy, compareSchedule, runSchedule } from "./schedule.ts";

const SIZE_FLAGS = ["boards", "maxBoards"];

const changed = (what: string) => new InputError(`cannot resume: ${what} has changed since the run began`);

function adjustableIn({ schedule: { format } }: StoredRun): string[] {
  // Where the ranking does not decide which games are played, the same games can be ranked anew.
  const ranking = format === "round-robin" || format === "gauntlet" ? ["rankBy"] : [];
  return [...SIZE_FLAGS, ...ranking, "keepGoing", ...Object.keys({ ...LIMIT_FLAGS, ...RUN_LIMIT_FLAGS })];
}

/** The original entrants may be repeated beside --resume, but not altered. */
function refuseOtherEntrants({ info, plan }: StoredRun, given: string[]): void {
  if (given.length === 0 || isDeepStrictEqual(given, info.request.entrants)) return;
  const specs = parseSpecs(given);
  // A comparison may have opponents after the entrants that the user named.
  const named = plan.entrants.slice(0, parseSpecs(info.request.entrants).length || undefined);
  const isSame = ({ text, label }: Spec, i: number) =>
    text === named[i].spec && (label ?? named[i].label) === named[i].label;
  if (specs.length === named.length && specs.every(isSame)) return;
  throw new InputError("--resume takes the entrants from the run; leave them out");
}

/** Returns where the user's boards file is, if it can be read again. Standard input and pipes cannot. */
function originalOf({ path }: StoredBoardsFile, cwd: string): string | undefined {
  if (path === undefined || path === "-") return undefined;
  const whole = resolve(cwd, path);
  return existsSync(whole) && !whole.startsWith("/dev/") ? whole : undefined;
}

/** The run plays from its own copy of a boards file. If the original is still there, the two must agree. */
async function boardsOf(run: StoredRun, session: Session, cwd: string): Promise<BoardsFile | undefined> {
  const { boardsFile, request } = run.info;
  if (!boardsFile) return undefined;
  const path = originalOf(boardsFile, cwd);
  if (path === undefined) return readKeptBoards(session, run.files.folder, boardsFile.asset);

  const options = Object.fromEntries(
    Object.entries(request.settings).filter(([name]) => Object.hasOwn(run.game.options, name)),
  );
  const { encoding } = without(request.settings, Object.keys(options));
  try {
    const original = await readBoardsFile({ ...session, warnings: new Warnings() }, { path, encoding, options });
    if (original.boards.asset === boardsFile.asset) return original;
  } catch (error) {
    if (!isInputError(error) || error.kind === "wrong-encoding") throw error;
  }
  throw changed(`the boards file ${boardsFile.path}`);
}

function resize(run: StoredRun, texts: SettingTexts, session: Session): void {
  const { schedule, ledger } = run;
  const { boards, coverage } = schedule.test
    ? compareSchedule(parseSettings(COMPARE_FLAGS, texts), session)
    : runSchedule(parseSettings(RUN_FLAGS, texts), session);
  const played = stagesSoFar(run)[0]?.boards ?? 0;
  if (boards < played)
    throw new InputError(`the run has played ${played} boards already, so it cannot have only ${boards}`);
  if (boards !== schedule.boards && schedule.format === "knockout" && ledger.stages.length > 1) {
    throw new InputError(
      "--boards cannot change in a knockout past its first round: other winners might have gone through",
    );
  }
  schedule.boards = boards;
  schedule.coverage = coverage;
}

/** Builds the entrants again, and refuses if they or the game have changed. */
async function refreshCode({ plan }: StoredRun, session: Session, texts: SettingTexts, cwd: string): Promise<void> {
  const { file } = plan.game;
  if (file && existsSync(resolve(cwd, file.spec))) {
    const { hash } = await bundleGame(file.spec, cwd, session.assets);
    if (hash !== file.hash) throw changed(`the game ${file.spec}`);
  }
  const place = { cwd, confines: plan.entrants.some(isConfined) };
  const inUsersFolder = new Resolver(session, place);
  // The user's folder still has what the run's --build made, but a revision's tree is new and must be built again.
  const inRevisions = new Resolver({ ...session, build: session.build ?? readinessOf(texts).build }, place);
  for (const entrant of plan.entrants) {
    // The label keeps a spec that has an equals sign from being read as one with a label.
    const [spec] = parseSpec(`entrant=${entrant.spec}`);
    const resolver = entrant.git ? inRevisions : inUsersFolder;
    const now = await resolver.entrant({ ...spec, isSubmission: entrant.isSubmission, revision: entrant.git?.hash });
    const hasNewImports = entrant.importsHash !== undefined && now.importsHash !== entrant.importsHash;
    if (now.hash !== entrant.hash || hasNewImports) throw changed(`the code of ${entrant.label} (${entrant.spec})`);
    entrant.source = now.source;
  }
  await tryEntrants(session, plan);
}

/** Locks and reads a run, applies the flags that may change, and makes sure that the same code will play. */
export async function readResumeRequest(
  folder: string,
  entrants: string[],
  input: Input,
  workspace: Workspace,
): Promise<ResumeRequest> {
  workspace.hold(lockToContinue(folder, "run"));
  const run = await readRun(folder, workspace.assets);
  const { info, game, plan, schedule } = run;
  if (hasObjects(plan))
    throw new InputError("cannot resume: some bots of this run were given as objects, which it does not hold");

  const flagSpecs = schedule.test ? COMPARE_FLAGS : RUN_FLAGS;
  const asked = readFlags(flagSpecs, input, game);
  const { out, rankBy, report, acceptChanges, keepGoing } = asked.values;
  if (asked.writesNothing || (out !== undefined && resolve(out) !== resolve(folder))) {
    throw new InputError("--resume continues in the run's own folder; leave out --out");
  }
  refuseOtherEntrants(run, entrants);
  if (asked.lists.against && !isDeepStrictEqual(asked.lists.against, info.request.against)) {
    throw new InputError("--resume takes the opponents from the run; leave out --against");
  }
  const altered = alteredFlag(asked, info.request.settings, { ...flagSpecs, ...game.options }, adjustableIn(run));
  if (altered) throw new InputError(`${altered} cannot change in a resumed run; leave it out, or start a new run`);

  const isResized = SIZE_FLAGS.some((name) => Object.hasOwn(asked.texts, name));
  const superseded = isResized ? SIZE_FLAGS.filter((name) => !Object.hasOwn(game.options, name)) : [];
  info.request.settings = { ...without(info.request.settings, superseded), ...asked.toStore };
  const texts = without(info.request.settings, Object.keys(game.options));
  plan.limits = limitsOf(texts, plan.game);
  // Having this list is what marks a run as one that keeps going.
  if (keepGoing) info.notStarted ??= [];
  if (rankBy !== undefined && rankBy !== schedule.rankBy) {
    schedule.rankBy = chooseRankBy(rankBy, game);
    run.ledger = rerankedLedger(run);
  }

  const session = storedSession(run, asked.texts, workspace);
  const cwd = info.request.cwd !== undefined && existsSync(info.request.cwd) ? info.request.cwd : process.cwd();
  session.boardsFile = await boardsOf(run, session, cwd);
  run.boards = session.boardsFile?.boards;
  if (isResized) resize(run, texts, session);
  const { referee } = plan.game;
  if (referee) {
    const before = referee.hash;
    referee.hash = programHash(referee.command, referee.cwd);
    refuseChangedReferee(before, plan.game, acceptChanges);
  }
  await refreshCode(run, session, texts, cwd);
  await searchFirst(session, firstBoards(session));
  return { kind: "resume", session, run, acceptsChanges: acceptChanges, wantsReport: report };
}
