import { setFlagsFromString } from "node:v8";
import { readAsset } from "../../base/assets.ts";
import { meanOf } from "../../statistics/interval.ts";
import type { SlowerFunction } from "../../store/bench-file.ts";
import { BundleFunctions, matchFunctions, type SourceFunction } from "./bundle-functions.ts";
import { openTimingThread, SubjectFailed, type TimingThread } from "./stopwatch.ts";
import { MAX_MOVES, type SubjectGames } from "./subject-games.ts";
import type { Profiled, ProfileTask, RecordedGame } from "./timing-worker.ts";

const MAX_LISTED = 5;
/** Each round has fresh isolates, since the compiler's luck differs from one to the next. */
const ROUNDS = 3;
/** In a round the versions take turns this often, so that a change in the machine's load meets both. */
const TURNS = 4;
const TURN_MS = 40;
/** A pass has as many games as fit into this time, but at least one. */
const PASS_MS = 30;
const MAX_BOARDS = 100;
/** A bot whose first pass takes longer than this is not profiled again once it is warm. */
const SLOW_PASS_MS = 1000;
/** Growth is taken for noise unless it exceeds these shares of the function's old time and of the bot's. */
const MIN_OWN_GROWTH = 0.15;
const MIN_TOTAL_GROWTH = 0.03;

/** Each function's own microseconds in a game. */
type OwnTimes = Map<SourceFunction, number>;

/** The two versions' profiles of the same games, taken one straight after the other. */
interface Sample {
  now: OwnTimes;
  old: OwnTimes;
}

interface Version {
  played: SubjectGames;
  functions: BundleFunctions;
}

function versionOf(played: SubjectGames): Version | undefined {
  const { source } = played.subject;
  const { limits, assets } = played.set.session;
  // A bot that is meant to be isolated must not be run in a thread of this process.
  if (source.kind !== "module" || played.problem !== undefined || limits.isolate) return undefined;
  if (played.games.some(({ moves }) => moves.length > MAX_MOVES)) return undefined;
  return { played, functions: new BundleFunctions(readAsset(assets.folder, source.code.asset).toString()) };
}

/** Time in a built-in or a package counts for the user's function that called it. Time in the harness is left out. */
function ownTimes({ profile, games }: Profiled, url: string, functions: BundleFunctions): OwnTimes {
  const { nodes, samples = [], timeDeltas = [] } = profile;
  const owners = new Map<number, SourceFunction | undefined>();
  // A caller comes before its callees in the list.
  for (const { id, callFrame, children = [] } of nodes) {
    const owner = (callFrame.url === url ? functions.at(callFrame) : undefined) ?? owners.get(id);
    for (const node of [id, ...children]) owners.set(node, owner);
  }
  // Every sample has the usual weight, or else a pause of the whole process would be charged to one function.
  const usPerSample = timeDeltas.toSorted((a, b) => a - b)[timeDeltas.length >> 1];
  const times: OwnTimes = new Map();
  for (const id of samples) {
    const owner = owners.get(id);
    if (owner) times.set(owner, (times.get(owner) ?? 0) + usPerSample / games);
  }
  return times;
}

/** Profiles both versions in their first passes, and once they are warm. */
async function takeSamples(now: Version, old: Version, recorded: RecordedGame[][]) {
  const cold: Sample[] = [];
  const warm: Sample[] = [];
  let games: number | undefined;
  for (let round = 0; round < ROUNDS; round++) {
    const threads = [now, old].map(({ played }) => openTimingThread(played, recorded));
    const profile = (thread: TimingThread, task: ProfileTask) => thread.run<Profiled>("profile", task);
    const sampleOf = (after: Profiled, before: Profiled): Sample => ({
      now: ownTimes(after, threads[0].url, now.functions),
      old: ownTimes(before, threads[1].url, old.functions),
    });
    try {
      const first = await profile(threads[0], games ? { games } : { games: Infinity, maxPassMs: PASS_MS });
      games = first.games;
      cold.push(sampleOf(first, await profile(threads[1], { games })));
      if (first.profile.endTime - first.profile.startTime > 1000 * SLOW_PASS_MS) continue;
      const task = { games, repeatMs: TURN_MS };
      for (let turn = 0; turn <= TURNS; turn++) {
        const sample = sampleOf(await profile(threads[0], task), await profile(threads[1], task));
        // The compiler is still at work during the first turn.
        if (turn > 0) warm.push(sample);
      }
    } finally {
      await Promise.all(threads.map((thread) => thread.close()));
    }
  }
  return { cold, warm };
}

function grownFunctions(samples: Sample[]): SlowerFunction[] {
  if (samples.length < ROUNDS) return [];
  const seenIn = (version: keyof Sample) => [...new Set(samples.flatMap((sample) => [...sample[version].keys()]))];
  const timesOf = (version: keyof Sample, wanted: SourceFunction | undefined) =>
    samples.map((sample) => (wanted && sample[version].get(wanted)) ?? 0);
  const earlier = matchFunctions(seenIn("now"), seenIn("old"));
  const oldTotalUs = seenIn("old").reduce((total, each) => total + meanOf(timesOf("old", each)).value, 0);
  const grown: SlowerFunction[] = [];
  for (const each of seenIn("now")) {
    const after = timesOf("now", each);
    const before = timesOf("old", earlier.get(each));
    const oldUs = meanOf(before).value;
    const differences = after.map((us, i) => us - before[i]);
    const growth = meanOf(differences);
    const leastUs = Math.max(MIN_OWN_GROWTH * oldUs, MIN_TOTAL_GROWTH * oldTotalUs);
    // A few first passes give a wide interval, so it is also enough if every one of them shows the growth.
    const isSteady = (growth.low ?? 0) > 0 || differences.every((us) => us > leastUs);
    if (!isSteady || growth.value <= leastUs) continue;
    const { name, file, line } = each;
    grown.push({ name, file, line, old_us: Number(oldUs.toFixed(3)), new_us: Number(meanOf(after).value.toFixed(3)) });
  }
  return grown.sort((a, b) => b.new_us - b.old_us - (a.new_us - a.old_us)).slice(0, MAX_LISTED);
}

/**
 * The profiler charges much of an inlined function's time to its caller. V8's flags hold for the whole process, so
 * nothing else may be timed while inlining is off.
 */
async function withoutInlining<Result>(work: () => Promise<Result>): Promise<Result> {
  // Maglev, the second optimizing compiler, is in use from Node 22 on.
  const compilers = Number.parseInt(process.versions.node, 10) >= 22 ? ["turbo", "maglev"] : ["turbo"];
  for (const compiler of compilers) setFlagsFromString(`--no-${compiler}-inlining`);
  try {
    return await work();
  } finally {
    for (const compiler of compilers) setFlagsFromString(`--${compiler}-inlining`);
  }
}

/**
 * Profiles two versions of a module on the positions of the new one's games, and lists the functions whose own time
 * grew most. The list is empty if either cannot be profiled. Nothing else may be timed meanwhile.
 */
export async function slowerFunctions(now: SubjectGames, old: SubjectGames): Promise<SlowerFunction[]> {
  const [after, before] = [now, old].map(versionOf);
  if (!after || !before) return [];
  try {
    const recorded = now.recordedGames().slice(0, MAX_BOARDS);
    const { cold, warm } = await withoutInlining(() => takeSamples(after, before, recorded));
    const grown = grownFunctions(warm);
    // A bot that keeps its work from game to game shows the cost of that work only in a first pass.
    return grown.length > 0 ? grown : grownFunctions(cold);
  } catch (error) {
    if (error instanceof SubjectFailed) return [];
    throw error;
  }
}
