// Plays any UCI engine, as in ./uci.ts:path=stockfish,nodes=5000,Skill_Level=5. The options other than path, nodes and
// depth are the engine's own settings.

import { defineStrategy, type Turn } from "turneu";
import { type Board, type State, seatToMove } from "./chess.ts";
import { Engine } from "./engine.ts";

/** An engine is told to use this share of the time for a move, so that its answer arrives before the limit. */
const SHARE_OF_MOVE_TIME = 0.8;

interface Running {
  engine: Engine;
  /** The engine's own spelling of each setting, by its `plain` name. */
  settings: Map<string, string>;
  /** The value that was last sent for each setting. */
  sent: Map<string, unknown>;
}

/** One process plays game after game. */
let running: Running | undefined;

const plain = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

async function engineAt(path: string): Promise<Running> {
  if (running?.engine.path === path && running.engine.isUsable) return running;
  running?.engine.kill();
  running = { engine: new Engine(path), settings: new Map(), sent: new Map() };
  const { engine, settings } = running;
  for (const line of await engine.ask(["uci"], "uciok")) {
    const name = /^option name (.+?) type /.exec(line)?.[1];
    if (name) settings.set(plain(name), name);
  }
  return running;
}

/** An engine forgets the last game here, so that a game does not depend on which came before it. */
async function beginGame(path: string, wanted: Record<string, unknown>): Promise<Engine> {
  const { engine, settings, sent } = await engineAt(path);
  const commands: string[] = [];
  for (const [given, value] of Object.entries(wanted)) {
    const name = settings.get(plain(given));
    if (!name) {
      const asOptions = [...settings.values()].map((known) => known.replaceAll(" ", "_"));
      throw new Error(`${path} has no setting ${given}; it has ${asOptions.join(", ") || "none"}`);
    }
    if (sent.get(name) !== value) commands.push(`setoption name ${name} value ${value}`);
    sent.set(name, value);
  }
  await engine.ask([...commands, "ucinewgame", "isready"], "readyok");
  return engine;
}

/** Checks the bot's options, and returns an engine that is ready for a game, with the limits of its searches. */
async function getReady(options: Record<string, unknown>): Promise<{ engine: Engine; limits: string[] }> {
  const { path = "stockfish", nodes, depth, ...settings } = options;
  const limits: string[] = [];
  for (const [name, limit] of Object.entries({ nodes, depth })) {
    if (limit === undefined) continue;
    if (!Number.isInteger(limit) || Number(limit) < 1) throw new Error(`${name} must be a whole number from 1`);
    limits.push(`${name} ${limit}`);
  }
  return { engine: await beginGame(String(path), settings), limits };
}

function timeLimits({ clocks, timeLeft }: Turn, seat: number, hasOtherLimit: boolean): string[] {
  const moveTime = `movetime ${Math.max(1, Math.floor(SHARE_OF_MOVE_TIME * timeLeft))}`;
  if (!clocks) return hasOtherLimit ? [] : [moveTime];
  const [white, black] = clocks.left.map((ms) => Math.max(1, Math.floor(ms)));
  const increment = Math.floor(clocks.increment);
  // The clocks tell an engine nothing of a lower limit from --move-time.
  const isMoveCapped = timeLeft < SHARE_OF_MOVE_TIME * clocks.left[seat];
  return [`wtime ${white} btime ${black} winc ${increment} binc ${increment}`, ...(isMoveCapped ? [moveTime] : [])];
}

/** The figure after this word in the last line of the search that has it. */
function lastFigure(lines: string[], word: string): number | undefined {
  const pattern = new RegExp(`^info (?!string)(?:.* )?${word} (\\d+)`);
  const figure = pattern.exec(lines.findLast((line) => pattern.test(line)) ?? "")?.[1];
  return figure === undefined ? undefined : Number(figure);
}

export default defineStrategy<Board, State, string>({
  game: "chess",
  checkOptions: getReady,
  async start(_board, { options }) {
    const { engine, limits } = await getReady(options);
    return async ({ opening, moves, fen }, turn) => {
      const position = `position fen ${opening}${moves.length > 0 ? ` moves ${moves.join(" ")}` : ""}`;
      const go = ["go", ...limits, ...timeLimits(turn, seatToMove(fen), limits.length > 0)].join(" ");
      const lines = await engine.ask([position, go], "bestmove");
      turn.record({ nodes: lastFigure(lines, "nodes"), depth: lastFigure(lines, "depth") });
      return lines[lines.length - 1].split(/\s+/)[1];
    };
  },
});
