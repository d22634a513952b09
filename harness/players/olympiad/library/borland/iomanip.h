#pragma once
#include <iomanip>
#include <iostream.h>
using std::setfill;
using std::setprecision;
using std::setw;
