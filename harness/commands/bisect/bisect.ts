import { InputError } from "../../../games/input-error.ts";
import { shortHash } from "../../session/git/repository.ts";
import { prepareFor } from "../../session/prepare-game.ts";
import type { BisectRequest } from "../../session/requests/bisect.ts";
import { planOf } from "../../session/session.ts";
import type { BenchHooks } from "../bench/bench.ts";
import { type Causes, causesOf } from "../bench/causes.ts";
import { Comparer, type Tried } from "./comparer.ts";
import { findFirstWorse, type Judge } from "./search.ts";

export interface BisectResult extends Causes {
  /** The first commit that is slower or weaker than its parent. It is null unless one was confirmed. */
  commit: string | null;
  subject: string | null;
  /**
   * `spread` means that no single commit is to blame, and `ok` that there is no regression to find. `unclear` means
   * that no commit could be confirmed, or that the noise was too great to compare the times of the two ends.
   */
  verdict: "slower" | "weaker" | "spread" | "unclear" | "ok";
  /** What was searched for. It is null if the two ends showed no regression, so that there was no search. */
  check: "speed" | "strength" | null;
  /**
   * The commits just before the one that is named, which did not build or got no verdict. They may be to blame instead.
   */
  skipped_before: string[];
  /** These are all the comparisons, in order. The first are of the two ends, and the last confirms the answer. */
  tried: Tried[];
}

interface Regression {
  check: "speed" | "strength";
  judge: Judge;
}

/** A slowdown of this share of the search's threshold still counts as a part of a regression that is spread out. */
const SLIGHT = 1 / 3;

function strengthJudge(comparer: Comparer): Judge {
  async function isWeaker(commit: number, than: number): Promise<boolean | undefined> {
    const { verdict } = await comparer.strength(commit, than);
    return verdict === "unclear" ? undefined : verdict === "weaker";
  }
  return { builds: (commit) => comparer.builds(commit), isWorse: isWeaker, isSlightlyWorse: isWeaker };
}

function speedJudge(comparer: Comparer, threshold: number): Judge {
  async function isSlowerBy(share: number, commit: number, than: number): Promise<boolean | undefined> {
    const { verdict } = await comparer.speed(commit, than, share);
    return verdict === "skipped" ? undefined : verdict === "slower";
  }
  return {
    builds: (commit) => comparer.builds(commit),
    isWorse: (commit, than) => isSlowerBy(threshold, commit, than),
    isSlightlyWorse: (commit, than) => isSlowerBy(SLIGHT * threshold, commit, than),
  };
}

/** Compares the two ends of the range. If the bot has become both weaker and slower, the loss of strength is sought. */
async function regressionOf(
  { commits, limits }: BisectRequest,
  comparer: Comparer,
): Promise<Regression | "ok" | "unclear"> {
  const last = commits.length - 1;
  if (limits.check !== "speed") {
    const { commit, verdict, detail } = await comparer.strength(last, 0);
    // Unlike a commit between them, the ends cannot be skipped.
    if (verdict === "unclear") throw new InputError(`the bot at ${shortHash(commit)} could not be judged: ${detail}`);
    if (verdict === "weaker") return { check: "strength", judge: strengthJudge(comparer) };
  }
  if (limits.check === "strength") return "ok";
  const { verdict, ratio } = await comparer.speed(last, 0, limits.threshold);
  if (verdict === "unclear") return "unclear";
  if (verdict !== "slower") return "ok";
  // Halfway to the whole slowdown is where commits with it and without it are told apart most surely.
  const threshold = Math.min(Math.sqrt(ratio ?? 1) - 1, limits.threshold);
  return { check: "speed", judge: speedJudge(comparer, threshold) };
}

/** Finds the first commit that is slower or weaker, and why. */
export async function bisect(request: BisectRequest, hooks: BenchHooks = {}): Promise<BisectResult> {
  const { set, commits } = request;
  await prepareFor(set.session, planOf(set.session, []), set.boards);
  const comparer = new Comparer(request, hooks);
  const unnamed = { commit: null, subject: null, skipped_before: [], tried: comparer.tried };
  const regression = await regressionOf(request, comparer);
  if (regression === "ok" || regression === "unclear") return { ...unnamed, verdict: regression, check: null };
  const { check, judge } = regression;
  const found = await findFirstWorse(commits.length - 1, judge);
  if (found.kind !== "commit") return { ...unnamed, verdict: found.kind, check };

  const kinds = { isSlower: check === "speed", isWeaker: check === "strength" };
  const tell = (progress: string) => hooks.onProgress?.(progress);
  return {
    commit: commits[found.commit].hash,
    subject: commits[found.commit].subject,
    verdict: check === "speed" ? "slower" : "weaker",
    check,
    skipped_before: commits.slice(found.parent + 1, found.commit).map(({ hash }) => hash),
    tried: comparer.tried,
    ...(await causesOf(await comparer.gamesOf(found.commit), await comparer.gamesOf(found.parent), kinds, tell)),
  };
}
