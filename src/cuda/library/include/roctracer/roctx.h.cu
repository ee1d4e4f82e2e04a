#include <roctx.h>
