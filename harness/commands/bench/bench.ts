import { InputError } from "../../../games/input-error.ts";
import { thisMachine, VERSION } from "../../base/version.ts";
import { looksRenamed } from "../../results/bench-findings.ts";
import { freeze } from "../../session/freeze.ts";
import { loadPlan } from "../../session/make-plan.ts";
import type { BenchRequest, BoardSet } from "../../session/requests/bench.ts";
import { claimFolder } from "../../session/session.ts";
import { BASELINE_FORMAT, type Baseline, writeBaseline } from "../../store/baseline.ts";
import { BENCH_FORMAT, type BenchRow, emptyRow, type StoredBench } from "../../store/bench-file.ts";
import { replaceResults } from "../../store/out-folder.ts";
import type { ReportOutcome } from "../report-outcome.ts";
import type { Before, Tell } from "./before.ts";
import { measureAgainst } from "./gate.ts";
import { type Measurement, measureTogether } from "./measure.ts";
import { resultFiles } from "./result-files.ts";
import { calibrate } from "./samples.ts";
import { SubjectGames } from "./subject-games.ts";
import { chooseSubjects, type Subject } from "./subjects.ts";

const FAILING: BenchRow["verdict"][] = ["slower", "weaker", "unclear", "failed"];

export type BenchResult<Out extends string | null = string | null> = StoredBench & ReportOutcome & { out: Out };

export interface BenchHooks {
  /** This is called with what is about to be timed. */
  onStep?(what: string): void;
  /** This is called many times a second, with how far the timing has come. */
  onProgress?(progress: string): void;
  /** This is called with the result before that is written, since the writing may fail. */
  onMeasured?(result: BenchResult): void;
}

/** A baseline that shares no label with the subjects would compare nothing. */
function refuseUnrelatedBaseline(baseline: Baseline, subjects: Subject[]): void {
  if (subjects.some(({ label }) => baseline.subjects.some((saved) => saved.label === label))) return;
  const names = (list: Subject[]) => list.map(({ label }) => label).join(", ");
  const advice = `to compare them, give both one label, as in ${baseline.subjects[0]?.label}=${subjects[0].spec}`;
  throw new InputError(`--against: the baseline has ${names(baseline.subjects)} and not ${names(subjects)}; ${advice}`);
}

/** A program that is entered by its command has no code that a baseline could keep. */
const hasSavedCode = ({ source }: Subject) => source.kind !== "program" || source.built !== undefined;

async function savedBefore(
  label: string,
  baseline: Baseline,
  set: BoardSet,
  setIndex: number,
): Promise<Before | undefined> {
  const saved = baseline.subjects.find((subject) => subject.label === label);
  const measured = baseline.courses[setIndex].measured.find((subject) => subject.label === label);
  if (!saved || !measured) return undefined;
  return hasSavedCode(saved)
    ? { kind: "code", measured, played: await SubjectGames.of(saved, set) }
    : { kind: "figures", measured, calibrationMs: baseline.calibration_ms };
}

/** `old` is the subject's earlier version from git. */
async function gate(
  subject: Subject,
  old: Subject | undefined,
  request: BenchRequest,
  setIndex: number,
  tell: Tell,
): Promise<Measurement> {
  const { sets, baseline, limits } = request;
  const set = sets[setIndex];
  const playing = SubjectGames.of(subject, set, tell);
  // These games are not the timed ones, so with a second core the old version plays them meanwhile.
  if (set.session.workers === 1) await playing;
  const [now, played] = await Promise.all([playing, old && SubjectGames.of(old, set, tell)]);
  let before: Before | undefined;
  if (played) before = { kind: "code", played };
  else if (baseline) before = await savedBefore(subject.label, baseline, set, setIndex);
  if (before) return measureAgainst(now, before, limits, tell);
  const [alone] = await measureTogether([now], { limitMs: limits.timeLimit, isHistory: false, tell });
  return { ...alone, row: { ...alone.row, verdict: alone.row.verdict ?? "new" } };
}

const isGate = ({ baseline, oldSpecs }: BenchRequest) => baseline !== undefined || oldSpecs !== undefined;

/** In a gate each subject is timed beside its own earlier version. Otherwise they are all timed together. */
async function measureSet(
  request: BenchRequest,
  setIndex: number,
  { subjects, olds }: { subjects: Subject[]; olds: Subject[] },
  { onStep, onProgress = () => {} }: BenchHooks,
): Promise<Measurement[]> {
  const { sets, varied, limits, isHistory } = request;
  const set = sets[setIndex];
  const where = set.value === undefined ? "" : ` with ${varied} = ${set.value}`;
  if (!isGate(request)) {
    onStep?.(subjects.map(({ label }) => label).join(", ") + where);
    const allPlayed: SubjectGames[] = [];
    for (const subject of subjects) allPlayed.push(await SubjectGames.of(subject, set, onProgress));
    return measureTogether(allPlayed, { limitMs: limits.timeLimit, isHistory, tell: onProgress });
  }
  const measurements: Measurement[] = [];
  for (const [index, subject] of subjects.entries()) {
    onStep?.(subject.label + where);
    measurements.push(await gate(subject, olds.at(index), request, setIndex, onProgress));
  }
  return measurements;
}

function storedBench(request: BenchRequest, subjects: Subject[], olds: Subject[], bySet: Measurement[][]): StoredBench {
  const { sets, varied, baseline, limits, asGiven } = request;
  const measured = bySet.flatMap((measurements, i) =>
    measurements.map(({ row }) => ({ ...row, case: sets[i].value ?? null })),
  );
  const missing = (baseline?.subjects ?? []).filter(
    ({ label }) => !subjects.some((subject) => subject.label === label),
  );
  const results = [...measured, ...missing.map(({ label }): BenchRow => ({ ...emptyRow(label), verdict: "missing" }))];
  return {
    format_version: BENCH_FORMAT,
    passed: !results.some(({ verdict }) => FAILING.includes(verdict)) && !looksRenamed(results),
    game: sets[0].session.game.name,
    boards: sets[0].boards.length,
    varied: varied ?? null,
    threshold: isGate(request) ? limits.threshold : null,
    against: olds[0]?.git,
    request: { entrants: asGiven.entrants, settings: asGiven.settings },
    machine: thisMachine(),
    results,
  };
}

function baselineOf({ sets, asGiven }: BenchRequest, subjects: Subject[], bySet: Measurement[][]): Baseline {
  return {
    format_version: BASELINE_FORMAT,
    request: { entrants: asGiven.entrants, settings: asGiven.boardSettings },
    saved: new Date().toISOString(),
    turneu: VERSION,
    machine: thisMachine(),
    calibration_ms: calibrate(),
    subjects: subjects.map((subject) =>
      hasSavedCode(subject) ? { ...subject, source: freeze(subject.source, [], sets[0].session.assets) } : subject,
    ),
    courses: sets.map(({ hash }, i) => ({ boards_hash: hash, measured: bySet[i].map(({ measured }) => measured) })),
  };
}

export async function bench(request: BenchRequest, hooks: BenchHooks = {}): Promise<BenchResult> {
  const { sets, specs, baseline, out, savesBaseline } = request;
  const lastSet = sets[sets.length - 1];
  const { session } = lastSet;
  const subjects = await chooseSubjects(lastSet, specs);
  if (baseline) refuseUnrelatedBaseline(baseline, subjects);
  const olds = request.oldSpecs ? (await loadPlan(session, request.oldSpecs)).entrants : [];
  const folder = out && claimFolder(session, out);

  const bySet: Measurement[][] = [];
  for (const setIndex of sets.keys()) bySet.push(await measureSet(request, setIndex, { subjects, olds }, hooks));
  const stored = storedBench(request, subjects, olds, bySet);
  const unwritten = { ...stored, out: null };
  hooks.onMeasured?.(unwritten);
  if (folder === undefined) return unwritten;
  if (savesBaseline && !stored.passed) {
    session.warnings.tell(`the benchmark failed, so nothing was saved in ${folder}`);
    return unwritten;
  }
  const files = resultFiles(stored, session.csv);
  if (savesBaseline) writeBaseline(folder, baselineOf(request, subjects, bySet), session.assets, files);
  else replaceResults(folder, files);
  return { ...stored, out: folder };
}
