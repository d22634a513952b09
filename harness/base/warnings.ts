/** Passes warnings on to the user, each only once. */
export class Warnings {
  private readonly told = new Set<string>();
  private readonly listener: ((message: string) => void) | undefined;

  constructor(listener?: (message: string) => void) {
    this.listener = listener;
  }

  /** Of several warnings with the same `topic`, only the first is told. By default the message is its own topic. */
  readonly tell = (message: string, topic = message): void => {
    if (this.told.has(topic)) return;
    this.told.add(topic);
    this.listener?.(message);
  };

  /** For news that may rightly come again, such as a lost connection. */
  readonly tellAgain = (message: string): void => this.listener?.(message);
}
