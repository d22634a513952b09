import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { notUnicode } from "./text-file.ts";

const NAMES: [pattern: RegExp, encoding: string][] = [
  [/(windows|cp|win)[-_]?1251/i, "windows-1251"],
  [/(windows|cp|win)[-_]?1250/i, "windows-1250"],
  [/(windows|cp|win)[-_]?1252|iso[-_]?8859[-_]?1\b|latin[-_]?1\b/i, "windows-1252"],
  [/koi[-_]?8/i, "koi8-r"],
  [/(cp|ibm|dos)[-_]?866/i, "ibm866"],
  [/iso[-_]?8859[-_]?5/i, "iso-8859-5"],
  // For Romanian's letters ISO 8859-16 is the same, but for the comma in place of the cedilla.
  [/iso[-_]?8859[-_]?(2|16)|latin[-_]?(2|10)/i, "iso-8859-2"],
];

/** By a Hunspell dictionary's .aff file, a comment at the top, or the file's own name. */
function namedEncoding(path: string, bytes: Buffer): string | undefined {
  const affixes = path.replace(/\.dic$/i, ".aff");
  const set =
    affixes !== path && existsSync(affixes) ? /^SET\s+(\S+)/m.exec(readFileSync(affixes, "latin1"))?.[1] : undefined;
  const comments = bytes.toString("latin1", 0, 400).match(/^\s*(#|\/\/).*/gm) ?? [];
  return [set ?? "", ...comments, basename(path)].flatMap(
    (text) => NAMES.find(([pattern]) => pattern.test(text))?.[1] ?? [],
  )[0];
}

/** How likely each letter is in Russian, in parts of a thousand. */
const RUSSIAN = {
  о: 110,
  е: 85,
  а: 80,
  и: 74,
  н: 67,
  т: 63,
  с: 55,
  р: 47,
  в: 45,
  л: 44,
  к: 35,
  м: 32,
  д: 30,
  п: 28,
  у: 26,
  я: 20,
  ы: 19,
  ь: 17,
  г: 17,
  з: 16,
  б: 16,
  ч: 14,
  й: 12,
  х: 10,
  ж: 9,
  ш: 7,
  ю: 6,
  ц: 5,
  щ: 4,
  э: 3,
  ф: 3,
  ё: 2,
  ъ: 1,
} as Record<string, number>;

function shownEncoding(bytes: Buffer): string | undefined {
  const high = bytes.filter((byte) => byte > 127);
  const latin = bytes.filter((byte) => (byte | 32) >= 97 && (byte | 32) <= 122).length;
  if (high.length < latin) {
    const letters = new TextDecoder("iso-8859-2").decode(high).toLowerCase();
    // Other languages have ă, â and î at the same places, but not ş or ţ.
    return /[şţ]/.test(letters) && letters.replace(/[ăâîşţ]/g, "").length <= letters.length / 20
      ? "iso-8859-2"
      : undefined;
  }
  const rated = ["windows-1251", "koi8-r", "ibm866", "iso-8859-5"].map((encoding) => {
    const letters = [...new TextDecoder(encoding).decode(high).toLowerCase()];
    return { encoding, evidence: letters.reduce((sum, letter) => sum + Math.log((RUSSIAN[letter] ?? 0.01) / 30), 0) };
  });
  const [best, next] = rated.sort((a, b) => b.evidence - a.evidence);
  // It must be more like Russian than letters at random are, and a hundred times likelier than the next reading.
  return best.evidence > 0 && best.evidence - next.evidence > Math.log(100) ? best.encoding : undefined;
}

/** The old Romanian or Russian encoding that a file names or plainly shows. Any other is refused. */
export function codePageOf(path: string, bytes: Buffer): string {
  const encoding = namedEncoding(path, bytes) ?? shownEncoding(bytes);
  if (!encoding) throw notUnicode(path);
  return encoding;
}
