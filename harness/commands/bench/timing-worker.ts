// This worker times one strategy with tinybench, in a fresh isolate. Only the strategy runs while the clock does:
// each game's set-up and views were recorded beforehand, so there is no referee and no opponent here.

import type { Profiler } from "node:inspector";
import { Bench } from "tinybench";
import type { Boards, Game, GameParts } from "../../../games/game.ts";
import { importDefault } from "../../base/code.ts";
import { parseSettings } from "../../base/settings.ts";
import { isThenable, type Seated } from "../../core/player.ts";
import { ToldTurn, type TurnFacts } from "../../core/turn-info.ts";
import { loadStrategy } from "../../players/load-strategy.ts";

export interface RecordedGame {
  /** For a solver, the set-up is the board. */
  setup: unknown;
  seat: Omit<Seated, "turn">;
  views: unknown[];
  turns: TurnFacts[];
  scores: number[] | null;
}

export interface TimingPlan {
  url: string;
  /** These are the strategy's options, or the game's options if a solver is timed. */
  options: Record<string, string>;
  games: string[];
  isSolver: boolean;
  moveTimeMs: number;
  /** The games are indexed by board, and then by seat. */
  recordedGames: RecordedGame[][];
}

/** Games quicker than this are played three times in a row, and the shortest time is taken. */
const QUICK_MS = 0.2;

// What a strategy prints is dropped, so that it neither costs time nor mixes with the results.
for (const stream of [process.stdout, process.stderr]) stream.write = () => true;

/** A strategy may write into what it is given, so each play gets a new copy. */
let recordedGames: (() => RecordedGame)[][];
let play: (recorded: RecordedGame) => unknown;
let isAsync = false;
let iterations = 1;
/** Replies are stored here, so that the compiler cannot drop the work that made them as unused. */
export let lastReply: unknown;

type Solver = Pick<GameParts, "solve"> & Pick<Boards, "start">;
/** An old baseline holds the solver's code in this form, which has `rules` where a game now has `create`. */
type OldSavedGame = Pick<Game, "options"> & { rules(options: object): Solver };

function openSolver(game: Game | OldSavedGame, options: Record<string, string>): Solver {
  const settings = parseSettings(game.options, options);
  if ("rules" in game) return game.rules(settings);
  const { solve, boards } = game.create(settings);
  return { solve, start: boards.start };
}

export async function load(plan: TimingPlan): Promise<void> {
  recordedGames = plan.recordedGames.map((games) =>
    games.map(({ setup, views, ...rest }) => {
      const text = JSON.stringify({ setup, views });
      return () => ({ ...rest, ...JSON.parse(text) });
    }),
  );
  if (plan.isSolver) {
    const { solve, start } = openSolver((await importDefault(plan.url)) as Game | OldSavedGame, plan.options);
    play = ({ setup }) => {
      lastReply = solve?.(setup).value(start(setup));
      return lastReply;
    };
    return;
  }
  const player = await loadStrategy(plan.url, plan.games);
  player.prepare(plan.options);
  const turn = new ToldTurn({ limitMs: plan.moveTimeMs, leftMs: () => plan.moveTimeMs });
  const playOn = (game: RecordedGame, from: number): unknown => {
    for (let i = from; i < game.views.length; i++) {
      turn.facts = game.turns[i];
      const reply = player.move(game.views[i]);
      if (isThenable(reply)) return wait(reply, () => playOn(game, i + 1));
      lastReply = reply;
    }
    const ending = player.end(game.scores);
    return isThenable(ending) ? wait(ending, () => {}) : undefined;
  };
  const wait = (pending: PromiseLike<unknown>, next: () => unknown) => {
    isAsync = true;
    return Promise.resolve(pending).then(next);
  };
  play = (game) => {
    const { index, players, seed } = game.seat;
    const starting = player.start(game.setup, { index, players, seed, turn });
    return starting ? wait(starting, () => playOn(game, 0)) : playOn(game, 0);
  };
}

/** Returns the milliseconds for playing the first boards once, before the strategy can have cached anything. */
export async function firstPass({ boards }: { boards: number }): Promise<number> {
  const games = recordedGames
    .slice(0, boards)
    .flat()
    .map((copy) => copy());
  const began = performance.now();
  for (const game of games) {
    const pending = play(game);
    if (isThenable(pending)) await pending;
  }
  return performance.now() - began;
}

/** Returns the milliseconds of each game on boards `from` to `to - 1`, by board. */
export async function time({ from, to }: { from: number; to: number }): Promise<number[][]> {
  const wanted = recordedGames.slice(from, to);
  const wasAsync = isAsync;
  let pending: unknown;
  const afterEach = async () => {
    await pending;
  };
  const bench = new Bench({ time: 0, iterations, warmup: false, throws: true });
  for (const [name, copy] of wanted.flat().entries()) {
    let recorded: RecordedGame;
    const beforeEach = () => {
      recorded = copy();
    };
    const task = () => {
      pending = play(recorded);
      return wasAsync ? pending : undefined;
    };
    bench.add(String(name), task, { async: wasAsync, beforeEach, afterEach });
  }
  const times = (await bench.run()).map(({ result }) =>
    result.state === "completed" ? result.latency.min : Number.NaN,
  );
  // tinybench must be told beforehand to await a task. If the strategy has only now turned out to return promises,
  // these times are too short and must be taken again.
  if (isAsync !== wasAsync) return time({ from, to });
  iterations = times.every((ms) => ms < QUICK_MS) ? 3 : 1;
  return wanted.map((games) => times.splice(0, games.length));
}

export interface ProfileTask {
  /** One pass plays this many games, or fewer if they take longer than `maxPassMs`. */
  games: number;
  maxPassMs?: number;
  /** Passes are repeated until this much time has gone by. */
  repeatMs?: number;
}

export interface Profiled {
  profile: Profiler.Profile;
  /** The number of games that were played, in all passes together. */
  games: number;
}

const SAMPLING_INTERVAL_US = 200;

/** Plays the first games under V8's sampling profiler. */
export async function profile({ games, maxPassMs = Infinity, repeatMs = 0 }: ProfileTask): Promise<Profiled> {
  // Node can be built without an inspector, and timing must work there too.
  const { Session } = await import("node:inspector/promises");
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.setSamplingInterval", { interval: SAMPLING_INTERVAL_US });
  await session.post("Profiler.start");
  const pass = recordedGames.flat().slice(0, games);
  const began = performance.now();
  let played = 0;
  do {
    for (const copy of pass) {
      const pending = play(copy());
      if (isThenable(pending)) await pending;
      played++;
      if (performance.now() - began > maxPassMs) break;
    }
  } while (performance.now() - began < repeatMs);
  const stopped = await session.post("Profiler.stop");
  session.disconnect();
  return { profile: stopped.profile, games: played };
}
