// The BOGDAN library for C++, included by a solution as "bogdan.cpp".
//
// It only passes calls on to the judge, which reads descriptor 4 and answers on descriptor 3; the rules, the opponent
// and the score are there. It includes no header, so that it takes no name away from the solution.
#ifndef TURNEU_BOGDAN
#define TURNEU_BOGDAN

#define Stanga 0
#define Dreapta 1

#define BOGDAN_QUOTE(text) #text
#define BOGDAN_SYMBOL(prefix, name) BOGDAN_QUOTE(prefix) name

namespace bogdan_library_ {

struct Span {
  const void *start;
  unsigned long size;
};
long readSpans(int, const Span *, int) __asm__(BOGDAN_SYMBOL(__USER_LABEL_PREFIX__, "readv"));
long writeSpans(int, const Span *, int) __asm__(BOGDAN_SYMBOL(__USER_LABEL_PREFIX__, "writev"));
void quit(int) __asm__(BOGDAN_SYMBOL(__USER_LABEL_PREFIX__, "_exit"));

static short tickets[100];
static int n, k, replySide, replyCount;
static bool begun, moved;
static char input[128];
static long inputAt, inputEnd;

static void say(const char *text) {
  Span span = {text, __builtin_strlen(text)};
  if (writeSpans(4, &span, 1) < 0) quit(0);
}

static char nextCharacter() {
  if (inputAt == inputEnd) {
    Span span = {input, sizeof input};
    inputAt = 0;
    inputEnd = readSpans(3, &span, 1);
    if (inputEnd <= 0) quit(0);
  }
  return input[inputAt++];
}

static int nextNumber() {
  int sign = 1, value = 0;
  for (char c = nextCharacter(); c > ' '; c = nextCharacter()) {
    if (c == '-') sign = -1;
    else value = 10 * value + (c - '0');
  }
  return sign * value;
}

// Tells the judge of a call that ends the test.
static void confess(const char *line) {
  say(line);
  quit(0);
}

// Runs before the solution's own initialisers, so that starting the process is not counted as its time.
__attribute__((constructor(101))) static void greet() {
  say("hello\n");
  n = nextNumber();
  k = nextNumber();
  for (int i = 0; i < n; i++) tickets[i] = (short)nextNumber();
}

static void *orOutOfMemory(void *block, bool wanted) {
  if (!block && wanted) confess("memory\n");
  return block;
}

}  // namespace bogdan_library_

// The judge links with --wrap, which sends every allocation through these.
#ifdef BOGDAN_WRAP
extern "C" {
void *__real_malloc(unsigned long);
void *__real_calloc(unsigned long, unsigned long);
void *__real_realloc(void *, unsigned long);
void *__wrap_malloc(unsigned long size) { return bogdan_library_::orOutOfMemory(__real_malloc(size), size); }
void *__wrap_calloc(unsigned long count, unsigned long size) {
  return bogdan_library_::orOutOfMemory(__real_calloc(count, size), count && size);
}
void *__wrap_realloc(void *block, unsigned long size) {
  return bogdan_library_::orOutOfMemory(__real_realloc(block, size), size);
}
}
#endif

void IncepeJoc() {
  if (bogdan_library_::begun) bogdan_library_::confess("again\n");
  bogdan_library_::begun = true;
}

int ValoareN() {
  if (!bogdan_library_::begun) bogdan_library_::confess("early ValoareN\n");
  return bogdan_library_::n;
}

int ValoareK() {
  if (!bogdan_library_::begun) bogdan_library_::confess("early ValoareK\n");
  return bogdan_library_::k;
}

int ValoareBilet(int Numar) {
  if (!bogdan_library_::begun) bogdan_library_::confess("early ValoareBilet\n");
  return Numar >= 1 && Numar <= bogdan_library_::n ? bogdan_library_::tickets[Numar - 1] : 0;
}

void MutaAlin(int Parte, int Numar) {
  if (!bogdan_library_::begun) bogdan_library_::confess("early MutaAlin\n");
  char line[40];
  __builtin_snprintf(line, sizeof line, "move %d %d\n", Parte, Numar);
  bogdan_library_::say(line);
  bogdan_library_::replySide = bogdan_library_::nextNumber();
  bogdan_library_::replyCount = bogdan_library_::nextNumber();
  bogdan_library_::moved = true;
}

int MutaBogdan(int &Parte, int &Numar) {
  if (!bogdan_library_::begun) bogdan_library_::confess("early MutaBogdan\n");
  if (!bogdan_library_::moved) bogdan_library_::confess("unasked\n");
  Parte = bogdan_library_::replySide;
  Numar = bogdan_library_::replyCount;
  return 0;
}

#endif
