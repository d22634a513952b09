import { printable } from "../../base/printable.ts";
import { commandLine, pasteable, shellWord } from "../../base/shell.ts";
import type { Comparison } from "../../results/comparison.ts";
import { hasLost } from "../../results/tuning/check-sentence.ts";
import type { TuningHistory } from "../../results/tuning/history.ts";
import { summaryOf } from "../../results/tuning/summary.ts";
import { optionsAt, optionsBefore } from "../../session/parameters.ts";
import { parseSpec, withOptions } from "../../session/spec.ts";
import { ELO_PER_LOGIT } from "../../statistics/ratings.ts";
import { optionFinding } from "../../statistics/tuning/findings.ts";
import type { Tuning, TuningManifest } from "../../store/tuning-folder.ts";
import { optionsGrid, tuningHeading } from "../terminal/tune-text.ts";
import { figure } from "./chart.ts";
import { type Content, html, reproduction, section, sortableGrid, writePage } from "./html.ts";
import { verdictBadge } from "./outcome-badge.ts";
import { pathChart, type StrengthScale, strengthChart } from "./tuning-charts.ts";

function checkVerdict(check: Comparison | null): Content {
  if (!check) return verdictBadge("undecided", "Unchecked");
  if (check.verdict === "stronger" || check.verdict === "barely-stronger") return verdictBadge("passed", "Gained");
  if (hasLost(check)) return verdictBadge("failed", "Lost");
  return check.verdict === "not-stronger" ? verdictBadge("failed", "No gain") : verdictBadge("undecided");
}

function strengthScale({ rankBy, request, unit }: TuningManifest, { tuner }: TuningHistory): StrengthScale {
  if (rankBy !== "wins") return { factor: tuner.scale, unit };
  // A lead by wins runs from -1 to 1, which spans 100% of the points.
  if (request.against.length > 0) return { factor: 50, unit: "% of the points" };
  return { factor: ELO_PER_LOGIT, unit: "Elo" };
}

function tuneCommand({ request }: TuningManifest): string {
  const repeated = (flag: string, values: string[]) => values.flatMap((value) => [flag, value]);
  const words = [
    request.bot,
    ...repeated("--param", request.params),
    ...repeated("--against", request.against),
    ...repeated("--from", request.starts),
  ];
  return commandLine("tune", { entrants: words, settings: request.settings });
}

export async function writeTuningReport(
  folder: string,
  tuning: Tuning,
  history: TuningHistory,
  { headline, check }: { headline: string; check: Comparison | null },
): Promise<string> {
  const { manifest } = tuning;
  const { request, parameters, best = history.tuner.best } = manifest;
  const summary = summaryOf(tuning, history);
  const advised = check && hasLost(check) ? optionsBefore(parameters) : optionsAt(parameters, best);
  const tuned = withOptions(parseSpec(request.bot)[0], advised);
  const body: Content[] = [
    checkVerdict(check),
    summary.notes.map(({ text }) => html`<p class="warning">${text}</p>`),
    section("Options", "About as good: the values that the games cannot tell from the best.", [
      sortableGrid("Options", optionsGrid(summary.options, check)),
      html`<pre class="command">${pasteable(shellWord(tuned.text))}</pre>`,
    ]),
  ];
  for (const [option, parameter] of parameters.entries()) {
    const finding = optionFinding(history.tuner, option, parameter.positions !== undefined, best);
    body.push(
      section(
        parameter.name,
        "The first chart shows the strength of each value, with two standard errors, while the other options stay at their best. The second shows the best value as the games came in.",
        [
          await figure(`Strength against ${parameter.name}`, (size) =>
            strengthChart(parameter, finding, strengthScale(manifest, history), size),
          ),
          await figure(`The path of ${parameter.name}`, (size) => pathChart(parameter, option, history, size)),
        ],
      ),
    );
  }
  body.push(reproduction(tuneCommand(manifest), []));
  return writePage(folder, tuningHeading(manifest, summary.games), printable(headline), body);
}
