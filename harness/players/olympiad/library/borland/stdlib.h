// Borland's additions. As templates, they give way to a solution's own functions of the same names.
#include_next <stdlib.h>
#ifndef TURNEU_BORLAND_STDLIB
#define TURNEU_BORLAND_STDLIB
extern "C++" {
template <class Count> int random(Count count) { return count > 0 ? rand() % (int)count : 0; }
template <class = void> void randomize() {}
}
#endif
