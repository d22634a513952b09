/** A run of lines is taken over from the old text. */
type Copy = [from: number, count: number];
/** One old line keeps so many characters at its start and at its end, and gets a new text between them. */
type Edit = [from: number, keptStart: number, keptEnd: number, middle: string];

/** These steps build a new text from an old one, line by line. page/viewer-frames.js carries them out. */
export type Changes = (Copy | Edit)[];

function editOf(from: number, before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let keptStart = 0;
  while (keptStart < shorter && before[keptStart] === after[keptStart]) keptStart++;
  let keptEnd = 0;
  while (keptStart + keptEnd < shorter && before.at(-1 - keptEnd) === after.at(-1 - keptEnd)) keptEnd++;
  return [from, keptStart, keptEnd, after.slice(keptStart, after.length - keptEnd)];
}

/** A line that has only moved is copied, so adding or removing one line does not cost all those below it. */
export function changesBetween(before: string, after: string): Changes {
  const oldLines = before.split("\n");
  const places = new Map(oldLines.map((line, index) => [line, index]));
  const changes: Changes = [];
  let next = 0;
  for (const line of after.split("\n")) {
    const from = oldLines[next] === line ? next : places.get(line);
    const last = changes.at(-1);
    if (from === undefined) changes.push(editOf(next, oldLines[next] ?? "", line));
    else if (last?.length === 2 && from === next) last[1]++;
    else changes.push([from, 1]);
    next = (from ?? next) + 1;
  }
  return changes;
}
