/** The start and the end of a stream of bytes, however long the stream. */
export class BothEnds {
  private readonly start: Buffer[] = [];
  private readonly end: Buffer[] = [];
  private readonly bytesEach: number;
  private startBytes = 0;
  private endBytes = 0;
  private isCut = false;

  constructor(bytesEach: number) {
    this.bytesEach = bytesEach;
  }

  add(chunk: Buffer): void {
    if (this.startBytes < this.bytesEach) {
      this.start.push(chunk);
      this.startBytes += chunk.length;
      return;
    }
    this.end.push(chunk);
    this.endBytes += chunk.length;
    while (this.endBytes - this.end[0].length >= this.bytesEach) {
      this.endBytes -= this.end[0].length;
      this.end.shift();
      this.isCut = true;
    }
  }

  get text(): string {
    const gap = Buffer.from(this.isCut ? "\n[...]\n" : "");
    return Buffer.concat([...this.start, gap, ...this.end]).toString();
  }
}
