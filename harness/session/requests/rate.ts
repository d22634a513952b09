import { createHash } from "node:crypto";
import { existsSync, realpathSync, statSync } from "node:fs";
import { InputError, quoted, within } from "../../../games/input-error.ts";
import { didYouMean } from "../../base/nearest.ts";
import { fileName, streamBytes } from "../../base/read-file.ts";
import { blocksOf } from "../../base/text-stream.ts";
import { readPieces } from "../../base/write-file.ts";
import type { CsvStyle } from "../../core/plan.ts";
import type { Gathered } from "../../results/pooled-results.ts";
import type { PoolOptions } from "../../statistics/pooled/rate-pool.ts";
import { isReplacedIn } from "../../store/out-folder.ts";
import { readRunOrLeague } from "../../store/read-league.ts";
import { csvStyleOf, outRequestOf } from "../choose-out.ts";
import { RATE_FLAGS } from "../command-flags.ts";
import { type Flags, type Input, readFlags, textOf } from "../input.ts";
import { Intake, plainName } from "../rating/intake.ts";
import { CsvReader } from "../rating/read-csv.ts";
import { FolderReader } from "../rating/read-folders.ts";
import { looksLikePgn, PgnReader } from "../rating/read-pgn.ts";
import { claimFolder } from "../session.ts";
import type { Workspace } from "../workspace.ts";

const MAX_SOURCE_BYTES = 256 * 2 ** 30;

export interface RateRequest extends PoolOptions {
  sources: string[];
  gathered: Gathered;
  /** The game of the runs, if all sources are runs of one game. */
  game: string | undefined;
  /** This folder is ready to be written. */
  out: string | undefined;
  csv: CsvStyle;
  wantsReport: boolean;
}

const statsOf = (source: string) => (source === "-" ? undefined : statSync(source, { throwIfNoEntry: false }));

async function readFile(path: string, intake: Intake, { values }: Flags<typeof RATE_FLAGS>): Promise<void> {
  let reader: PgnReader | CsvReader | undefined;
  for await (const block of blocksOf({ path, bytes: streamBytes(path, MAX_SOURCE_BYTES), encoding: values.encoding })) {
    const isPgn = !reader && (/\.pgn$/i.test(path) || looksLikePgn(block.text));
    reader ??= isPgn ? new PgnReader(intake, values.board) : new CsvReader(intake, values, block.text);
    within(fileName(path), () => reader?.read(block));
  }
  if (!reader) throw new InputError(`${fileName(path)} is empty`);
  within(fileName(path), () => reader.end());
}

function digestOf(path: string): string {
  const hash = createHash("sha256");
  for (const piece of readPieces(path)) hash.update(piece);
  return hash.digest("hex");
}

/** The earlier file that has the same contents, if any. */
function twinOf(path: string, earlier: string[]): string | undefined {
  const stats = statsOf(path);
  if (!stats?.isFile()) return undefined;
  return earlier.find(
    (other) => statsOf(other)?.isFile() && statsOf(other)?.size === stats.size && digestOf(other) === digestOf(path),
  );
}

function refuseToReplace(out: string | undefined, sources: string[]): void {
  if (out === undefined || !existsSync(out)) return;
  const lost = sources.find(
    (source) => existsSync(source) && (realpathSync(source) === realpathSync(out) || isReplacedIn(out, source)),
  );
  if (lost !== undefined)
    throw new InputError(`--out ${out} would replace ${lost}, which is being rated; choose another folder`);
}

/**
 * The whole text is tried as a name first, since a label such as bot:depth=3 may itself end in an equals sign and a
 * number.
 */
function anchorOf(text: string | undefined, { pool }: Gathered): PoolOptions["anchor"] {
  if (text === undefined) return undefined;
  const whole = plainName(text);
  if (pool.names.includes(whole)) return { player: pool.player(whole), elo: 0 };
  const [, name = whole, elo] = /^(.+?) ?= ?([+-]?\d{1,6}(?:\.\d+)?)$/.exec(whole) ?? [];
  if (pool.names.includes(name)) return { player: pool.player(name), elo: Number(elo) };
  throw new InputError(`--anchor: there is no player ${quoted(name)}${didYouMean(name, pool.names) ?? ""}`);
}

/** Reads all the sources, which is most of the work. */
export async function readRateRequest(
  sources: readonly string[],
  input: Input,
  workspace: Workspace,
): Promise<RateRequest> {
  const flags = readFlags(RATE_FLAGS, input);
  const { values, lists, texts } = flags;
  if (sources.length === 0) throw new InputError("name a run's folder, a CSV file or a PGN file to rate");
  refuseToReplace(values.out, [...sources]);
  const outRequest = outRequestOf(flags);
  const csv = csvStyleOf(texts);
  const renamings = (lists.rename ?? []).map((value) => textOf("rename", value));
  const intake = new Intake([...sources], renamings, () => workspace.assets.writableFolder);
  const folders = new FolderReader(intake, values.poolAnyway);
  const { gathered } = intake;

  for (const [index, source] of sources.entries()) {
    intake.begin(source);
    const twin = twinOf(source, sources.slice(0, index));
    if (twin !== undefined) gathered.notes.push(`${source} has the same games as ${twin}, so they count once.`);
    else if (statsOf(source)?.isDirectory()) folders.read(await readRunOrLeague(source, workspace.assets));
    else await readFile(source, intake, flags);
  }
  intake.refuseUnusedRenamings();

  const games = new Set(folders.stored.map(({ game }) => game.name));
  const hasOnlyFolders = sources.every((source) => statsOf(source)?.isDirectory());
  const anchor = anchorOf(values.anchor, gathered);
  return {
    sources: [...sources],
    gathered,
    game: hasOnlyFolders && games.size === 1 ? [...games][0] : undefined,
    anchor,
    ignoresSeats: values.ignoreSeats,
    out: outRequest && claimFolder(workspace, outRequest),
    csv,
    wantsReport: values.report,
  };
}
