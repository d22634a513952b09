import { listed, times } from "../../base/figures.ts";
import type { BisectResult } from "../../commands/bisect/bisect.ts";
import { shortHash } from "../../session/git/repository.ts";
import { gridOf } from "../grid.ts";
import { shorten } from "../shorten.ts";
import { causeBlocks, type Form } from "./causes-text.ts";

function verdictText({ verdict, check, commit, subject, tried }: BisectResult): string {
  const regression = check === "speed" ? "slowdown" : "loss of strength";
  if (commit !== null) return `The first ${verdict} commit is ${shortHash(commit)}: ${subject}`;
  if (verdict === "spread") return `The ${regression} is spread over several commits, and no single one is to blame.`;
  if (verdict === "unclear" && check === null) {
    return "The timing was too noisy to rule out a slowdown. Try a quieter machine, or a longer --time-limit.";
  }
  if (verdict === "unclear")
    return `No commit could be confirmed as the cause of the ${regression}. Try a quieter machine, or more time.`;
  return `No regression was found between ${shortHash(tried[0].against ?? "")} and ${shortHash(tried[0].commit)}.`;
}

function evidenceOf({ commit, check, tried, skipped_before: skipped }: BisectResult): string[] {
  // The last comparison confirms the commit, and has a sentence of its own even if it is of the two ends again.
  const earlier = commit === null ? tried : tried.slice(0, -1);
  const ends = earlier.filter((each) => each.commit === tried[0].commit && each.against === tried[0].against);
  // The ends are first compared once for strength and once for speed.
  const details = ends.slice(0, 2).map(({ detail }) => detail);
  const sentences = details.length > 0 ? [`At the end of the range, ${details.join(", and ")}.`] : [];
  if (commit === null) return sentences;
  const parent = skipped.length > 0 ? "the last commit before it that was not skipped" : "its parent";
  sentences.push(`That commit was confirmed against ${parent}: ${tried.at(-1)?.detail}.`);
  if (skipped.length > 0)
    sentences.push(`The cause may also lie in ${listed(skipped.map(shortHash))}, which could not be built or judged.`);
  if (check === "strength") sentences.push("To look for a slowdown instead, add --check speed.");
  return sentences;
}

function checkOf({ verdict, ratio }: BisectResult["tried"][number]): string {
  if (verdict === "skipped") return "build";
  return ratio === null && verdict !== "slower" ? "strength" : "speed";
}

/** The confirmation often repeats a comparison of the search. It gets a row of its own only if that would differ. */
function distinctRows(tried: BisectResult["tried"]): BisectResult["tried"] {
  const keyOf = ({ commit, against, verdict, ratio }: BisectResult["tried"][number]) =>
    [commit, against, verdict, times(ratio)].join(" ");
  return [...new Map(tried.map((row) => [keyOf(row), row])).values()];
}

export function bisectText(result: BisectResult, form: Form): string {
  const tried = gridOf(distinctRows(result.tried), [
    { title: "commit", text: true, cell: ({ commit }) => shortHash(commit) },
    { title: "against", text: true, cell: ({ against }) => shortHash(against ?? "") },
    { title: "check", text: true, cell: checkOf },
    { title: "verdict", text: true, cell: ({ verdict }) => verdict },
    result.tried.some(({ ratio }) => ratio !== null) && { title: "time", cell: ({ ratio }) => times(ratio) },
    { title: "subject", text: true, cell: ({ subject }) => shorten(subject, 50) },
  ]);
  const blocks = [
    ...[verdictText(result), ...evidenceOf(result)].map(form.sentence),
    ...causeBlocks(shortHash(result.commit ?? ""), result, form),
    form.grid(tried),
  ];
  return blocks.join("\n\n");
}
