#pragma once
inline void delay(unsigned) {}
inline void sound(unsigned) {}
inline void nosound() {}
