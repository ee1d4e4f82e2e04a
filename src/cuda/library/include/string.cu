// Strings throw errors, and errors hold strings. The library's bodies are read last, so this order serves both.
#include <bits/string_view.h>
#include <bits/string.h>
#include <bits/errors.h>
