import { InputError } from "../../../games/input-error.ts";
import { contentHash } from "../../base/assets.ts";
import { counted } from "../../base/figures.ts";
import { flagOf, type SettingTexts } from "../../base/settings.ts";
import { flagWords, pasteable, shellWord } from "../../base/shell.ts";
import { generatedBoards } from "../../core/open-game.ts";
import { type Baseline, readBaseline } from "../../store/baseline.ts";
import { checkOutFolder, type OutRequest } from "../../store/out-folder.ts";
import { countBoards } from "../choose-boards.ts";
import { loadChosenGame } from "../choose-game.ts";
import { outRequestOf } from "../choose-out.ts";
import { BENCH_FLAGS } from "../command-flags.ts";
import { findEntrants, withRanges } from "../find-entrants.ts";
import { type Flags, type Input, peekFlags, readFlags, without } from "../input.ts";
import { openRulesSession, type RulesSession, withMaxTimeouts } from "../session.ts";
import { atRevision, isRange, parseSpecs, type Spec, textsOfEntrants } from "../spec.ts";
import type { Workspace } from "../workspace.ts";

const USUAL_BOARDS = 50;
const MAX_BOARDS = 100_000;
const MAX_CASES = 20;
const LIST = /^\s*[-\w.]+\s*(,\s*[-\w.]+\s*)+$/;

/** Beside the game's options, these flags decide which games are played. A baseline keeps them. */
const BOARD_SETTINGS = ["game", "seed", "players", "time", "setupTime", "boards", "boardsFile", "encoding"];

/** One set of boards, with all that is needed to play on them. */
export interface BoardSet {
  session: RulesSession;
  boards: unknown[];
  /** The value of the option that was given as a list. */
  value: string | undefined;
  hash: string;
  /** The game's options that the user has set. */
  fixedOptions: SettingTexts;
}

export interface GateLimits {
  /** The slowdown that counts as a regression, as a share. */
  threshold: number;
  timeLimit: number;
  strengthTime: number;
  /** Both checks are made unless this names one. */
  check: "speed" | "strength" | undefined;
}

export interface BenchRequest {
  sets: BoardSet[];
  /** The game's option that was given as a list, such as --n 10,50,100. */
  varied: string | undefined;
  /** Without any, the game's built-ins are timed. */
  specs: Spec[];
  baseline: Baseline | undefined;
  /** Under `--against git:`, the earlier version of each of the specs. */
  oldSpecs: Spec[] | undefined;
  /** Whether the specs are the versions of one bot over a range of commits. */
  isHistory: boolean;
  limits: GateLimits;
  out: OutRequest | undefined;
  savesBaseline: boolean;
  /** The entrants and flags as they were given, and those flags that a baseline keeps. */
  asGiven: { entrants: string[]; settings: SettingTexts; boardSettings: SettingTexts };
  wantsReport: boolean;
}

function variedOption({ ofGame }: Flags<typeof BENCH_FLAGS>): { name: string; values: string[] } | undefined {
  const listed = Object.keys(ofGame).filter((name) => LIST.test(ofGame[name]));
  if (listed.length === 0) return undefined;
  if (listed.length > 1) throw new InputError(`only one flag can be a list, not ${listed.map(flagOf).join(" and ")}`);
  const [name] = listed;
  const values = [...new Set(ofGame[name].split(",").map((value) => value.trim()))];
  if (values.length > MAX_CASES)
    throw new InputError(`${flagOf(name)} lists ${values.length} values, and the limit is ${MAX_CASES}`);
  return { name, values };
}

export function boardSetOf(
  session: RulesSession,
  flags: Flags<Pick<typeof BENCH_FLAGS, "boards">>,
  value?: string,
): BoardSet {
  const { game, seed, boardsFile } = session;
  const count = countBoards(flags.values.boards, session, USUAL_BOARDS);
  if (count > MAX_BOARDS) throw new InputError(`bench takes at most ${MAX_BOARDS} boards, not ${count}`);
  const boards = (boardsFile?.boards ?? generatedBoards(game)).slice(0, count);
  const hash = contentHash(`${game.name} ${seed}`, JSON.stringify(boards.map((board) => game.boards.record(board))));
  return { session: withMaxTimeouts(session, 1), boards, value, hash, fixedOptions: flags.ofGame };
}

async function boardSetsOf(
  input: Input,
  varied: ReturnType<typeof variedOption>,
  workspace: Workspace,
): Promise<BoardSet[]> {
  const sets: BoardSet[] = [];
  for (const value of varied?.values ?? [undefined]) {
    const withValue = varied ? { ...input, [varied.name]: value } : input;
    const { session, flags } = await openRulesSession(BENCH_FLAGS, withValue, workspace);
    sets.push(boardSetOf(session, flags, value));
  }
  return sets;
}

/** `against` is git:REVISION, or a whole git spec for a bot that had another path then. */
function oldSpecsOf(against: string, specs: Spec[]): Spec[] {
  if (specs.length === 0)
    throw new InputError(`name the bot to check, as in: turneu bench ./bot.ts --against ${against}`);
  const revision = /^git:([^:]+)$/.exec(against)?.[1];
  if (revision !== undefined) return specs.map((spec) => atRevision(spec, revision));
  const named = parseSpecs([against]);
  if (named.length !== specs.length)
    throw new InputError(`--against names ${counted(named.length, "bot")}, and there are ${specs.length}`);
  return named;
}

function outOf(flags: Flags<typeof BENCH_FLAGS>): OutRequest | undefined {
  const { save, out, force } = flags.values;
  if (save === undefined) return outRequestOf(flags);
  if (out !== undefined || flags.writesNothing)
    throw new InputError("--save is where the results go too; leave out --out");
  const request = { flag: "--save", path: save, force };
  checkOutFolder(request);
  return request;
}

function refuseOtherBoards({ courses, request }: Baseline, sets: BoardSet[]): void {
  if (courses.map(({ boards_hash }) => boards_hash).join() === sets.map(({ hash }) => hash).join()) return;
  const flags = pasteable(flagWords(request.settings).map(shellWord).join(" "));
  throw new InputError(
    `--against: the boards differ from the baseline's, which was saved with ${flags || "the default board flags"}`,
  );
}

export async function readBenchRequest(
  { entrants = [], ...asked }: Input,
  workspace: Workspace,
): Promise<BenchRequest> {
  const { against } = peekFlags({ against: BENCH_FLAGS.against }, asked);
  const inGit = against?.startsWith("git:") ? against : undefined;
  const baseline = against === undefined || inGit ? undefined : readBaseline(against, workspace.assets);
  const input = { ...baseline?.request.settings, ...asked };
  const { loaded } = await loadChosenGame(input, workspace);
  const flags = readFlags(BENCH_FLAGS, input, loaded);
  const out = outOf(flags);

  const varied = variedOption(flags);
  const sets = await boardSetsOf(input, varied, workspace);
  if (baseline) refuseOtherBoards(baseline, sets);

  const named = baseline && parseSpecs(entrants).length === 0 ? baseline.request.entrants : entrants;
  const found = findEntrants(named, workspace);
  const specs = await withRanges(found, sets[sets.length - 1].session);
  const others = Object.keys(flags.texts).filter((name) => !BOARD_SETTINGS.includes(name));
  const { threshold, timeLimit, strengthTime, check, save, report } = flags.values;
  if (check && against === undefined)
    throw new InputError("--check chooses what --against checks, so it needs that too");
  return {
    sets,
    varied: varied?.name,
    specs,
    baseline,
    oldSpecs: inGit === undefined ? undefined : oldSpecsOf(inGit, specs),
    isHistory: against === undefined && found.length === 1 && isRange(found[0]),
    limits: { threshold, timeLimit, strengthTime, check },
    out,
    savesBaseline: save !== undefined,
    asGiven: {
      entrants: textsOfEntrants(named),
      settings: readFlags(BENCH_FLAGS, asked, loaded).toStore,
      boardSettings: without(flags.toStore, others),
    },
    wantsReport: report,
  };
}
