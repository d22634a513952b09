import { InputError, within } from "../input-error.ts";
import type { TextFile } from "../options.ts";
import { wholeNumber } from "../options.ts";
import { MAX_LENGTH } from "./space.ts";
import { plainWord } from "./spelling.ts";

export const USUAL_LENGTH = 5;
/** Of the length that is played. Every worker holds them all. */
const MAX_WORDS = 500_000;

const SOURCE_FILE = /\.([cm]?[jt]sx?|json|py|rb|java|kt|go|rs|cs|c|h|cpp|swift|php|lua)$/i;
/** The group is a string, which is kept whatever it holds. */
const SOURCE_COMMENT = /("[^"\n]*"|'[^'\n]*'|`[^`]*`)|(?:\/\/|#).*$|\/\*[\s\S]*?\*\//gm;
const QUOTED = /"([^"\n]*)"|'([^'\n]*)'|`([^`]*)`/g;

export function lengthOf(word: string): number {
  return /[\ud800-\udbff]/.test(word) ? [...word].length : word.length;
}

/** Comments as shells and C write them, on a line of their own or after the words. */
const COMMENT = /(?<=^|[\s,;])(#|\/\/).*$|\/\*[\s\S]*?\*\/|^[ \t]*(--|;|%)[ \t].*$|^```.*$/gm;

const plainEntries = (text: string) =>
  text
    .replace(COMMENT, "")
    .split(/[\s,;"]+/)
    .map((entry) => entry.replace(/^\[?'(.*)'\]?$|^[[\]]$/, "$1"));

/** A stem on each line, before its flags and notes. */
const hunspellEntries = (text: string) => text.split("\n").map((line) => /^[^/\s]*/.exec(line)?.[0] ?? "");

/** Only what is in quotes, or else the language's own words would be played. */
function sourceEntries(text: string): string[] {
  const code = text.replace(SOURCE_COMMENT, "$1").replace(/^\s*(\/\/|import\b).*$|"[^"\n]*"\s*:/gm, "");
  return [...code.matchAll(QUOTED)].flatMap(([, ...groups]) => groups.join("").split(/[\s,;]+/));
}

const keyEntries = (text: string) => [...text.matchAll(/"([^"\n]*)"\s*:/g)].map(([, key]) => key);

/** A table whose other columns hold figures, such as counts, under a heading. */
const HEADING = /^\s*[^\d\n]+[,;\t][^\d\n]+\n(?=\p{L}+"?[,;\t]"?\d|"\p{L}+"[,;\t]"?\d)/u;

function layoutOf(name: string, head: string): (text: string) => string[] {
  if (/^\s*\d+[ \t]*\n/.test(head) && (/\.dic$/i.test(name) || /^\p{L}+\/\S/mu.test(head))) return hunspellEntries;
  const isSource = SOURCE_FILE.test(name) || /=\s*(new \w+\()?[[({]\s*["']/.test(head);
  if (!isSource) return plainEntries;
  return [sourceEntries, keyEntries].find((entriesOf) => entriesOf(head).length > 0) ?? plainEntries;
}

/** The different words of one length. */
class Sieve {
  readonly words = new Set<string>();
  repeats = 0;

  add(word: string): void {
    if (this.words.has(word)) this.repeats++;
    else if (this.words.size <= MAX_WORDS) this.words.add(word);
  }
}

const askedLength = ({ length }: TextFile["options"]) =>
  length === undefined ? undefined : within("--length", () => wholeNumber(1, MAX_LENGTH)(length));

export const condenseWords = (file: TextFile) => condense(file, "--words", askedLength(file.options));

/** They have the secrets' length. */
export function condenseGuesses(file: TextFile): Promise<string> {
  const [secret] = file.earlier.words?.split("\n", 1) ?? [];
  return condense(file, "--guesses", secret ? lengthOf(secret) : (askedLength(file.options) ?? USUAL_LENGTH));
}

/** The words that will be played, one to a line. Tells how many entries were skipped, and why. */
async function condense({ name, blocks, tell }: TextFile, flag: string, asked: number | undefined): Promise<string> {
  const sieves = new Map<number, Sieve>([[asked ?? USUAL_LENGTH, new Sieve()]]);
  const counts = { words: 0, names: 0, others: 0 };
  /** The length of every word so far, while they have one. */
  let shared: number | null | undefined = asked === undefined ? undefined : null;
  let entriesOf: ((text: string) => string[]) | undefined;
  let isFirst = true;

  for await (const block of blocks) {
    const text = block.text.replace(/^[ \t]*(#|\/\/).*$/gm, "");
    entriesOf ??= layoutOf(name, text);
    const isHunspell = entriesOf === hunspellEntries;
    for (const entry of entriesOf(isFirst ? text.replace(isHunspell ? /\d+/ : HEADING, "") : text)) {
      const word = /^[a-z]*$/.test(entry) ? entry : plainWord(entry);
      if (word === "") continue;
      if (!/^\p{L}+$/u.test(word)) counts.others++;
      else if (isHunspell && entry !== entry.toLowerCase()) counts.names++;
      else {
        const length = lengthOf(word);
        if (shared === undefined && length <= MAX_LENGTH && !sieves.has(length)) sieves.set(length, new Sieve());
        shared = (shared === undefined || shared === length) && length <= MAX_LENGTH ? length : null;
        counts.words++;
        sieves.get(length)?.add(word);
      }
    }
    isFirst = false;
    const length = shared ?? asked ?? USUAL_LENGTH;
    if ((sieves.get(length)?.words.size ?? 0) > MAX_WORDS) {
      throw new InputError(
        `${name} has more than the limit of ${MAX_WORDS.toLocaleString("en")} different words of ${length} letters`,
      );
    }
  }

  const length = shared ?? asked ?? USUAL_LENGTH;
  const { words, repeats } = sieves.get(length) ?? new Sieve();
  const reasons = Object.entries({
    "of another length": counts.words - words.size - repeats,
    repeated: repeats,
    "with capitals, which a dictionary gives to names": counts.names,
    "not all letters": counts.others,
  }).filter(([, count]) => count > 0);
  const total = reasons.reduce((sum, [, count]) => sum + count, 0);
  const skipped = `${total.toLocaleString("en")} skipped (${reasons.map(([why, count]) => `${count.toLocaleString("en")} ${why}`).join("; ")})`;
  if (counts.words === 0) throw new InputError(`${flag}: the list holds no words${total > 0 ? `: ${skipped}` : ""}`);
  if (words.size === 0)
    throw new InputError(
      `${flag}: the list has no word of ${length} letters${flag === "--words" ? "; choose another --length" : ", as the secrets are"}`,
    );
  if (total > 0)
    tell(
      `${name}: ${words.size.toLocaleString("en")} ${words.size === 1 ? "word" : "words"} of ${length} letters, ${skipped}`,
    );
  return [...words].join("\n");
}
