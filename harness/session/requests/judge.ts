import { existsSync } from "node:fs";
import { InputError } from "../../../games/input-error.ts";
import { fixed } from "../../base/figures.ts";
import { readBytes } from "../../base/read-file.ts";
import { canSet, requireMemoryLimit } from "../../base/resource-limits.ts";
import { smallSeed } from "../../core/seeds.ts";
import { TASK_GAME, type Test, testsOn, usualTests } from "../../players/olympiad/task.ts";
import { isFile } from "../../players/program-files.ts";
import { canConfine } from "../../players/sandbox.ts";
import type { OutRequest } from "../../store/out-folder.ts";
import { outRequestOf } from "../choose-out.ts";
import { JUDGE_FLAGS } from "../command-flags.ts";
import { isFolderSpec, isSourceName, refuseSharedLabels, submissionAt, submissionsIn } from "../find-entrants.ts";
import { GAME_FLAGS } from "../flags.ts";
import { type Input, readFlags } from "../input.ts";
import { labelOf } from "../resolve-entrants.ts";
import { openRulesSession, type RulesSession } from "../session.ts";
import { parseSpec, type Spec } from "../spec.ts";
import type { Workspace } from "../workspace.ts";

const MAX_SOURCES = 1000;
const MAX_TESTS = 100_000;

export interface JudgeRequest {
  /** Its limits are those of one test. */
  session: RulesSession;
  specs: Spec[];
  /** Whether the result is a ranking, and not one grade. */
  isRanking: boolean;
  feedback: { folder: string; force: boolean } | undefined;
  tests: Test[];
  opponent: Spec;
  out: OutRequest | undefined;
}

function testsOf({ boardsFile, seed }: RulesSession): Test[] {
  if (!boardsFile) return usualTests(smallSeed(seed));
  const { boards, path } = boardsFile;
  if (boards.length > MAX_TESTS)
    throw new InputError(`${path} holds ${fixed(boards.length)} boards, and the judge takes ${fixed(MAX_TESTS)}`);
  return testsOn(boards.slice(0, boards.length));
}

/** The judge has no use for built-in names, so a folder needs no slash here. */
const isFolder = (text: string, { cwd }: Workspace) => isFolderSpec(text, cwd) || (existsSync(text) && !isFile(text));

function specsOf(text: string, workspace: Workspace): Spec[] {
  if (isFolder(text, workspace)) return submissionsIn(text, workspace);
  if (isFile(text) && isSourceName(text)) return [submissionAt(text)];
  const specs = parseSpec(text).map((spec) => ({ ...spec, label: labelOf(spec) }));
  // A missing file is the user's mistake, and nobody's zero.
  for (const { kind, target, revision } of specs) {
    if ((kind === "source" || kind === "module") && revision === undefined) readBytes(target);
  }
  return specs;
}

export async function readJudgeRequest({ sources, ...input }: Input, workspace: Workspace): Promise<JudgeRequest> {
  // The flags are read without the game, since the tests do not follow its options.
  const flags = readFlags(JUDGE_FLAGS, input);
  const { timeLimit, memory, opponent, feedback, force, sandbox } = flags.values;
  if (!Array.isArray(sources) || sources.length === 0 || sources.length > MAX_SOURCES) {
    throw new InputError(`judge takes 1 to ${MAX_SOURCES} sources`);
  }
  const specs = sources.flatMap((source) => specsOf(String(source), workspace));
  if (specs.length > MAX_SOURCES) throw new InputError(`judge takes 1 to ${MAX_SOURCES} sources`);
  if (feedback !== undefined) refuseSharedLabels(specs);
  const hasFolder = sources.some((source) => isFolder(String(source), workspace));
  const isRanking = hasFolder || specs.length > 1;
  const out = isRanking || flags.values.out !== undefined ? outRequestOf(flags) : undefined;
  const { session } = await openRulesSession(
    { ...GAME_FLAGS, ...JUDGE_FLAGS },
    { ...input, game: TASK_GAME },
    workspace,
  );
  if (flags.texts.memory !== undefined) requireMemoryLimit({ dataBytes: memory, stackBytes: memory });
  // Only the default limit may be left out, which the result reports.
  const memoryBytes = canSet({ dataBytes: memory }) ? memory : undefined;
  const bank = { startMs: timeLimit, incrementMs: 0 };
  const limits = {
    startUpMs: flags.values.startUpTime,
    moveTimeMs: timeLimit,
    bank,
    gameTimeMs: timeLimit,
    memoryBytes,
    isolate: true,
    maxTimeouts: 0,
  };
  return {
    session: { ...session, limits, sandbox: sandbox ?? (hasFolder || canConfine()) },
    tests: testsOf(session),
    specs,
    isRanking,
    feedback: feedback === undefined ? undefined : { folder: feedback, force },
    opponent: parseSpec(opponent)[0],
    out,
  };
}
