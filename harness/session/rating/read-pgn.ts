// Reads the tags of a PGN file as a stream. The moves are passed over.

import { InputError, quoted, within } from "../../../games/input-error.ts";
import type { Block } from "../../base/text-stream.ts";
import { ALONE, sampleKey } from "../../statistics/pooled/samples.ts";
import type { Intake } from "./intake.ts";
import { CHESS_SPELLINGS, DOUBLE_FORFEITS, isNobody, plainResult, UNFINISHED } from "./spellings.ts";

const OPEN_BRACKET = "[".charCodeAt(0);
const SPACE = " ".charCodeAt(0);
/** At most this many of a game's tags are remembered, to be expected in the next game. */
const MAX_EXPECTED_TAGS = 100;
const USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
/** Some programs do not escape the quotes inside a value, so a value ends only at a quote before a bracket. */
const TAG = /[ \t]*\[[ \t]*(\w+)[ \t]*"((?:\\.|[^\\\n])*?|.*?)"[ \t]*\]/y;
const NOT_PLAYED = [...DOUBLE_FORFEITS, "?", ""];

export const looksLikePgn = (text: string) => /^\s*\[\s*(Event|White)\s*"/im.test(text);

/** The tags that matter, in lower case. */
const WANTED = ["event", "white", "black", "result", "fen", "eco", "opening", "variation"];
const WHITE = WANTED.indexOf("white");
const BLACK = WANTED.indexOf("black");
const RESULT = WANTED.indexOf("result");
const FEN = WANTED.indexOf("fen");
const ECO = WANTED.indexOf("eco");
const OPENING = WANTED.indexOf("opening");
const VARIATION = WANTED.indexOf("variation");

/** A game's values of the wanted tags, in their order. */
type Tags = (string | undefined)[];

const isUnknown = (value: string | undefined) => value === undefined || /^[\s?-]*$/.test(value);
const unescaped = (value: string) => (value.includes("\\") ? value.replace(/\\(["\\])/g, "$1") : value);

/** A game's position at the start, or else the name of its opening. */
function openingOf(tags: Tags): string | undefined {
  // The last two fields of a FEN only count moves.
  const position = tags[FEN]?.trim().split(" ", 4).join(" ");
  if (!isUnknown(position) && position !== USUAL_START) return position;
  if (isUnknown(tags[ECO]) && isUnknown(tags[OPENING])) return undefined;
  return `${tags[ECO] ?? ""}|${tags[OPENING] ?? ""}|${tags[VARIATION] ?? ""}`;
}

export class PgnReader {
  private readonly intake: Intake;
  /** The tag that names a game's board, if the user has chosen one. */
  private readonly boardTag: string | undefined;
  private readonly wanted: string[];
  /**
   * The tags of the game before, each with its place among the wanted ones. Nearly every game has the same tags in the
   * same order, and comparing a name with the expected one is several times quicker than looking it up.
   */
  private readonly expected: { prefix: string; place: number }[] = [];
  private tagsSoFar = 0;
  private tags: Tags | undefined;
  private firstLine = 0;
  private hasMoves = false;
  /** The line on which a comment began that is still open. */
  private commentLine: number | undefined;
  private hasSeenBoardTag = false;

  constructor(intake: Intake, boardTag: string | undefined) {
    this.intake = intake;
    this.boardTag = boardTag?.toLowerCase();
    this.wanted = this.boardTag === undefined ? WANTED : [...WANTED, this.boardTag];
  }

  read({ text, line: firstLine, beginsLine }: Block): void {
    let line = firstLine;
    for (let from = 0; from < text.length; line++) {
      const lineFeed = text.indexOf("\n", from);
      const to = lineFeed < 0 ? text.length : lineFeed;
      let at = from;
      while (at < to && text.charCodeAt(at) <= SPACE) at++;
      const mayBeTag = this.commentLine === undefined && (from > 0 || beginsLine);
      if (mayBeTag && text.charCodeAt(at) === OPEN_BRACKET) at = this.readTags(text, at, to, line);
      if (at < to) this.passOver(text.slice(at, to), line);
      from = to + 1;
    }
  }

  private passOver(moves: string, line: number): void {
    if (this.commentLine !== undefined || moves.includes("{")) this.followComments(moves, line);
    this.hasMoves ||= /^[^\s%;]/.test(moves);
  }

  /** A line inside a comment may look like a tag. After a semicolon, the rest of a line is a comment too. */
  private followComments(moves: string, line: number): void {
    if (this.commentLine === undefined && moves.startsWith("%")) return;
    if (this.commentLine !== undefined && /^\[Event "/.test(moves)) this.refuseOpenComment();
    for (const [mark] of moves.matchAll(/[{};]/g)) {
      if (mark === "}") this.commentLine = undefined;
      else if (mark === "{") this.commentLine ??= line;
      else if (this.commentLine === undefined) return;
    }
  }

  private refuseOpenComment(): never {
    throw new InputError(`line ${this.commentLine}: a comment is opened with { and never closed`);
  }

  /** Reads the tags at the start of a line, and returns where they end. */
  private readTags(text: string, from: number, to: number, line: number): number {
    if (this.hasMoves) this.endGame();
    const expected = this.expected[this.tagsSoFar];
    if (expected && text.startsWith(expected.prefix, from)) {
      const valueFrom = from + expected.prefix.length;
      if (text.indexOf('"', valueFrom) === to - 2 && text[to - 1] === "]") {
        this.takeTag(expected.place, expected.place < 0 ? "" : text.slice(valueFrom, to - 2), line);
        return to;
      }
    }
    let at = from;
    TAG.lastIndex = from;
    for (let match = TAG.exec(text); match; match = TAG.exec(text)) {
      const [, name, value] = match;
      const place = this.wanted.indexOf(name.toLowerCase());
      this.takeTag(place, value, line);
      if (this.tagsSoFar <= MAX_EXPECTED_TAGS) this.expected[this.tagsSoFar - 1] = { prefix: `[${name} "`, place };
      at = TAG.lastIndex;
    }
    if (at === from)
      throw new InputError(`line ${line}: ${quoted(text.slice(from, to))} is not a tag such as [White "Name"]`);
    return at;
  }

  /** A game ends where a tag follows its moves. In a file without moves, it ends where one of its tags comes again. */
  private takeTag(place: number, value: string, line: number): void {
    if (place >= 0 && this.tags?.[place] !== undefined) this.endGame();
    if (!this.tags) {
      this.tags = new Array(this.wanted.length);
      this.firstLine = line;
    }
    if (place >= 0) this.tags[place] = value;
    this.tagsSoFar++;
  }

  private endGame(): void {
    const { tags } = this;
    this.tags = undefined;
    this.hasMoves = false;
    this.tagsSoFar = 0;
    if (tags) within(`the game at line ${this.firstLine}`, () => this.addGame(tags));
  }

  private sampleOf(tags: Tags): number {
    const { boardTag } = this;
    const board = boardTag === undefined ? openingOf(tags) : tags[this.wanted.indexOf(boardTag)];
    this.hasSeenBoardTag ||= board !== undefined;
    return board === undefined ? ALONE : sampleKey(board);
  }

  private addGame(tags: Tags): void {
    const white = tags[WHITE];
    const black = tags[BLACK];
    const result = tags[RESULT];
    if (white === undefined || black === undefined || result === undefined) {
      const missing = ["White", "Black", "Result"][[white, black, result].indexOf(undefined)];
      throw new InputError(`it has no ${missing} tag`);
    }
    const { skipped } = this.intake.gathered;
    const halfPoints = CHESS_SPELLINGS.get(result) ?? CHESS_SPELLINGS.get(plainResult(result));
    if (halfPoints === undefined && !NOT_PLAYED.includes(plainResult(result))) {
      throw new InputError(`its result ${quoted(result)} is not 1-0, 0-1, 1/2-1/2 or *`);
    }
    if (halfPoints === undefined || halfPoints === UNFINISHED) skipped.unfinished++;
    else if (isNobody(white) || isNobody(black)) skipped.unnamed++;
    else this.intake.addGame(unescaped(white), unescaped(black), halfPoints, true, this.sampleOf(tags));
  }

  /** A file may end inside a comment, if its last game is still being written. */
  end(): void {
    if (this.firstLine === 0) throw new InputError('it has no game with tags such as [White "Name"]');
    this.endGame();
    const { boardTag } = this;
    if (boardTag !== undefined && boardTag !== "none" && !this.hasSeenBoardTag) {
      throw new InputError(`--board: no game has the tag ${quoted(boardTag)}`);
    }
  }
}
