import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { plainCause } from "./errors.ts";
import { Scratch } from "./scratch.ts";
import { readPieces, replaceFiles, writeFailure } from "./write-file.ts";

export const ASSET_NAME = /^[0-9a-f]{32}\.[a-z]+$/;

export function contentHash(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 32);
}

/** Reads an asset, and makes sure that it is what its name says. */
export function readAsset(folder: string, name: string): Buffer {
  const path = join(folder, name);
  let contents: Buffer;
  try {
    contents = readFileSync(path);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${plainCause(error)}`);
  }
  if (!name.startsWith(contentHash(contents))) throw new InputError(`${path} is damaged: its contents have changed`);
  return contents;
}

/** The bulky parts of plans (bundles, word lists, programs), kept as files named by their contents. */
export class Assets {
  readonly #scratch = new Scratch();
  /** Bots that were given as objects, which no file can hold. */
  readonly objects: unknown[] = [];
  /** What the game's search has found, in memory that this machine's threads share. */
  solved: unknown[] = [];

  /** Empty while there are no assets, so that a run of built-ins leaves no trace even when killed. */
  get folder(): string {
    return this.#scratch.exists ? this.#scratch.path : "";
  }

  /** The same, made if need be, for those who write files of their own beside the assets. */
  get writableFolder(): string {
    return this.#scratch.path;
  }

  add(contents: string | Uint8Array, extension: string): string {
    const name = `${contentHash(contents)}.${extension}`;
    if (!this.has(name)) writeFileSync(join(this.#scratch.path, name), contents, { mode: 0o755 });
    return name;
  }

  has(name: string): boolean {
    return this.#scratch.exists && existsSync(join(this.folder, name));
  }

  copyFrom(folder: string, names: string[]): void {
    for (const name of names) this.add(readAsset(folder, name), name.split(".")[1]);
  }

  copyTo(folder: string, names: string[]): void {
    try {
      if (names.length > 0) mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw writeFailure(folder, error);
    }
    replaceFiles([...new Set(names)].map((name) => [join(folder, name), readPieces(join(this.folder, name))]));
  }

  /** Takes over a file in `draftPath` whose contents have this hash. */
  adopt(hash: string, extension: string): string {
    const name = `${hash.slice(0, 32)}.${extension}`;
    renameSync(this.draftPath, join(this.#scratch.path, name));
    return name;
  }

  /** Where an asset that is too large for memory can be written piece by piece. */
  get draftPath(): string {
    return join(this.#scratch.path, "draft");
  }

  remove(): void {
    this.#scratch.remove();
  }
}
