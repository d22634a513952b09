/* Always takes one ticket from the left. Without its protocol it is also the echo that it is measured against. */
#include <unistd.h>

int main(void) {
  char line[4096];
  while (read(0, line, sizeof line) > 0)
    if ((line[0] == 'm' ? write(1, "L1\n", 3) : write(1, "ready\n", 6)) < 0) return 1;
  return 0;
}
