// Bisection with verdicts that may be wrong, over commits that may not build or may get no verdict.

/** A wrong verdict sends the search to the wrong place, so the search is made up to this many times. */
const ATTEMPTS = 3;

/** Commits are known by their places, from the good one at 0. A comparison that gives no verdict returns undefined. */
export interface Judge {
  builds(commit: number): Promise<boolean>;
  /** Whether a commit has the regression that is sought, against an earlier one. Each call is new evidence. */
  isWorse(commit: number, than: number): Promise<boolean | undefined>;
  /** Whether a commit has even a small part of that regression. */
  isSlightlyWorse(commit: number, than: number): Promise<boolean | undefined>;
}

/** `parent` is the last commit before `commit` that was not skipped. */
export type Found = { kind: "commit"; commit: number; parent: number } | { kind: "spread" } | { kind: "unclear" };

/** Lists the commits between these two, beginning with the one nearest to the middle. */
function fromTheMiddle(good: number, bad: number): number[] {
  const between = Array.from({ length: bad - good - 1 }, (_, i) => good + 1 + i);
  const distance = (commit: number) => Math.abs(commit - (good + bad) / 2);
  return between.sort((a, b) => distance(a) - distance(b));
}

/**
 * Halves the range until only skipped commits lie between its ends. A commit that does not build, or gets no verdict,
 * is added to `skipped` and is never tried again.
 */
async function narrow(
  good: number,
  bad: number,
  judge: Judge,
  skipped: Set<number>,
): Promise<[parent: number, suspect: number]> {
  for (const middle of fromTheMiddle(good, bad)) {
    if (skipped.has(middle)) continue;
    const isWorse = (await judge.builds(middle)) ? await judge.isWorse(middle, 0) : undefined;
    if (isWorse === true) return narrow(good, middle, judge, skipped);
    if (isWorse === false) return narrow(middle, bad, judge, skipped);
    skipped.add(middle);
  }
  return [good, bad];
}

/** `last` is known to be worse than commit 0. */
export async function findFirstWorse(last: number, judge: Judge): Promise<Found> {
  const skipped = new Set<number>();
  let good = 0;
  let bad = last;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const [parent, suspect] = await narrow(good, bad, judge, skipped);
    const isConfirmed = await judge.isWorse(suspect, parent);
    if (isConfirmed === undefined) break;
    if (isConfirmed) return { kind: "commit", commit: suspect, parent };

    // Either a verdict on the way was wrong, or no single commit is to blame.
    const liesBefore = parent > 0 && (await judge.isSlightlyWorse(parent, 0));
    if (liesBefore === undefined) break;
    const liesAfter = await judge.isSlightlyWorse(last, parent);
    if (liesAfter === undefined) break;
    if (liesBefore && liesAfter) return { kind: "spread" };
    good = liesAfter ? parent : 0;
    bad = liesBefore ? parent : last;
  }
  return { kind: "unclear" };
}
