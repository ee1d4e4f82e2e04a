// The stopwatch of NVIDIA's samples, in milliseconds of the host's clock.

class StopWatchInterface {
  long startedAt = 0, elapsed = 0;
  int laps = 0;
  bool isRunning = false;

  static long now() { return __system<long>("now"); }

 public:
  void start() {
    startedAt = now();
    isRunning = true;
  }
  void stop() {
    if (isRunning) elapsed += now() - startedAt;
    isRunning = false;
    laps++;
  }
  void reset() {
    startedAt = now();
    elapsed = laps = 0;
  }
  float getTime() { return (elapsed + (isRunning ? now() - startedAt : 0)) / 1e6; }
  float getAverageTime() { return laps > 0 ? elapsed / 1e6 / laps : 0; }
};

bool sdkCreateTimer(StopWatchInterface** timer) { *timer = new StopWatchInterface(); return true; }
bool sdkDeleteTimer(StopWatchInterface** timer) { delete *timer; *timer = NULL; return true; }
bool sdkStartTimer(StopWatchInterface** timer) { if (*timer) (*timer)->start(); return true; }
bool sdkStopTimer(StopWatchInterface** timer) { if (*timer) (*timer)->stop(); return true; }
bool sdkResetTimer(StopWatchInterface** timer) { if (*timer) (*timer)->reset(); return true; }
float sdkGetTimerValue(StopWatchInterface** timer) { return *timer ? (*timer)->getTime() : 0; }
float sdkGetAverageTimerValue(StopWatchInterface** timer) { return *timer ? (*timer)->getAverageTime() : 0; }
