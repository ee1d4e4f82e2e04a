// Formatted input. Without virtual inheritance, a stream that does both has its state once only if istream derives from ostream.
#include <ostream>

namespace std {

class istream : public ostream {
  static constexpr int NUMERAL_BYTES = 512;
  streamsize taken = 0;

 public:
  explicit istream(streambuf* buffer) : ostream(buffer) {}

  streamsize gcount() const { return taken; }
  int peek() { return begins(false) ? look() : EOF; }
  int get() {
    int c = peek();
    if (c == EOF) setstate(failbit);
    else take();
    return c;
  }
  istream& get(char& c) {
    int got = get();
    if (got != EOF) c = got;
    return *this;
  }
  istream& putback(char c) {
    state &= ~eofbit;
    if (begins(false) && buffer->sputbackc(c) == EOF) setstate(badbit);
    return *this;
  }
  istream& unget() { return seekg(-1, cur); }

  istream& read(char* to, streamsize size) {
    if (!begins(false)) return *this;
    taken = buffer->sgetn(to, size);
    if (taken < size) setstate(eofbit | failbit);
    return *this;
  }
  istream& ignore(streamsize most = 1, int last = EOF) {
    if (begins(false))
      while (taken < most && look() != EOF && take() != last) {}
    return *this;
  }
  istream& getline(char* to, streamsize size, char last = '\n') {
    if (begins(false)) {
      while (taken < size - 1 && look() != EOF && look() != (unsigned char)last) *to++ = take();
      if (look() == (unsigned char)last) take();
      else if (!eof() || taken == 0) setstate(failbit);
    }
    if (size > 0) *to = '\0';
    return *this;
  }
  istream& readLine(string& line, char last) {
    if (!begins(false)) return *this;
    line.clear();
    int c = buffer->sbumpc();
    for (; c != EOF && c != (unsigned char)last; c = buffer->sbumpc()) line.push_back(c);
    if (c == EOF) setstate(line.empty() ? eofbit | failbit : eofbit);
    return *this;
  }
  istream& skipSpace() {
    int c = buffer->sbumpc();
    while (isspace(c)) c = buffer->sbumpc();
    giveBack(c);
    return *this;
  }

  streampos tellg() { return begins(false) ? buffer->seek(buffer->readAt, 0, cur) : -1; }
  istream& seekg(streamoff offset, seekdir origin = beg) {
    state &= ~eofbit;
    if (fail() || buffer->seek(buffer->readAt, offset, origin) < 0) setstate(failbit);
    return *this;
  }

  istream& operator>>(string& word) {
    if (!begins(format & skipws)) return *this;
    word.clear();
    size_t most = columns > 0 ? width(0) : string::npos;
    int c = buffer->sbumpc();
    for (; word.size() < most && c != EOF && !isspace(c); c = buffer->sbumpc()) word.push_back(c);
    giveBack(c);
    if (word.empty()) setstate(failbit);
    return *this;
  }
  istream& operator>>(char* to) {
    string word;
    if (columns > 1) columns--;
    if (*this >> word) strcpy(to, word.c_str());
    return *this;
  }
  istream& operator>>(char& c) { return begins(format & skipws) ? get(c) : *this; }
  istream& operator>>(signed char& c) { return *this >> (char&)c; }
  istream& operator>>(unsigned char& c) { return *this >> (char&)c; }
  istream& operator>>(bool& value) {
    if (!begins(format & skipws)) return *this;
    string word;
    while (format & boolalpha ? isalpha(look()) : isdigit(look())) word.push_back(take());
    if (format & boolalpha) value = word == "true";
    else value = atoi(word.c_str()) != 0;
    if (word != "true" && word != "false" && word != "0" && word != "1") setstate(failbit);
    return *this;
  }
  template <typename T, typename = enable_if_t<is_arithmetic_v<T>>> istream& operator>>(T& value) {
    if (!begins(format & skipws)) return *this;
    int base = is_floating_point_v<T> ? 10 : format & hex ? 16 : format & oct ? 8 : 10;
    char text[NUMERAL_BYTES];
    readNumeral(text, base, is_floating_point_v<T>);
    char* end;
    value = __parse_number<T>(text, &end, base);
    if (end == text || *end) {
      value = 0;
      setstate(failbit);
    } else if (errno == ERANGE && (is_integral_v<T> || value > 1 || value < -1)) {
      value = std::clamp(value, numeric_limits<T>::lowest(), numeric_limits<T>::max());
      setstate(failbit);
    }
    return *this;
  }

  istream& operator>>(istream& (*manipulator)(istream&)) { return manipulator(*this); }
  istream& operator>>(ios& (*manipulator)(ios&)) {
    manipulator(*this);
    return *this;
  }

 private:
  int look() {
    int c = buffer->sgetc();
    if (c == EOF) setstate(eofbit);
    return c;
  }

  int take() {
    taken++;
    return buffer->sbumpc();
  }

  // Whether input can go ahead.
  bool begins(bool skipsSpace) {
    taken = 0;
    if (good() && skipsSpace) skipSpace();
    if (!good()) setstate(failbit);
    return good();
  }

  // Of a character that was read too far.
  void giveBack(int c) {
    if (c == EOF) setstate(eofbit);
    else buffer->sputbackc(c);
  }

  // Reads as many characters as could begin a number. One that is too long for the text ends in “?”.
  void readNumeral(char* text, int base, bool isReal) {
    int size = 0;
    int c = buffer->sbumpc();
    auto accept = [&](bool fits) {
      if (!fits) return false;
      if (size < NUMERAL_BYTES - 1) text[size++] = c;
      else text[size - 1] = '?';
      c = buffer->sbumpc();
      return true;
    };
    auto acceptDigits = [&] {
      while (accept(base == 16 ? isxdigit(c) : c >= '0' && c < '0' + base)) {}
    };
    accept(c == '+' || c == '-');
    if (base == 16 && accept(c == '0')) accept(c == 'x' || c == 'X');
    acceptDigits();
    if (isReal && accept(c == '.')) acceptDigits();
    if (isReal && size > 0 && accept(c == 'e' || c == 'E')) {
      accept(c == '+' || c == '-');
      acceptDigits();
    }
    text[size] = '\0';
    giveBack(c);
  }
};
typedef istream iostream;

// One that is only for reading, as cin is.
struct __input_stream : istream {
  explicit __input_stream(streambuf* buffer) : istream(buffer) {}
  template <typename T> void operator<<(const T&) {
    static_assert(sizeof(T) == 0, "This stream is for input, which takes >>, not <<.");
  }
};

template <typename T> istream& operator>>(istream&& stream, T& value) { return stream >> value; }

inline istream& ws(istream& stream) { return stream.skipSpace(); }
inline istream& getline(istream& stream, string& line, char last = '\n') { return stream.readLine(line, last); }
inline istream& getline(istream&& stream, string& line, char last = '\n') { return stream.readLine(line, last); }

}  // namespace std
