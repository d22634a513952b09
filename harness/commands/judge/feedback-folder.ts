// The folder of pages for students. A teacher may add remarks to a page, and those are never written over unasked.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import { contentHash } from "../../base/assets.ts";
import { replaceFiles, writeFailure } from "../../base/write-file.ts";
import { isFile } from "../../players/program-files.ts";
import { makeFolders } from "../../store/out-folder.ts";

const pathOf = (folder: string, label: string) => join(folder, `${label.replace(/[/\\]/g, "_")}.md`);

/** A page ends with a comment that holds the hash of the rest. */
const sealed = (page: string) => `${page}\n\n<!-- turneu ${contentHash(page).slice(0, 8)} -->\n`;

function isAsWritten(path: string): boolean {
  const text = readFileSync(path, "utf8");
  return text === sealed(text.slice(0, text.lastIndexOf("\n\n<!-- turneu ")));
}

export function refuseEditedPages({ folder, force }: { folder: string; force: boolean }, labels: string[]): void {
  if (isFile(folder)) throw new InputError(`--feedback ${folder} is a file; name a folder`);
  const edited = labels.map((label) => pathOf(folder, label)).find((path) => existsSync(path) && !isAsWritten(path));
  if (edited && !force) {
    throw new InputError(
      `${edited} is not as turneu wrote it; choose another folder for --feedback, or replace it with --force`,
    );
  }
}

export function writePages(folder: string, pages: [label: string, page: string][]): void {
  try {
    makeFolders(folder);
  } catch (error) {
    throw writeFailure(folder, error);
  }
  replaceFiles(pages.map(([label, page]) => [pathOf(folder, label), sealed(page)]));
}
