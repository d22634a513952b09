import { InputError } from "../../../games/input-error.ts";
import { fixed } from "../../base/figures.ts";
import { requireMemoryLimit } from "../../base/resource-limits.ts";
import { smallSeed } from "../../core/seeds.ts";
import { readSolution, type Solution } from "../../players/olympiad/compile.ts";
import { TASK_GAME, type Test, testsOn, usualTests } from "../../players/olympiad/task.ts";
import type { OutRequest } from "../../store/out-folder.ts";
import { outRequestOf } from "../choose-out.ts";
import { JUDGE_FLAGS } from "../command-flags.ts";
import { GAME_FLAGS } from "../flags.ts";
import { type Input, readFlags } from "../input.ts";
import { openRulesSession, type RulesSession } from "../session.ts";
import { parseSpec, type Spec } from "../spec.ts";
import type { Workspace } from "../workspace.ts";

const MAX_SOURCES = 1000;
const MAX_TESTS = 100_000;

export interface JudgeRequest {
  /** Its limits are those of one test. */
  session: RulesSession;
  solutions: Solution[];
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

export async function readJudgeRequest({ sources, ...input }: Input, workspace: Workspace): Promise<JudgeRequest> {
  // The flags are read without the game, since the tests do not follow its options.
  const flags = readFlags(JUDGE_FLAGS, input);
  const { timeLimit, memory, opponent } = flags.values;
  if (!Array.isArray(sources) || sources.length === 0 || sources.length > MAX_SOURCES) {
    throw new InputError(`judge takes 1 to ${MAX_SOURCES} sources`);
  }
  const out = sources.length > 1 || flags.values.out !== undefined ? outRequestOf(flags) : undefined;
  const { session } = await openRulesSession(
    { ...GAME_FLAGS, ...JUDGE_FLAGS },
    { ...input, game: TASK_GAME },
    workspace,
  );
  // The default is left to the solution's player, which can do without it.
  const memoryBytes = flags.texts.memory === undefined ? undefined : memory;
  if (memoryBytes) requireMemoryLimit({ dataBytes: memoryBytes, stackBytes: memoryBytes });
  const limits = { moveTimeMs: timeLimit, gameTimeMs: timeLimit, memoryBytes, isolate: false, maxTimeouts: 0 };
  return {
    session: { ...session, limits },
    tests: testsOf(session),
    solutions: sources.map((path) => readSolution(String(path))),
    opponent: parseSpec(opponent)[0],
    out,
  };
}
