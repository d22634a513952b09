import { SEAT_NAMES } from "../../../games/game.ts";
import { boardText } from "../../base/board-text.ts";
import { costText } from "../../base/cost-text.ts";
import { amount, counted } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { type Playback, playBack, type RecordedGame, recordedGames } from "../../commands/replay.ts";
import { bestOther } from "../../core/scoresheet.ts";
import type { StoredGames } from "../../store/checkpoint.ts";
import type { StoredGame } from "../../store/read-games.ts";
import { resultText } from "../replay-sentences.ts";
import { shorten } from "../shorten.ts";
import { dataBlock } from "./html.ts";
import { framesOf } from "./viewer-frames.ts";
import { pack, packFrames } from "./viewer-packing.ts";

/** A game to show. A report shows it for the sake of one entrant, its owner. */
export interface WantedGame {
  row: StoredGame;
  owner?: string;
  /** Shortens an opponent's label for the game's title. */
  shortName?: (label: string) => string;
}

/** A game as page/viewer.js reads it. */
interface ViewerGame {
  owner?: string;
  /** "Next mistake" stops only for this seat, if there is one. */
  seat?: number;
  /** This is true if the owner is known to have made no mistake. The viewer opens with a game that is not. */
  isFlawless?: boolean;
  title: string;
  board: string;
  players: string[];
  ending: string;
  cut: string;
  notes: string[];
  pieces: string[];
}

export interface ViewerData {
  unit: string;
  seatNames: readonly string[];
  /** A game's pictures have most of their text in common, so each first picture is given as changes to this packed one. */
  basePicture: string;
  games: ViewerGame[];
}

const MAX_BOARD_CHARACTERS = 300;
/** A smaller share would show hardly anything of a game. If there are too many games for that, the last are left out. */
const MIN_SHARE_BYTES = 4000;
/** This much of a game's share is kept for the sentences that say where it is cut. */
const CUT_NOTE_BYTES = 400;

const bytesInPage = (value: unknown) => Buffer.byteLength(dataBlock("", value).text);

function isFlawless({ regrets, forfeits }: Playback["outline"], seat: number): boolean {
  return regrets?.[seat] === 0 && !forfeits.some((forfeit) => forfeit.seat === seat);
}

/** Says for a game's title how it went for one seat. */
function outcomeText(outline: Playback["outline"], seat: number, unit: string): string {
  const { forfeits, regrets, scores } = outline;
  const ownForfeit = forfeits.find((forfeit) => forfeit.seat === seat);
  if (ownForfeit) return ownForfeit.reason;
  if (regrets?.[seat]) return `regret ${costText(regrets[seat], unit)}`;
  if (scores === null) return "no score";
  if (scores.length === 1) return `${amount(scores[0])} ${unit}`;
  if (isFlawless(outline, seat)) return "no mistake";
  return `${amount(scores[seat])} to ${amount(bestOther(scores, seat))}`;
}

/** A picture shows the board, so the board's lists and JSON, which may be long, need not be spelled out too. */
function boardLine({ board, record }: Playback["outline"], hasPictures: boolean): string {
  const isDrawn = (name: string, field: unknown) => hasPictures && (name === "position" || Array.isArray(field));
  const fields = Object.entries(record).filter(([name, field]) => !isDrawn(name, field));
  if (fields.length === 0) return `Board ${board}`;
  return shorten(printable(`Board ${board}: ${boardText(Object.fromEntries(fields))}`), MAX_BOARD_CHARACTERS);
}

function headingOf(
  { outline }: Playback,
  { owner, shortName = printable }: WantedGame,
  stored: StoredGames,
): Omit<ViewerGame, "cut" | "notes" | "pieces"> {
  const { game, players } = outline;
  const hasPictures = stored.game.kind !== "referee-program" && stored.game.display.picture !== undefined;
  const heading = {
    title: `Game ${game}`,
    board: boardLine(outline, hasPictures),
    players: players.map(printable),
    ending: printable(resultText(outline, stored.game)),
  };
  if (owner === undefined) return heading;
  const seat = players.indexOf(owner);
  const against = players.length === 2 ? ` against ${shortName(players[1 - seat])}` : "";
  const title = `Game ${game}${against}: ${outcomeText(outline, seat, stored.game.measure.unit)}`;
  return { ...heading, title, owner: printable(owner), seat, isFlawless: isFlawless(outline, seat) };
}

/** Returns undefined if not even the game's start fits the room. */
function viewerGame(
  stored: StoredGames,
  recorded: RecordedGame,
  wanted: WantedGame,
  basePicture: string,
  room: number,
): ViewerGame | undefined {
  const { unit } = stored.game.measure;
  const { owner } = wanted;
  const playback = playBack(stored, recorded, { withPictures: true });
  const heading = headingOf(playback, wanted, stored);
  const frames = framesOf(playback, unit, basePicture);
  const { pieces, moveCount, isWhole } = packFrames(frames, room - bytesInPage(heading) - CUT_NOTE_BYTES);
  if (pieces.length === 0) return undefined;
  const notes = playback.narrator.notes.map(printable);
  if (isWhole && recorded.complete) return { ...heading, cut: "", notes, pieces };

  const { game, players, regrets, fault, reason } = playback.outline;
  const cut = [`This replay is cut: it shows only the first ${counted(moveCount, "move")}.`];
  const regret = owner === undefined ? undefined : regrets?.[players.indexOf(owner)];
  if (regret) cut.push(`In the whole game, the mistakes of ${owner} cost ${costText(regret, unit)}.`);
  if (owner !== undefined && !isWhole) cut.push(`To see more, run turneu replay DIR ${game} --html FILE.`);
  const forfeit = fault ? printable(`${fault.strategy} forfeits (${reason}). `) : "";
  const ending = `The game went on from here. ${forfeit}${heading.ending}`;
  return { ...heading, ending, cut: printable(cut.join(" ")), notes, pieces };
}

/** Gives a game's first picture, or an empty one if that would not fit the room once it is packed. */
function basePictureOf(stored: StoredGames, recorded: RecordedGame, room: number): { text: string; packed: string } {
  const text = playBack(stored, recorded, { withPictures: true }).narrator.picture() ?? "";
  const packed = pack(JSON.stringify(text));
  return packed.length <= room ? { text, packed } : { text: "", packed: pack(JSON.stringify("")) };
}

/** Makes the viewer's data, which takes at most `budget` bytes of the page. Short games leave their share to the long. */
export function viewerData(stored: StoredGames, allWanted: WantedGame[], budget: number): ViewerData {
  const wanted = allWanted.slice(0, Math.floor(budget / MIN_SHARE_BYTES));
  const recorded = recordedGames(
    stored,
    wanted.map(({ row }) => row),
  );
  const shortestFirst = [...recorded.keys()].sort((a, b) => recorded[a].moves.length - recorded[b].moves.length);
  const longest = recorded[shortestFirst[recorded.length - 1]];
  const basePicture = basePictureOf(stored, longest, budget / 4);
  const shared = {
    unit: printable(stored.game.measure.unit),
    seatNames: SEAT_NAMES,
    basePicture: basePicture.packed,
  };

  let room = budget - bytesInPage(shared);
  const games: (ViewerGame | undefined)[] = [];
  for (const [done, index] of shortestFirst.entries()) {
    const game = viewerGame(stored, recorded[index], wanted[index], basePicture.text, room / (wanted.length - done));
    const bytes = game ? bytesInPage(game) : 0;
    if (bytes > room) continue;
    games[index] = game;
    room -= bytes;
  }
  return { ...shared, games: games.filter((game) => game !== undefined) };
}
