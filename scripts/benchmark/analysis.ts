import { createWriteStream, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { between, seededRandom } from "../../games/random.ts";
import { normal } from "../../harness/statistics/vectors.ts";
import { interleaved, node, scratch, tournament, turneu } from "../timed-commands.ts";
import { atMost, type Figure, memory, round, within } from "./figure.ts";
import { workload } from "./tournament.ts";

const MILLION = 1_000_000;
const COUNT_LINES = `let lines = 0;
  require("node:readline").createInterface({ input: require("node:fs").createReadStream(process.argv[1]) })
    .on("line", () => lines++).on("close", () => console.log(lines));`;

/** Games between random players, whose strengths spread by 200 Elo. White has 30 Elo more, and 500 openings are used. */
function* pgnPieces(games: number, players: number): Generator<string> {
  const random = seededRandom(1);
  const elo = Array.from({ length: players }, () => 200 * normal(random));
  let piece = "";
  for (let game = 1; game <= games; game++) {
    const white = between(random, 0, players - 1);
    const black = (white + between(random, 1, players - 1)) % players;
    const share = 1 / (1 + 10 ** ((elo[black] - elo[white] - 30) / 400));
    const result = ["0-1", "1/2-1/2", "1-0"][Number(random() < share) + Number(random() < share)];
    const opening = between(random, 0, 499);
    const tags = {
      Event: "Benchmark",
      Site: "?",
      Date: "2026.01.01",
      Round: game,
      White: `Engine ${white}`,
      Black: `Engine ${black}`,
      Result: result,
      ECO: "ABCDE"[opening % 5] + String(Math.floor(opening / 5)).padStart(2, "0"),
    };
    for (const [name, value] of Object.entries(tags)) piece += `[${name} "${value}"]\n`;
    piece += `\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 ${result}\n\n`;
    if (game % 1000 !== 0 && game < games) continue;
    yield piece;
    piece = "";
  }
}

async function writePgn(games: number, players: number): Promise<string> {
  const path = join(scratch, "games.pgn");
  await pipeline(pgnPieces(games, players), createWriteStream(path));
  return path;
}

const rate = (path: string) => turneu(["rate", path, "--out", join(scratch, "rated"), "--force"]);

export async function rating(): Promise<Figure[]> {
  const path = await writePgn(MILLION, 200);
  let smallMb = 0;
  const [ours, counting] = await interleaved(
    3,
    async () => {
      const { seconds, peakMb } = await rate(path);
      smallMb = peakMb;
      return seconds;
    },
    async () => (await node(["-e", COUNT_LINES, path])).seconds,
  );
  const many = await rate(await writePgn(MILLION, 2000));
  const large = await rate(await writePgn(10 * MILLION, 200));
  rmSync(path);
  return [
    atMost("rate: a million games", `${round(ours)} s`, `${round(counting)} s to count lines`, ours / counting, 4),
    within("rate: 2,000 players", many.seconds, 30),
    memory("rate: 2,000 players", many.peakMb, 1024),
    atMost(
      "rate: ten times the games",
      `${round(large.peakMb)} MB`,
      `${round(smallMb)} MB`,
      large.peakMb / smallMb,
      1.5,
    ),
  ];
}

async function exported(games: number) {
  const run = await tournament(workload(Math.ceil(games / 6)), { keep: true });
  const file = join(run.out, "games.parquet");
  const written = await turneu(["export", run.out, "--format", "parquet", "--out", file]);
  rmSync(run.out, { recursive: true });
  return { ...written, runSeconds: run.seconds };
}

export async function parquet(): Promise<Figure[]> {
  const { seconds, runSeconds, peakMb } = await exported(MILLION);
  const large = await exported(10 * MILLION);
  return [
    atMost(
      "Parquet of a million games",
      `${round(seconds)} s`,
      `${round(runSeconds)} s run`,
      seconds / runSeconds,
      1.5,
    ),
    memory("Parquet of a million games", peakMb, 400),
    memory("Parquet of ten million games", large.peakMb, 400),
  ];
}
