// Reads the tags of a PGN file as a stream. The moves are passed over.

import { InputError, quoted, within } from "../../../games/input-error.ts";
import type { Block } from "../../base/text-stream.ts";
import { ALONE, sampleKey } from "../../statistics/pooled/samples.ts";
import type { Intake } from "./intake.ts";
import { CHESS_SPELLINGS, plainResult, UNFINISHED } from "./spellings.ts";

const OPEN_BRACKET = "[".charCodeAt(0);
const SPACE = " ".charCodeAt(0);
const USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
/** Some programs do not escape the quotes inside a value, so a value ends only at a quote before a bracket. */
const TAG = /[ \t]*\[[ \t]*(\w+)[ \t]*"((?:\\.|[^\\\n])*?|.*?)"[ \t]*\]/y;
/** In chess, 0-0 means that neither player came. */
const NOT_PLAYED = ["0-0", "-/-", "-:-", "?", ""];

export const looksLikePgn = (text: string) => /^\s*\[\s*(Event|White)\s*"/im.test(text);

/** The tags that matter, by their names in lower case. */
type Tags = Record<string, string | undefined>;

const isUnknown = (value: string | undefined) => value === undefined || /^[\s?-]*$/.test(value);
const unescaped = (value: string) => (value.includes("\\") ? value.replace(/\\(["\\])/g, "$1") : value);

/** A game's position at the start, or else the name of its opening. */
function openingOf({ fen, eco, opening, variation }: Tags): string | undefined {
  // The last two fields of a FEN only count moves.
  const position = fen?.trim().split(" ", 4).join(" ");
  if (!isUnknown(position) && position !== USUAL_START) return position;
  return isUnknown(eco) && isUnknown(opening) ? undefined : [eco, opening, variation].join("|");
}

export class PgnReader {
  private readonly intake: Intake;
  /** The tag that names a game's board, if the user has chosen one. */
  private readonly boardTag: string | undefined;
  /** Each tag's name in lower case if it matters, and otherwise null. */
  private readonly fields = new Map<string, string | null>();
  private tags: Tags | undefined;
  private firstLine = 0;
  private hasMoves = false;
  /** The line on which a comment began that is still open. */
  private commentLine: number | undefined;
  private hasSeenBoardTag = false;

  constructor(intake: Intake, boardTag: string | undefined) {
    this.intake = intake;
    this.boardTag = boardTag?.toLowerCase();
  }

  read({ text, line: firstLine, beginsLine }: Block): void {
    let line = firstLine;
    // Most files have no comments, so the next one is looked for only once the last is behind.
    let nextBrace = text.indexOf("{");
    for (let from = 0; from < text.length; line++) {
      const lineFeed = text.indexOf("\n", from);
      const to = lineFeed < 0 ? text.length : lineFeed;
      let at = from;
      while (at < to && text.charCodeAt(at) <= SPACE) at++;
      const mayBeTag = this.commentLine === undefined && (from > 0 || beginsLine);
      if (mayBeTag && text.charCodeAt(at) === OPEN_BRACKET) at = this.readTags(text, at, to, line);
      if (at < to) {
        if (nextBrace >= 0 && nextBrace < at) nextBrace = text.indexOf("{", at);
        if (this.commentLine !== undefined || (nextBrace >= 0 && nextBrace < to))
          this.followComments(text.slice(at, to), line);
        this.hasMoves ||= /\S/.test(text[at]) && text[at] !== "%" && text[at] !== ";";
      }
      from = to + 1;
    }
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
    const space = text.indexOf(' "', from);
    // Nearly every line is one tag in its plain form, which needs no pattern.
    if (space > from && space < to - 3 && text.indexOf('"', space + 2) === to - 2 && text[to - 1] === "]") {
      this.takeTag(text.slice(from + 1, space), text, space + 2, to - 2, line);
      return to;
    }
    let at = from;
    TAG.lastIndex = from;
    for (let match = TAG.exec(text); match; match = TAG.exec(text)) {
      this.takeTag(match[1], match[2], 0, match[2].length, line);
      at = TAG.lastIndex;
    }
    if (at === from)
      throw new InputError(`line ${line}: ${quoted(text.slice(from, to))} is not a tag such as [White "Name"]`);
    return at;
  }

  private fieldOf(name: string): string | null {
    const known = this.fields.get(name);
    if (known !== undefined) return known;
    const wanted = ["event", "white", "black", "result", "fen", "eco", "opening", "variation", this.boardTag];
    const field = wanted.find((each) => each === name.trim().toLowerCase()) ?? null;
    if (this.fields.size < 1000) this.fields.set(name, field);
    return field;
  }

  /** A game ends where a tag follows its moves. In a file without moves, it ends where one of its tags comes again. */
  private takeTag(name: string, text: string, from: number, to: number, line: number): void {
    const field = this.fieldOf(name);
    if (this.hasMoves || (field !== null && this.tags?.[field] !== undefined)) this.endGame();
    if (!this.tags) {
      this.tags = {};
      this.firstLine = line;
    }
    if (field !== null) this.tags[field] = text.slice(from, to);
  }

  private endGame(): void {
    const { tags } = this;
    this.tags = undefined;
    this.hasMoves = false;
    if (tags) within(`the game at line ${this.firstLine}`, () => this.addGame(tags));
  }

  private sampleOf(tags: Tags): number {
    const { boardTag } = this;
    const board = boardTag === undefined ? openingOf(tags) : tags[boardTag];
    this.hasSeenBoardTag ||= board !== undefined;
    return board === undefined ? ALONE : sampleKey(board);
  }

  private addGame(tags: Tags): void {
    const { white, black, result } = tags;
    if (white === undefined || black === undefined || result === undefined) {
      throw new InputError(`it has no ${white === undefined ? "White" : black === undefined ? "Black" : "Result"} tag`);
    }
    const { skipped } = this.intake.gathered;
    const halfPoints = CHESS_SPELLINGS.get(result) ?? CHESS_SPELLINGS.get(plainResult(result));
    if (halfPoints === undefined && !NOT_PLAYED.includes(plainResult(result))) {
      throw new InputError(`its result ${quoted(result)} is not 1-0, 0-1, 1/2-1/2 or *`);
    }
    if (halfPoints === undefined || halfPoints === UNFINISHED) skipped.unfinished++;
    else if (isUnknown(white) || isUnknown(black)) skipped.unnamed++;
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
