// C's varying number of arguments. `__variadic` is a function's "...": it points to a record of 16 bytes for each
// argument, with its promoted value and its kind (1 int, 2 long, 3 double, 4 pointer), and then to one of kind 0.

typedef const char* va_list;

template <typename T> T __next_argument(va_list& list) {
  const char* record = list;
  int kind = *(const int*)(record + 8);
  __builtin_require_aligned(kind != 0, "takes an argument with va_arg, and none is left.");
  __builtin_require_aligned((kind == 3) == std::is_floating_point_v<T>, "takes an argument with va_arg as another type than it has.");
  list += 16;
  if constexpr (std::is_floating_point_v<T>) return *(const double*)record;
  else return (T)*(const unsigned long*)record;
}

#define va_start(list, ...) ((void)((list) = __variadic))
#define va_arg(list, ...) __next_argument<__VA_ARGS__>(list)
#define va_copy(to, from) ((void)((to) = (from)))
#define va_end(list) ((void)0)
