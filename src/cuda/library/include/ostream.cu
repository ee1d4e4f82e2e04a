// Formatted output. C++ defines a number's text by the printf format that the stream's flags amount to.
#include <ios>

namespace std {

class ostream : public ios {
 public:
  explicit ostream(streambuf* buffer) : ios(buffer) {}

  ostream& write(const char* text, streamsize size) {
    if (!good()) setstate(failbit);
    else if (!buffer || buffer->sputn(text, size) != size) setstate(badbit);
    return *this;
  }
  ostream& put(char c) { return write(&c, 1); }
  ostream& flush() {
    if (buffer && buffer->file) fflush(buffer->file);
    return *this;
  }
  streampos tellp() { return fail() ? -1 : buffer->seek(buffer->writeAt, 0, cur); }
  ostream& seekp(streamoff offset, seekdir origin = beg) {
    if (fail() || buffer->seek(buffer->writeAt, offset, origin) < 0) setstate(failbit);
    return *this;
  }

  ostream& operator<<(const char* text) {
    if (text) return padded(text, strlen(text));
    setstate(badbit);
    return *this;
  }
  ostream& operator<<(const string_view& text) { return padded(text.data(), text.size()); }
  ostream& operator<<(char c) { return padded(&c, 1); }
  ostream& operator<<(signed char c) { return *this << char(c); }
  ostream& operator<<(unsigned char c) { return *this << char(c); }
  ostream& operator<<(const unsigned char* text) { return *this << (const char*)text; }
  ostream& operator<<(bool value) { return format & boolalpha ? *this << (value ? "true" : "false") : *this << int(value); }
  ostream& operator<<(short value) { return integer(isDecimal() ? value : (unsigned short)value, true); }
  ostream& operator<<(int value) { return integer(isDecimal() ? long(value) : long(unsigned(value)), true); }
  ostream& operator<<(long value) { return integer(value, true); }
  ostream& operator<<(long long value) { return integer(value, true); }
  ostream& operator<<(unsigned value) { return integer(value, false); }
  ostream& operator<<(unsigned long value) { return integer(value, false); }
  ostream& operator<<(unsigned long long value) { return integer(value, false); }

  ostream& operator<<(double value) {
    int style = format & floatfield;
    char letter = style == fixed ? 'f' : style == scientific ? 'e' : style == floatfield ? 'a' : 'g';
    if ((format & uppercase) && style != fixed) letter += 'A' - 'a';
    char conversion[8];
    convertBy(conversion, format & showpos, format & showpoint, ".*", letter);
    int decimals = style == floatfield ? -1 : digits;
    char text[64];
    int size = snprintf(text, sizeof text, conversion, decimals, value);
    if (size < sizeof text) return number(text, size);
    char* longer = allocator<char>().allocate(size + 1);
    number(longer, snprintf(longer, size + 1, conversion, decimals, value));
    allocator<char>().deallocate(longer, size + 1);
    return *this;
  }

  ostream& operator<<(const void* pointer) {
    char text[24];
    return number(text, snprintf(text, sizeof text, "%#lx", (unsigned long)pointer));
  }

  ostream& operator<<(streambuf* source) {
    char text[1024];
    while (streamsize size = source->sgetn(text, sizeof text)) write(text, size);
    return *this;
  }

  ostream& operator<<(ostream& (*manipulator)(ostream&)) { return manipulator(*this); }
  ostream& operator<<(ios& (*manipulator)(ios&)) {
    manipulator(*this);
    return *this;
  }

 private:
  bool isDecimal() const { return (format & basefield) != hex && (format & basefield) != oct; }

  // Writes one of printf's conversions, such as "%+.*f".
  static void convertBy(char* conversion, bool hasSign, bool isAlternate, const char* middle, char letter) {
    *conversion++ = '%';
    if (hasSign) *conversion++ = '+';
    if (isAlternate) *conversion++ = '#';
    while (*middle) *conversion++ = *middle++;
    *conversion++ = letter;
    *conversion = '\0';
  }

  ostream& integer(long bits, bool isSigned) {
    char letter = isDecimal() ? (isSigned ? 'd' : 'u') : format & oct ? 'o' : format & uppercase ? 'X' : 'x';
    char conversion[8];
    convertBy(conversion, letter == 'd' && (format & showpos), !isDecimal() && (format & showbase), "l", letter);
    char text[32];
    return number(text, snprintf(text, sizeof text, conversion, bits));
  }

  ostream& number(const char* text, long size) {
    bool hasSign = text[0] == '-' || text[0] == '+';
    bool hasBase = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    return padded(text, size, hasBase ? 2 : hasSign);
  }

  // `internal` puts the padding after the prefix.
  ostream& padded(const char* text, long size, long prefix = 0) {
    long padding = columns - size;
    columns = 0;
    if (padding <= 0) return write(text, size);
    int side = format & adjustfield;
    long before = side == left ? size : side == internal ? prefix : 0;
    write(text, before);
    while (padding-- > 0) put(filler);
    return write(text + before, size - before);
  }
};

inline ostream& flush(ostream& stream) { return stream.flush(); }
inline ostream& endl(ostream& stream) { return stream.put('\n').flush(); }
inline ostream& ends(ostream& stream) { return stream.put('\0'); }

}  // namespace std
