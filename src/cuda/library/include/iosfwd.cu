#include <istream>
