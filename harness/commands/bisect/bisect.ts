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
  /** `spread` means that no single commit is to blame, and `ok` that there is no regression to find. */
  verdict: "slower" | "weaker" | "spread" | "unclear" | "ok";
  /** What was searched for. */
  check: "speed" | "strength" | null;
  /** The commits just before the one that is named, which do not build and so may be to blame instead. */
  skipped_before: string[];
  /** Every comparison, in order. The first are of the two ends, and the last confirms the answer. */
  tried: Tried[];
}

interface Regression {
  check: "speed" | "strength";
  judge: Judge;
}

/** A loss of this share of the least regression still counts as a part of it. */
const SLIGHT = 1 / 3;

/** Compares the two ends. Of two regressions, the loss of strength is sought. */
async function regressionOf({ commits, limits }: BisectRequest, comparer: Comparer): Promise<Regression | undefined> {
  const last = commits.length - 1;
  const builds = (commit: number) => comparer.builds(commit);
  const isWeaker = async (commit: number, than: number) => (await comparer.strength(commit, than)).verdict === "weaker";
  if (limits.check !== "speed" && (await isWeaker(last, 0))) {
    return { check: "strength", judge: { builds, isWorse: isWeaker, isSlightlyWorse: isWeaker } };
  }
  if (limits.check === "strength") return undefined;
  const { verdict, ratio } = await comparer.speed(last, 0, limits.threshold);
  if (verdict !== "slower") return undefined;
  // Halfway to the whole slowdown is where commits with it and without it are told apart most surely.
  const least = Math.min(Math.sqrt(ratio ?? 1) - 1, limits.threshold);
  const isSlowerBy = (threshold: number) => async (commit: number, than: number) =>
    (await comparer.speed(commit, than, threshold)).verdict === "slower";
  return { check: "speed", judge: { builds, isWorse: isSlowerBy(least), isSlightlyWorse: isSlowerBy(SLIGHT * least) } };
}

/** Finds the first commit that is slower or weaker, and why. */
export async function bisect(request: BisectRequest, hooks: BenchHooks = {}): Promise<BisectResult> {
  const { set, commits } = request;
  await prepareFor(set.session, planOf(set.session, []), set.boards);
  const comparer = new Comparer(request, hooks);
  const unnamed = { commit: null, subject: null, skipped_before: [], tried: comparer.tried };
  const regression = await regressionOf(request, comparer);
  if (!regression) return { ...unnamed, verdict: "ok", check: null };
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
