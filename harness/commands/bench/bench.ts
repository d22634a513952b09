import { InputError } from "../../../games/input-error.ts";
import { withAssets } from "../../base/assets.ts";
import { type Given, readSettings } from "../../base/settings.ts";
import { commandLine } from "../../base/shell.ts";
import { thisMachine, VERSION } from "../../base/version.ts";
import { jsonText } from "../../base/write-file.ts";
import type { CsvStyle } from "../../core/plan.ts";
import { outRequestOf, readCsvStyle } from "../../session/choose-out.ts";
import { BENCH_FLAGS } from "../../session/command-flags.ts";
import { lastingSettings } from "../../session/lasting-settings.ts";
import type { Warner } from "../../session/make-plan.ts";
import { encodeHeader, encodeRows } from "../../store/csv.ts";
import { BENCH_FILE, checkOutFolder, replaceResults, withOutFolder } from "../../store/out-folder.ts";
import { BASELINE_FORMAT, type Baseline, readBaseline, writeBaseline } from "./baseline.ts";
import { type BoardSets, boardSettings, chooseBoardSets } from "./board-sets.ts";
import type { GateLimits } from "./gate.ts";
import { measureAgainst } from "./gate.ts";
import { type Measurement, measureTogether } from "./measure.ts";
import { BENCH_COLUMNS, BENCH_FORMAT, type BenchResult, type BenchRow, emptyRow, type StoredBench } from "./result.ts";
import { calibrate } from "./samples.ts";
import { SubjectGames } from "./subject-games.ts";
import { chooseSubjects, type Subject } from "./subjects.ts";

export interface BenchHooks extends Warner {
  /** Names what is about to be timed. */
  onStep?(what: string): void;
  /** Gets the result before it is written, which may yet fail. */
  onMeasured?(result: BenchResult): void;
}

function checkComparable(baseline: Baseline, { sets }: BoardSets, subjects: Subject[]): void {
  const hashes = baseline.courses.map(({ boards_hash }) => boards_hash);
  if (hashes.join() !== sets.map(({ hash }) => hash).join()) {
    const flags = commandLine("bench", { entrants: [], settings: baseline.request.settings }).slice(
      "turneu bench ".length,
    );
    throw new InputError(
      `--against: the boards differ from the baseline's, which was saved with ${flags || "the default board flags"}`,
    );
  }
  if (!subjects.some(({ label }) => baseline.subjects.some((saved) => saved.label === label))) {
    const names = (list: Subject[]) => list.map(({ label }) => label).join(", ");
    throw new InputError(
      `--against: the baseline has ${names(baseline.subjects)} and not ${names(subjects)}; ` +
        `to compare them, give both one label, as in ${baseline.subjects[0]?.label}=${subjects[0].spec}`,
    );
  }
}

async function gate(now: SubjectGames, baseline: Baseline, set: number, limits: GateLimits): Promise<Measurement> {
  const saved = baseline.subjects.find(({ label }) => label === now.subject.label);
  const measured = baseline.courses[set].measured.find(({ label }) => label === now.subject.label);
  if (!saved || !measured) {
    const [alone] = await measureTogether([now], limits.timeLimit);
    return { ...alone, row: { ...alone.row, verdict: alone.row.verdict ?? "new" } };
  }
  const played = saved.source.kind === "program" ? undefined : await SubjectGames.of(saved, now.set);
  return measureAgainst(now, { measured, played, calibrationMs: baseline.calibration_ms }, limits);
}

function resultFiles(stored: StoredBench, style: CsvStyle): Record<string, string> {
  const columns = BENCH_COLUMNS.filter((column) => column !== "case" || stored.varied !== null) as (keyof BenchRow)[];
  const header = encodeHeader(
    columns.map((column) => (column === "case" ? String(stored.varied) : column)),
    style,
  );
  const cell = (row: BenchRow, column: keyof BenchRow) =>
    column === "case" && Number.isFinite(Number(row.case)) ? Number(row.case) : row[column];
  const rows = stored.results.map((row) => columns.map((column) => cell(row, column)));
  return { [BENCH_FILE]: jsonText(stored), "bench.csv": header + encodeRows(rows, style) };
}

async function measureAll(
  { sets, varied }: BoardSets,
  subjects: Subject[],
  baseline: Baseline | undefined,
  limits: GateLimits,
  { onStep }: BenchHooks,
) {
  const results: BenchRow[] = [];
  const courses: Baseline["courses"] = [];
  for (const [index, set] of sets.entries()) {
    const where = set.value === undefined ? "" : ` with ${varied} = ${set.value}`;
    const allPlayed: SubjectGames[] = [];
    const measurements: Measurement[] = [];
    if (!baseline) onStep?.(subjects.map(({ label }) => label).join(", ") + where);
    for (const subject of subjects) {
      if (baseline) onStep?.(subject.label + where);
      allPlayed.push(await SubjectGames.of(subject, set));
      if (baseline) measurements.push(await gate(allPlayed[allPlayed.length - 1], baseline, index, limits));
    }
    if (!baseline) measurements.push(...(await measureTogether(allPlayed, limits.timeLimit)));
    results.push(...measurements.map(({ row }) => ({ ...row, case: set.value ?? null })));
    courses.push({ boards_hash: set.hash, measured: measurements.map(({ measured }) => measured) });
  }
  for (const { label } of baseline?.subjects ?? []) {
    if (!subjects.some((subject) => subject.label === label)) results.push({ ...emptyRow(label), verdict: "missing" });
  }
  return { results, courses };
}

export function bench({
  entrants = [],
  onWarning,
  onStep,
  onMeasured,
  ...asked
}: Given & BenchHooks): Promise<BenchResult> {
  return withAssets(async (assets) => {
    const settings = readSettings(BENCH_FLAGS, asked);
    const { save, against, threshold, out, force } = settings;
    if (save !== undefined && out !== undefined)
      throw new InputError("--save is where the results go too; leave out --out");
    const outRequest = save === undefined ? outRequestOf(asked) : { flag: "--save", out: save, force };
    const style = readCsvStyle(asked);
    const baseline = against === undefined ? undefined : readBaseline(against, assets);
    checkOutFolder(outRequest);

    const given = { ...baseline?.request.settings, ...asked };
    const named = (
      Array.isArray(entrants) && entrants.length === 0 && baseline ? baseline.request.entrants : entrants
    ) as string[];
    const chosen = await chooseBoardSets(given, assets, { onWarning });
    const subjects = await chooseSubjects(chosen.sets[chosen.sets.length - 1], named, given, assets, { onWarning });
    if (baseline) checkComparable(baseline, chosen, subjects);

    return withOutFolder(outRequest, async (path) => {
      const { results, courses } = await measureAll(chosen, subjects, baseline, settings, { onStep });
      const stored: StoredBench = {
        format_version: BENCH_FORMAT,
        passed: !results.some(({ verdict }) => verdict === "slower" || verdict === "weaker" || verdict === "failed"),
        game: chosen.sets[0].game.name,
        boards: chosen.sets[0].boards.length,
        varied: chosen.varied ?? null,
        threshold: baseline ? threshold : null,
        request: { entrants: named, settings: lastingSettings({ ...asked, save: undefined }) },
        machine: thisMachine(),
        results,
      };
      onMeasured?.({ ...stored, out: null });
      if (save !== undefined && !stored.passed) onWarning?.(`the benchmark failed, so nothing was saved in ${save}`);
      if (path === undefined || (save !== undefined && !stored.passed)) return { ...stored, out: null };
      if (save === undefined) replaceResults(path, resultFiles(stored, style));
      else {
        const origin = {
          saved: new Date().toISOString(),
          turneu: VERSION,
          machine: stored.machine,
          calibration_ms: calibrate(),
        };
        const request = { entrants: named, settings: boardSettings(given) };
        writeBaseline(
          path,
          { format_version: BASELINE_FORMAT, request, ...origin, subjects, courses },
          assets,
          resultFiles(stored, style),
        );
      }
      return { ...stored, out: path };
    });
  });
}
