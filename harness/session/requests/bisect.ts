import { InputError } from "../../../games/input-error.ts";
import { BISECT_FLAGS } from "../command-flags.ts";
import type { Commit } from "../git/repository.ts";
import { repositoryOf } from "../git/revision.ts";
import type { Input } from "../input.ts";
import { openRulesSession } from "../session.ts";
import { atRevision, parseSpecs, type Spec } from "../spec.ts";
import type { Workspace } from "../workspace.ts";
import { type BoardSet, boardSetOf, type GateLimits } from "./bench.ts";

export interface BisectRequest {
  set: BoardSet;
  /** The good commit, and then each first-parent commit up to the bad one, with the bot as it was there. */
  commits: (Commit & { spec: Spec })[];
  limits: GateLimits;
}

export async function readBisectRequest({ bot, ...input }: Input, workspace: Workspace): Promise<BisectRequest> {
  const { session, flags } = await openRulesSession(BISECT_FLAGS, input, workspace);
  const { good, bad, threshold, timeLimit, strengthTime, check } = flags.values;
  const [spec, ...more] = parseSpecs([bot]);
  if (more.length > 0) throw new InputError("bisect takes one bot, not a sweep");
  if (spec.revision !== undefined) {
    throw new InputError("name the bot without git:, and give its revisions as --good and --bad");
  }
  if (good === undefined) throw new InputError("name a revision at which the bot was fine, as in --good v1");
  const repository = repositoryOf(spec, workspace.cwd);
  const later = repository.commitsAfter(good, bad);
  if (later.length === 0) throw new InputError(`--good and --bad are the same commit, so there is none between them`);
  return {
    set: boardSetOf(session, flags),
    commits: [repository.commitNamed(good), ...later].map(({ hash, subject }) => ({
      hash,
      subject,
      spec: atRevision(spec, hash),
    })),
    limits: { threshold, timeLimit, strengthTime, check },
  };
}
