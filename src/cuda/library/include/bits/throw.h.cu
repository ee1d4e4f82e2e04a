// What `throw`, `try` and `catch` call: see check/exceptions.ts. A set of types has a bit for each.

struct __Exception {
  void* object;
  void (*release)(void*);
  // Its own type, and those of its bases.
  size_t types;
  const char* name;
  const char* what;
  // One for its flight, and one for each handler that is at work on it.
  int holders;
  // The one that was in flight when this was thrown.
  __Exception* previous;
};

// What the `try` blocks that are running would catch.
size_t __catchable;
__Exception* __in_flight;
__Exception* __handled;

// As with g++, an exception that nothing will catch ends the program where it is thrown, and destroys nothing.
void __launch_exception(__Exception* exception) {
  if (!(exception->types & __catchable)) __system<void>("terminate", exception->name, exception->what);
  exception->holders++;
  exception->previous = __in_flight;
  __in_flight = exception;
}

void __throw(void* object, void (*release)(void*), size_t types, const char* name, const char* what) {
  __launch_exception(new __Exception{object, release, types, name, what});
}

void __rethrow() {
  if (!__handled) __system<void>("fail", "This “throw;” is in no “catch”, and has nothing to throw again.");
  __launch_exception(__handled);
}

bool __is_in_flight(size_t type) { return __in_flight->types & type; }
void* __handled_object() { return __handled->object; }

// Lives while the block of a `try` runs.
struct __Try {
  size_t outer = __catchable;
  __Try(size_t types) { __catchable |= types; }
  ~__Try() { __catchable = outer; }
};

// Lives while the block of a `catch` runs.
struct __Catch {
  __Exception* outer = __handled;
  __Catch() {
    __handled = __in_flight;
    __in_flight = __in_flight->previous;
  }
  ~__Catch() {
    __Exception* own = __handled;
    __handled = outer;
    if (--own->holders > 0) return;
    own->release(own->object);
    delete own;
  }
};
