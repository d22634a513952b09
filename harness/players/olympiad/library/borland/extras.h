// Borland's library functions that today's lacks. Each is defined only for a source that calls it, and as a
// template, which gives way to the solution's own.
#ifdef BORLAND_max
template <class A, class B> auto max(A a, B b) { return a > b ? a : b; }
#endif
#ifdef BORLAND_min
template <class A, class B> auto min(A a, B b) { return a < b ? a : b; }
#endif
#if defined BORLAND_itoa || defined BORLAND_ltoa || defined BORLAND_ultoa
template <class Number> char *ltoa(Number number, char *text, int base) {
  char *end = text, digits[66];
  int count = 0;
  if (number < 0) *end++ = '-';
  for (long rest = number < 0 ? -(long)number : number; count == 0 || rest > 0; rest /= base)
    digits[count++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
  while (count > 0) *end++ = digits[--count];
  *end = 0;
  return text;
}
template <class Number> char *ultoa(Number number, char *text, int base) { return ltoa(number, text, base); }
template <class Number> char *itoa(Number number, char *text, int base) { return ltoa(number, text, base); }
#endif
#ifdef BORLAND_gets
// There is no keyboard, so every line is empty.
template <class Character> Character *gets(Character *line) { return *line = 0, line; }
#endif
#ifdef BORLAND_strrev
template <class Character> Character *strrev(Character *text) {
  for (long low = 0, high = (long)__builtin_strlen(text) - 1; low < high; low++, high--) {
    Character kept = text[low];
    text[low] = text[high];
    text[high] = kept;
  }
  return text;
}
#endif
#ifdef BORLAND_strupr
template <class Character> Character *strupr(Character *text) {
  for (Character *at = text; *at; at++) *at = __builtin_toupper(*at);
  return text;
}
#endif
#ifdef BORLAND_strlwr
template <class Character> Character *strlwr(Character *text) {
  for (Character *at = text; *at; at++) *at = __builtin_tolower(*at);
  return text;
}
#endif
#if defined BORLAND_strset || defined BORLAND_strnset
template <class Character> Character *strnset(Character *text, int with, unsigned long most) {
  for (unsigned long at = 0; at < most && text[at]; at++) text[at] = with;
  return text;
}
template <class Character> Character *strset(Character *text, int with) { return strnset(text, with, ~0ul); }
#endif
#if defined BORLAND_stricmp || defined BORLAND_strcmpi
template <class A, class B> int stricmp(A *a, B *b) { return __builtin_strcasecmp(a, b); }
template <class A, class B> int strcmpi(A *a, B *b) { return __builtin_strcasecmp(a, b); }
#endif
#if defined BORLAND_strnicmp || defined BORLAND_strncmpi
template <class A, class B> int strnicmp(A *a, B *b, unsigned long most) { return __builtin_strncasecmp(a, b, most); }
template <class A, class B> int strncmpi(A *a, B *b, unsigned long most) { return __builtin_strncasecmp(a, b, most); }
#endif
