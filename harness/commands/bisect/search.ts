// Bisection with verdicts that may be wrong, over commits that may not build.

/** A wrong verdict sends the search to the wrong place, so the search is made up to this many times. */
const ATTEMPTS = 3;

/** Commits are known by their places, from the good one at 0. */
export interface Judge {
  builds(commit: number): Promise<boolean>;
  /** Whether a commit has the regression that is sought, against an earlier one. Each call is new evidence. */
  isWorse(commit: number, than: number): Promise<boolean>;
  /** Whether a commit has even a small part of that regression. */
  isSlightlyWorse(commit: number, than: number): Promise<boolean>;
}

/** `parent` is the last commit before `commit` that builds. */
export type Found = { kind: "commit"; commit: number; parent: number } | { kind: "spread" } | { kind: "unclear" };

/** The commit that builds and lies nearest to the middle, if there is any between the two. */
async function middleOf(good: number, bad: number, judge: Judge): Promise<number | undefined> {
  const between = Array.from({ length: bad - good - 1 }, (_, i) => good + 1 + i);
  const distance = (commit: number) => Math.abs(commit - (good + bad) / 2);
  for (const commit of between.sort((a, b) => distance(a) - distance(b))) {
    if (await judge.builds(commit)) return commit;
  }
  return undefined;
}

async function narrow(good: number, bad: number, judge: Judge): Promise<[parent: number, suspect: number]> {
  const middle = await middleOf(good, bad, judge);
  if (middle === undefined) return [good, bad];
  return (await judge.isWorse(middle, 0)) ? narrow(good, middle, judge) : narrow(middle, bad, judge);
}

/** `last` is known to be worse than commit 0. */
export async function findFirstWorse(last: number, judge: Judge): Promise<Found> {
  let good = 0;
  let bad = last;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const [parent, suspect] = await narrow(good, bad, judge);
    if (await judge.isWorse(suspect, parent)) return { kind: "commit", commit: suspect, parent };

    // Either a verdict on the way was wrong, or no single commit is to blame.
    const liesBefore = parent > 0 && (await judge.isSlightlyWorse(parent, 0));
    const liesAfter = await judge.isSlightlyWorse(last, parent);
    if (liesBefore && liesAfter) return { kind: "spread" };
    good = liesAfter ? parent : 0;
    bad = liesBefore ? parent : last;
  }
  return { kind: "unclear" };
}
