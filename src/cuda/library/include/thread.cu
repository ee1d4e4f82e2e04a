// The host has one thread, which can sleep. std::thread is unsupported.
#include <chrono>
#include <unistd.h>

namespace std {
namespace this_thread {

inline void sleep_for(chrono::microseconds time) { usleep(time.count()); }
inline void yield() {}

}  // namespace this_thread
}  // namespace std
