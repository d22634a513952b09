// Streams from before namespaces. Only these names are let out, since old sources use left, count or max themselves.
#pragma once
#include <iostream>
#include <string.h>
using std::cerr;
using std::cin;
using std::cout;
using std::endl;
using std::flush;
using std::ios;
using std::istream;
using std::ostream;
