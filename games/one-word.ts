/**
 * Tells whether a text is one word of visible ASCII characters. Nearly every move's text is, and this loop is quicker
 * than a regular expression.
 */
export function isPlainWord(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code <= 32 || code >= 127) return false;
  }
  return text.length > 0;
}
