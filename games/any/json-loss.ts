/** Names the first part of a value that JSON would lose or change, as in "a Set at view.hands[0]". */
export function jsonLoss(value: unknown, path: string, ancestors: readonly unknown[] = []): string | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : `${value} at ${path}`;
  if (typeof value === "bigint" || typeof value === "symbol") return `a ${typeof value} at ${path}`;
  if (typeof value !== "object" || value === null || "toJSON" in value) return undefined;
  if (ancestors.includes(value)) return `a cycle at ${path}`;
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind !== "Object" && kind !== "Array" && !ArrayBuffer.isView(value)) return `a ${kind} at ${path}`;
  const inside = [...ancestors, value];
  for (const [name, part] of Object.entries(value)) {
    const isItem = /^\d+$/.test(name);
    if (kind === "Array" && !isItem) return `a named field of a list at ${path}.${name}`;
    const loss = jsonLoss(part, isItem ? `${path}[${name}]` : `${path}.${name}`, inside);
    if (loss) return loss;
  }
  return undefined;
}
