// The loop of textbook.ts. Reads boards of 100 tickets as "K values...", and prints the median time per board in
// microseconds and the sum of the boards' values.
#include <algorithm>
#include <chrono>
#include <cstdio>

static int values[101][101], sums[101], boards[100][101];

static int solve(const int *tickets, int n, int k) {
  for (int i = 0; i < n; i++) sums[i + 1] = sums[i] + tickets[i];
  for (int length = 1; length <= n; length++) {
    int most = std::min(k, length);
    for (int from = 0, to = length; to <= n; from++, to++) {
      int best = -0x40000000;
      for (int count = 1; count <= most; count++) {
        best = std::max(best, sums[from + count] - sums[from] - values[from + count][to]);
        best = std::max(best, sums[to] - sums[to - count] - values[from][to - count]);
      }
      values[from][to] = best;
    }
  }
  return values[0][n];
}

int main(int, char **arguments) {
  FILE *input = fopen(arguments[1], "r");
  for (auto &board : boards)
    for (int &number : board)
      if (fscanf(input, "%d", &number) != 1) return 1;
  double times[51];
  long total = 0;
  for (double &time : times) {
    auto began = std::chrono::steady_clock::now();
    total = 0;
    for (auto &board : boards) total += solve(board + 1, 100, board[0]);
    time = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count() / 100;
  }
  std::sort(times, times + 51);
  printf("%f %ld\n", times[25], total);
}
