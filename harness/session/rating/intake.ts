// Takes in the games of all sources, under the names that their players are to have.

import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, quoted } from "../../../games/input-error.ts";
import { writeFailure } from "../../base/write-file.ts";
import type { Gathered } from "../../results/pooled-results.ts";
import { GamePool } from "../../statistics/pooled/game-pool.ts";
import type { Shelf } from "../../statistics/pooled/samples.ts";

const MAX_NAME_LENGTH = 500;
const MAX_LOOKALIKE_NOTES = 5;

/** Gives the pool a place on disk for the samples that it cannot keep in memory. */
function shelfIn(folder: () => string): Shelf {
  const pathOf = (part: number) => join(folder(), `samples-${part}`);
  return {
    append(part, cells) {
      try {
        appendFileSync(pathOf(part), new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength));
      } catch (error) {
        throw writeFailure(pathOf(part), error);
      }
    },
    read: (part) =>
      existsSync(pathOf(part)) ? [new Float64Array(new Uint8Array(readFileSync(pathOf(part))).buffer)] : [],
  };
}

/** One name has one form, however a program has spaced it or composed its accents. */
export const plainName = (name: string) => name.normalize("NFC").replace(/\s+/g, " ").trim();

/** Names that agree in this form may well be one player's, typed in two ways. */
const looseName = (name: string) => name.normalize("NFKC").toLowerCase().replace(/, ?/g, ",").replace(/\.$/, "");

/** A piece of a longer text keeps all of that text in memory, and a copy does not. */
const copied = (text: string) => Buffer.from(text).toString();

interface Renaming {
  text: string;
  /** Without a source, it holds in all. */
  source: string | undefined;
  from: string;
  to: string;
  isUsed: boolean;
}

/** An old name may have an equals sign of its own, as in bot:depth=3, so the last one divides. */
function parseRenaming(text: string, sources: string[]): Renaming {
  const [, old, to] = /^(.+)=\s*([^=\s][^=]*)$/.exec(text) ?? [];
  if (old === undefined) throw new InputError(`--rename: ${quoted(text)} is not OLD=NEW or SOURCE:OLD=NEW`);
  const spellings = (source: string) => [`${source}:`, `${source.replace(/\/+$/, "")}:`];
  const source = sources.find((each) => spellings(each).some((start) => old.startsWith(start)));
  const start = source && spellings(source).find((each) => old.startsWith(each));
  return { text, source, from: plainName(old.slice(start?.length ?? 0)), to: plainName(to), isUsed: false };
}

export class Intake {
  readonly gathered: Gathered;
  private readonly renamings: Renaming[];
  private source = "";
  /** The players of the present source, by their names as it spells them. */
  private known = new Map<string, number>();
  /** The first name that was seen in each loose form. */
  private readonly byLooseName = new Map<string, string>();
  private lookalikes = 0;

  constructor(sources: string[], renamings: string[], scratchFolder: () => string) {
    this.renamings = renamings.map((text) => parseRenaming(text, sources));
    this.gathered = {
      pool: new GamePool(shelfIn(scratchFolder)),
      games: 0,
      gamesOf: [],
      gamesBegunBy: [],
      forfeitsOf: [],
      skipped: { unfinished: 0, unnamed: 0, self_play: 0 },
      notes: [],
    };
  }

  begin(source: string): void {
    this.source = source;
    this.known = new Map();
  }

  /** The name that a player of the present source is to have. */
  nameOf(spelled: string): string {
    const name = plainName(spelled);
    const fitting = this.renamings.filter(
      ({ source, from }) => from === name && (source ?? this.source) === this.source,
    );
    const renaming = fitting.find(({ source }) => source !== undefined) ?? fitting.at(0);
    if (renaming) renaming.isUsed = true;
    return renaming?.to ?? name;
  }

  /** A player's number in the pool. */
  player(spelled: string): number {
    const known = this.known.get(spelled);
    if (known !== undefined) return known;
    if (spelled.length > MAX_NAME_LENGTH) {
      throw new InputError(`the name ${quoted(spelled)} is longer than ${MAX_NAME_LENGTH} characters`);
    }
    const { pool, gamesOf, gamesBegunBy, forfeitsOf } = this.gathered;
    const player = pool.player(copied(this.nameOf(spelled)));
    if (gamesOf[player] === undefined) this.noteLookalike(pool.names[player]);
    gamesOf[player] ??= 0;
    gamesBegunBy[player] ??= 0;
    forfeitsOf[player] ??= 0;
    this.known.set(copied(spelled), player);
    return player;
  }

  private noteLookalike(name: string): void {
    const earlier = this.byLooseName.get(looseName(name));
    if (earlier === undefined) {
      this.byLooseName.set(looseName(name), name);
      return;
    }
    this.lookalikes++;
    const { notes } = this.gathered;
    if (this.lookalikes <= MAX_LOOKALIKE_NOTES) {
      notes.push(
        `${quoted(name)} and ${quoted(earlier)} are rated as two players. If they are one, join them with --rename.`,
      );
    } else if (this.lookalikes === MAX_LOOKALIKE_NOTES + 1) {
      notes.push("There are more names that differ only in case or punctuation.");
    }
  }

  /** Adds a game of two. `halfPoints` are those of the first. */
  addGame(firstName: string, secondName: string, halfPoints: number, hasSeats: boolean, sample: number): void {
    const { gathered } = this;
    const first = this.player(firstName);
    const second = this.player(secondName);
    if (first === second) {
      gathered.skipped.self_play++;
      return;
    }
    gathered.pool.add(first, second, halfPoints, hasSeats, sample);
    gathered.games++;
    gathered.gamesBegunBy[first]++;
    gathered.gamesOf[first]++;
    gathered.gamesOf[second]++;
  }

  refuseUnusedRenamings(): void {
    const unused = this.renamings.find(({ isUsed }) => !isUsed);
    if (!unused) return;
    const { text, source, from } = unused;
    const why = source === undefined ? "no source has a player" : `${source} has no player`;
    throw new InputError(`--rename ${text}: ${why} ${quoted(from)}`);
  }
}
