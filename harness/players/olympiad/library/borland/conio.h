// Borland's console for a program that has no screen: nothing is drawn, and nothing waits for a key.
#pragma once
#include <stdio.h>
#define cprintf printf
enum COLORS { BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, LIGHTGRAY, DARKGRAY, LIGHTBLUE, LIGHTGREEN, LIGHTCYAN,
              LIGHTRED, LIGHTMAGENTA, YELLOW, WHITE };
inline void clrscr() {}
inline void clreol() {}
inline void gotoxy(int, int) {}
inline void textcolor(int) {}
inline void textbackground(int) {}
inline int wherex() { return 1; }
inline int wherey() { return 1; }
inline int kbhit() { return 1; }
inline int getch() { return '\r'; }
inline int getche() { return '\r'; }
