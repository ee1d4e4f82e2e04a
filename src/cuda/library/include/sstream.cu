#include <istream>

namespace std {

template <typename Stream> class __string_stream : public Stream {
  string text;
  streambuf own{&text};
  bool appends;

 public:
  explicit __string_stream(ios::openmode mode = 0) : Stream(&own), appends(mode & (ios::ate | ios::app)) {}
  explicit __string_stream(string_view first, ios::openmode mode = 0) : __string_stream(mode) { str(first); }

  string str() const { return text; }
  void str(string_view fresh) {
    text = fresh;
    own.readAt = 0;
    own.writeAt = appends ? text.size() : 0;
  }
};

typedef __string_stream<__input_stream> istringstream;
typedef __string_stream<ostream> ostringstream;
typedef __string_stream<iostream> stringstream;

}  // namespace std
