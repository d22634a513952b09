/** A signal that aborts when any of these does. */
export function anySignal(...signals: (AbortSignal | undefined)[]): AbortSignal {
  return AbortSignal.any(signals.filter((signal) => signal !== undefined));
}

/** A signal that aborts after this time, or none if there is no time limit. */
export function deadlineIn(ms: number | undefined): AbortSignal | undefined {
  return ms === undefined ? undefined : AbortSignal.timeout(Math.max(0, Math.ceil(ms)));
}
