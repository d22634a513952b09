/** A board's record in one line, such as "k = 2, tickets = -4 10 3". */
export function boardText(record: Record<string, unknown>): string {
  return Object.entries(record)
    .map(([name, value]) => `${name} = ${Array.isArray(value) ? value.join(" ") : String(value)}`)
    .join(", ");
}
