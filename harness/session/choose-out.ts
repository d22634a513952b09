import { InputError } from "../../games/input-error.ts";
import type { Options } from "../../games/options.ts";
import { parseSettings, type SettingTexts } from "../base/settings.ts";
import type { CsvStyle } from "../core/plan.ts";
import { checkOutFolder, type OutRequest } from "../store/out-folder.ts";
import { CSV_FLAGS, OUT_FLAGS } from "./flags.ts";
import type { Flags } from "./input.ts";

/**
 * Returns where the results are to go, or undefined if nothing is to be written. A folder that cannot take them is
 * refused now, before any work is done.
 */
export function outRequestOf({ texts, writesNothing }: Flags<Options>): OutRequest | undefined {
  const { out, force, report } = parseSettings(OUT_FLAGS, texts);
  if (writesNothing) {
    if (report) throw new InputError("a report needs a folder; leave out --report, or let the results be written");
    return undefined;
  }
  const request = { flag: "--out", path: out, force };
  checkOutFolder(request);
  return request;
}

export function csvStyleOf(texts: SettingTexts): CsvStyle {
  const { csvDelimiter, csvDecimal, csvBom: bom } = parseSettings(CSV_FLAGS, texts);
  if (csvDecimal === ".") return { delimiter: csvDelimiter, bom };
  if (texts.csvDelimiter === undefined) return { delimiter: ";", bom, decimal: csvDecimal };
  if (csvDelimiter === ",") throw new InputError('--csv-decimal , needs another --csv-delimiter, such as ";"');
  return { delimiter: csvDelimiter, bom, decimal: csvDecimal };
}
