import type { Board } from "./board.ts";

function nearerZero(value: number): number[] {
  const sign = Math.sign(value);
  const steps = [0, sign, Math.trunc(value / 2), value - Math.trunc(value / 8), value - Math.trunc(value / 64)];
  return [...new Set([...steps, value - sign])]
    .filter((step) => Math.abs(step) < Math.abs(value))
    .map((step) => step | 0);
}

/** Boards with fewer tickets, then a smaller K, then values nearer zero. */
export function* shrink({ tickets, k }: Board): Generator<Board> {
  const n = tickets.length;
  const board = (values: number[], most = k): Board => ({ tickets: values, k: Math.min(most, values.length) });
  for (let cut = n >> 1; cut >= 1; cut = cut === 3 ? 2 : cut >> 1) {
    for (let at = 0; at + cut <= n; at += cut > 2 ? cut : 1) yield board(tickets.toSpliced(at, cut));
  }
  // A mistake often needs the same reach relative to the board, so K also falls together with N.
  if (k > 1) for (let at = 0; at < n; at++) yield board(tickets.toSpliced(at, 1), k - 1);
  for (const smaller of new Set([1, k >> 1, k - 1])) if (smaller >= 1 && smaller < k) yield board(tickets, smaller);

  const sizes = [...new Set([0, ...tickets.map(Math.abs)])].sort((a, b) => a - b);
  const wholesale = [
    tickets.map((value) => (Math.sign(value) * sizes.indexOf(Math.abs(value))) | 0),
    ...[1000, 10, 2].map((divisor) => tickets.map((value) => (value / divisor) | 0)),
  ];
  for (const values of wholesale) if (values.some((value, i) => value !== tickets[i])) yield board(values);
  for (let run = n >> 1; run > 1; run >>= 1) {
    for (let at = 0; at < n; at += run) {
      if (tickets.slice(at, at + run).some(Boolean)) yield board(tickets.slice().fill(0, at, at + run));
    }
  }
  for (let at = 0; at < n; at++) for (const value of nearerZero(tickets[at])) yield board(tickets.with(at, value));
}
