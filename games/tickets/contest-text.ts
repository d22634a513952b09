import type { SheetHead, SheetReader } from "../game.ts";
import { InputError, messageOf, within } from "../input-error.ts";
import { boardSize, readBoard, splitList, ticketValue } from "./board-file.ts";

/** `N K`, or only `N`, and then N values, repeated. Line breaks mean nothing. */
export function contestReader(hasK: boolean): SheetReader {
  const heading = hasK ? 2 : 1;
  let words: string[] = [];
  let lines: number[] = [];
  let isFirst = true;
  return (rows) => {
    for (const { line, cells } of rows ?? []) {
      for (const word of splitList(cells.join(" "))) {
        words.push(word);
        lines.push(line);
      }
    }
    const boards: ReturnType<SheetReader> = [];
    let at = 0;
    while (at < words.length) {
      // Contest files often close with 0, or with 0 0.
      const isClosing = !isFirst && words.length - at <= 2 && words.slice(at).every((word) => word === "0");
      if (isClosing) break;
      const line = lines[at];
      const n = within(`line ${line}: N`, () => boardSize(words[at]));
      const first = at + heading;
      if (first + n > words.length) {
        // The rest of the board may come with the next rows.
        if (rows) break;
        const hint = hasK ? '"N K"; if the file has no K, give it with --k' : "it";
        throw new InputError(
          `line ${line}: N is ${n}, but only ${Math.max(words.length - first, 0)} values follow ${hint}`,
        );
      }
      const tickets: number[] = [];
      try {
        for (at = first; at < first + n; at++) tickets.push(ticketValue(words[at]));
      } catch (error) {
        throw new InputError(`line ${lines[at]}: ${messageOf(error)}`);
      }
      boards.push({ line, record: { k: hasK ? words[first - 1] : undefined, tickets } });
      isFirst = false;
    }
    [words, lines] = [words.slice(at), lines.slice(at)];
    return boards;
  };
}

/** Tells whether a file that comes with --k gives only N before each board. If it reads well as `N K`, its own Ks count. */
export function lacksK({ rows, isWhole }: SheetHead): boolean {
  const [first, second] = rows.slice(0, 2).map(({ cells }) => splitList(cells.join(" ")));
  if (first.length === 1 && second?.length > 1 && second.length === Number(first[0])) return true;
  try {
    const read = contestReader(true);
    for (const { record } of [...read(rows), ...(isWhole ? read(undefined) : [])]) readBoard(record);
    return false;
  } catch {
    return first.length !== 2;
  }
}
