import { distance } from "fastest-levenshtein";

/** "; did you mean X?" when a known name is close to the given one, else undefined. */
export function didYouMean(given: string, known: readonly string[]): string | undefined {
  const rated = known.map((name) => ({ name, edits: distance(given.toLowerCase(), name.toLowerCase()) }));
  const close = rated.filter(
    ({ name, edits }) =>
      edits <= Math.min(2, name.replace(/^-+/, "").length - 1) || (given.length > 3 && name.startsWith(given)),
  );
  const nearest = close.sort((a, b) => a.edits - b.edits)[0];
  return nearest && `; did you mean ${nearest.name}?`;
}
