// Borland's library functions that today's lacks. Each is defined only for a source that calls it, and as a
// template, which gives way to the solution's own.
#ifdef BORLAND_max
template <class A, class B> auto max(A a, B b) { return a > b ? a : b; }
#endif
#ifdef BORLAND_min
template <class A, class B> auto min(A a, B b) { return a < b ? a : b; }
#endif
#if defined BORLAND_itoa || defined BORLAND_ltoa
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
template <class Number> char *itoa(Number number, char *text, int base) { return ltoa(number, text, base); }
#endif
#ifdef BORLAND_gets
// There is no keyboard, so every line is empty.
template <class Character> Character *gets(Character *line) { return *line = 0, line; }
#endif
