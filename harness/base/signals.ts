/** A signal that aborts when any of these does. */
export function anySignal(...signals: (AbortSignal | undefined)[]): AbortSignal {
  return AbortSignal.any(signals.filter((signal) => signal !== undefined));
}

/**
 * A signal that aborts after this time, or none if there is no time limit. It has a timer of its own, since one from
 * `AbortSignal.timeout` is collected as garbage, and never fires, once only `anySignal` refers to it.
 */
export function deadlineIn(ms: number | undefined): AbortSignal | undefined {
  if (ms === undefined) return undefined;
  const controller = new AbortController();
  setTimeout(() => controller.abort(), Math.max(0, Math.ceil(ms))).unref();
  return controller.signal;
}
