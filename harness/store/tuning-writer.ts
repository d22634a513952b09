import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { replaceFile, replaceJson, writeFailure } from "../base/write-file.ts";
import type { CsvStyle } from "../core/plan.ts";
import { encodeHeader, encodeRows } from "./csv.ts";
import { CANDIDATES_FILE, DUELS_FILE, TUNING_FILE } from "./file-names.ts";
import type { FolderWriter } from "./folder.ts";
import { duelLine, type PlayedDuel, type Tuning, type TuningManifest } from "./tuning-folder.ts";

/** A tuning without a folder has nothing to save. */
export function saveTuningManifest(folder: string | undefined, manifest: TuningManifest): void {
  if (folder !== undefined) replaceJson(join(folder, TUNING_FILE), manifest);
}

/** Keeps a tuning's folder up to date. Each duel is appended as it ends, so a kill loses only those in play. */
export class TuningWriter implements FolderWriter {
  private readonly folder: string;
  private readonly tuning: Tuning;
  private readonly style: CsvStyle;

  constructor(folder: string, tuning: Tuning, style: CsvStyle) {
    this.style = style;
    this.folder = folder;
    this.tuning = tuning;
    const { manifest, duels } = tuning;
    replaceFile(join(folder, DUELS_FILE), [
      `${JSON.stringify(manifest.id)}\n`,
      ...duels.map((duel) => duelLine(duel, manifest)),
    ]);
    saveTuningManifest(folder, manifest);
  }

  append(duel: PlayedDuel): void {
    const path = join(this.folder, DUELS_FILE);
    try {
      appendFileSync(path, duelLine(duel, this.tuning.manifest));
    } catch (error) {
      throw writeFailure(path, error);
    }
  }

  close(): void {
    saveTuningManifest(this.folder, this.tuning.manifest);
    this.saveCandidates();
  }

  /** Writes a row for each side of each duel. */
  private saveCandidates(): void {
    const { style } = this;
    const { manifest, duels } = this.tuning;
    const ours = ["round", "duel", "boards", "lead", "forfeits"];
    const names = manifest.parameters.map(({ name }) => (ours.includes(name) ? `option_${name}` : name));
    const rows = duels.flatMap(({ round, points, boards, lead, forfeits }, duel) =>
      points.map((point, side) => {
        const values = manifest.parameters.map(({ values, positions }, i) =>
          positions ? Number(values[point[i]]) : values[point[i]],
        );
        return [round + 1, duel + 1, ...values, boards, lead && (side === 0 ? lead : -lead), forfeits[side]];
      }),
    );
    replaceFile(
      join(this.folder, CANDIDATES_FILE),
      encodeHeader(ours.toSpliced(2, 0, ...names), style) + encodeRows(rows, style),
    );
  }
}
