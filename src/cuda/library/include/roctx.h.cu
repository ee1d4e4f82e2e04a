// Ranges for AMD's profiler, which do nothing here.
int roctxRangePush(const char* name) { return 0; }
int roctxRangePushA(const char* name) { return 0; }
int roctxRangePop() { return 0; }
void roctxMark(const char* name) {}
