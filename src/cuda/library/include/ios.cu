// A stream's state and format, and the manipulators that take no argument.
#include <streambuf>

namespace std {

class ios {
 public:
  typedef int fmtflags;
  static constexpr int boolalpha = 0x1, dec = 0x2, fixed = 0x4, hex = 0x8, internal = 0x10, left = 0x20, oct = 0x40,
                       right = 0x80, scientific = 0x100, showbase = 0x200, showpoint = 0x400, showpos = 0x800,
                       skipws = 0x1000, unitbuf = 0x2000, uppercase = 0x4000;
  static constexpr int adjustfield = left | right | internal;
  static constexpr int basefield = dec | oct | hex;
  static constexpr int floatfield = fixed | scientific;

  typedef int iostate;
  static constexpr int goodbit = 0, badbit = 1, eofbit = 2, failbit = 4;

  typedef int openmode;
  static constexpr int app = 1, ate = 2, binary = 4, in = 8, out = 16, trunc = 32;

  typedef streampos pos_type;
  typedef int seekdir;
  static constexpr int beg = SEEK_SET, cur = SEEK_CUR, end = SEEK_END;

  explicit ios(streambuf* buffer) : buffer(buffer) {}
  ios(const ios&) = delete;

  iostate rdstate() const { return state; }
  void clear(iostate fresh = goodbit) { state = fresh; }
  void setstate(iostate more) { state |= more; }
  bool good() const { return state == goodbit; }
  bool eof() const { return state & eofbit; }
  bool fail() const { return state & (failbit | badbit); }
  bool bad() const { return state & badbit; }
  bool operator!() const { return fail(); }
  explicit operator bool() const { return !fail(); }

  fmtflags flags() const { return format; }
  fmtflags flags(fmtflags fresh) { return std::exchange(format, fresh); }
  fmtflags setf(fmtflags more) { return flags(format | more); }
  fmtflags setf(fmtflags choice, fmtflags field) { return flags((format & ~field) | (choice & field)); }
  void unsetf(fmtflags fewer) { format &= ~fewer; }
  streamsize precision() const { return digits; }
  streamsize precision(streamsize fresh) { return std::exchange(digits, fresh); }
  streamsize width() const { return columns; }
  streamsize width(streamsize fresh) { return std::exchange(columns, fresh); }
  char fill() const { return filler; }
  char fill(char fresh) { return std::exchange(filler, fresh); }
  ios& copyfmt(const ios& other) {
    format = other.format;
    digits = other.digits;
    columns = other.columns;
    filler = other.filler;
    return *this;
  }

  streambuf* rdbuf() const { return buffer; }
  streambuf* rdbuf(streambuf* fresh) {
    clear();
    return std::exchange(buffer, fresh);
  }

  // Streams write straight to C's, so there is nothing to keep in step.
  static bool sync_with_stdio(bool = true) { return true; }
  void tie(ios*) {}

 protected:
  streambuf* buffer;
  iostate state = goodbit;
  fmtflags format = dec | skipws;
  streamsize digits = 6;
  streamsize columns = 0;
  char filler = ' ';
};
typedef ios ios_base;

#define __MANIPULATOR(name, choice, field) \
  inline ios& name(ios& stream) { \
    stream.setf(choice, field); \
    return stream; \
  }
#define __SWITCH(name) __MANIPULATOR(name, ios::name, ios::name) __MANIPULATOR(no##name, 0, ios::name)
__SWITCH(boolalpha)
__SWITCH(showbase)
__SWITCH(showpoint)
__SWITCH(showpos)
__SWITCH(skipws)
__SWITCH(unitbuf)
__SWITCH(uppercase)
__MANIPULATOR(left, ios::left, ios::adjustfield)
__MANIPULATOR(right, ios::right, ios::adjustfield)
__MANIPULATOR(internal, ios::internal, ios::adjustfield)
__MANIPULATOR(dec, ios::dec, ios::basefield)
__MANIPULATOR(hex, ios::hex, ios::basefield)
__MANIPULATOR(oct, ios::oct, ios::basefield)
__MANIPULATOR(fixed, ios::fixed, ios::floatfield)
__MANIPULATOR(scientific, ios::scientific, ios::floatfield)
__MANIPULATOR(hexfloat, ios::floatfield, ios::floatfield)
__MANIPULATOR(defaultfloat, 0, ios::floatfield)

}  // namespace std
