/** A board is at most 1 MB, which leaves room for its white space. */
const LONGEST_ITEM = 16 << 20;

export interface Item {
  text: string;
  line: number;
}

/**
 * Finds the items of a JSON list in text that comes in pieces. The list is the whole text, or a member of it under
 * `name`. What stands around the items is kept, for the caller to parse at the end.
 */
export class JsonSplitter {
  /** The text without the list's items, and how many line ends went with them. */
  linesLeftOut = 0;
  frame = "";
  hasList = false;
  private readonly opening: RegExp;
  private item = "";
  private itemLine = 1;
  private line = 1;
  private depth = 0;
  /** The depth just inside the list, while in it. */
  private listDepth = 0;
  private inString = false;
  private isEscaped = false;
  private items = 0;

  constructor(name: string) {
    this.opening = new RegExp(`"${name}"\\s*:\\s*$`);
  }

  split(text: string): Item[] {
    const found: Item[] = [];
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === 10) this.line++;
      if (this.inString) {
        // No string goes over a line end, so an open one does no harm beyond it.
        this.inString = code !== 10 && (this.isEscaped || code !== 34);
        this.isEscaped = !this.isEscaped && code === 92;
      } else if (code === 34) this.inString = true;
      else if (code === 91 || code === 123) {
        if (++this.depth > 2 || this.hasList || code !== 91) continue;
        if (this.depth === 2 && !this.opening.test((this.frame + text.slice(from, at)).slice(-200))) continue;
        this.frame += text.slice(from, at + 1);
        this.hasList = true;
        this.listDepth = this.depth;
        this.itemLine = this.line;
        from = at + 1;
      } else if (code === 44 || code === 93 || code === 125) {
        if (this.listDepth > 0 && this.depth === this.listDepth) {
          const item = this.item + text.slice(from, at);
          if (code === 44 || this.items > 0 || item.trim() !== "") found.push({ text: item, line: this.itemLine });
          this.items++;
          this.item = "";
          this.itemLine = this.line;
          from = code === 44 ? at + 1 : at;
          if (code !== 44) this.closeList();
        }
        if (code !== 44) this.depth--;
      }
    }
    if (this.listDepth > 0) this.item += text.slice(from);
    else this.frame += text.slice(from);
    if (this.item.length > LONGEST_ITEM) found.push(...this.end());
    return found;
  }

  private closeList(): void {
    this.listDepth = 0;
    this.linesLeftOut = this.line - this.frame.split("\n").length;
  }

  /** The item that was still open. */
  end(): Item[] {
    if (this.listDepth === 0) return [];
    const last = { text: this.item, line: this.itemLine };
    this.item = "";
    this.closeList();
    return [last];
  }
}
