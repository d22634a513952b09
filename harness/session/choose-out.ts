import { InputError } from "../../games/input-error.ts";
import type { Given } from "../base/settings.ts";
import { readSettings } from "../base/settings.ts";
import type { CsvStyle } from "../core/plan.ts";
import type { OutRequest } from "../store/out-folder.ts";
import { CSV_FLAGS, OUT_FLAGS } from "./flags.ts";

/** Undefined if nothing is to be written, which `out: false` and `--no-out` ask for. */
export function outRequestOf(given: Given): OutRequest | undefined {
  const { out, force, report } = readSettings(OUT_FLAGS, given);
  if (given.out !== false) return { flag: "--out", out, force };
  if (report) throw new InputError("a report needs a folder; leave out --report, or let the results be written");
  return undefined;
}

export function readCsvStyle(given: Given): CsvStyle {
  const { csvDelimiter, csvDecimal, csvBom: bom } = readSettings(CSV_FLAGS, given);
  if (csvDecimal === ".") return { delimiter: csvDelimiter, bom };
  if (given.csvDelimiter === undefined) return { delimiter: ";", bom, decimal: csvDecimal };
  if (csvDelimiter === ",") throw new InputError('--csv-decimal , needs another --csv-delimiter, such as ";"');
  return { delimiter: csvDelimiter, bom, decimal: csvDecimal };
}
