// C++ has `bool` of its own.
