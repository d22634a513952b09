/** Whether a text is one word of visible ASCII characters. Nearly every move is, and this is quicker than a pattern. */
export function isPlainWord(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code <= 32 || code >= 127) return false;
  }
  return text.length > 0;
}
