// POSIX's types, as on 64-bit Linux.

typedef long time_t, clock_t, off_t, suseconds_t;
typedef int pid_t, clockid_t;
typedef unsigned mode_t, useconds_t;
typedef unsigned char u_char, u_int8_t;
typedef unsigned short u_short, u_int16_t;
typedef unsigned u_int, u_int32_t;
typedef unsigned long u_long, u_int64_t;
