// Finds the words in a user's file, which may be a plain list, a spreadsheet, a Hunspell dictionary or source code.

import { InputError, within } from "../input-error.ts";
import type { TextFile } from "../options.ts";
import { wholeNumber } from "../options.ts";
import { MAX_LENGTH } from "./space.ts";
import { plainWord } from "./spelling.ts";

export const USUAL_LENGTH = 5;
/** This limits the words of the length that is played, since every worker holds them all. */
const MAX_WORDS = 500_000;

const SOURCE_FILE = /\.([cm]?[jt]sx?|json|py|rb|java|kt|go|rs|cs|c|h|cpp|swift|php|lua)$/i;
/** This matches a comment, or else a string literal as its group, so that a # inside a string begins no comment. */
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

/** Takes only what is in quotes, since the language's keywords would otherwise be played. */
function sourceEntries(text: string): string[] {
  const code = text.replace(SOURCE_COMMENT, "$1").replace(/^\s*(\/\/|import\b).*$|"[^"\n]*"\s*:/gm, "");
  return [...code.matchAll(QUOTED)].flatMap(([, ...groups]) => groups.join("").split(/[\s,;]+/));
}

const keyEntries = (text: string) => [...text.matchAll(/"([^"\n]*)"\s*:/g)].map(([, key]) => key);

/** This matches the header of a spreadsheet that has words in its first column and figures, such as counts, in the next. */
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

/** Keeps the guesses that are as long as the secrets. */
export function condenseGuesses(file: TextFile): Promise<string> {
  const [secret] = file.earlier.words?.split("\n", 1) ?? [];
  return condense(file, "--guesses", secret ? lengthOf(secret) : (askedLength(file.options) ?? USUAL_LENGTH));
}

/** Says how many entries were skipped for each reason. It is empty if none were. */
function skippedText(countByReason: Record<string, number>): string {
  const reasons = Object.entries(countByReason).filter(([, count]) => count > 0);
  if (reasons.length === 0) return "";
  const total = reasons.reduce((sum, [, count]) => sum + count, 0);
  const parts = reasons.map(([why, count]) => `${count.toLocaleString("en")} ${why}`);
  return `${total.toLocaleString("en")} skipped (${parts.join("; ")})`;
}

/** Returns the words that will be played, one to a line. It tells the user how many entries were skipped, and why. */
async function condense({ name, blocks, tell }: TextFile, flag: string, asked: number | undefined): Promise<string> {
  const sieves = new Map<number, Sieve>([[asked ?? USUAL_LENGTH, new Sieve()]]);
  const counts = { words: 0, names: 0, others: 0 };
  // This is the length that all words so far share. It is undefined before the first word, and null once two differ or
  // if the user has chosen a length.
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
  const skipped = skippedText({
    "of another length": counts.words - words.size - repeats,
    repeated: repeats,
    "with capitals, which a dictionary gives to names": counts.names,
    "not all letters": counts.others,
  });
  if (counts.words === 0) throw new InputError(`${flag}: the list holds no words${skipped && `: ${skipped}`}`);
  if (words.size === 0) {
    const advice = flag === "--words" ? "; choose another --length" : ", as the secrets are";
    throw new InputError(`${flag}: the list has no word of ${length} letters${advice}`);
  }
  const kept = `${words.size.toLocaleString("en")} ${words.size === 1 ? "word" : "words"} of ${length} letters`;
  if (skipped) tell(`${name}: ${kept}, ${skipped}`);
  return [...words].join("\n");
}
