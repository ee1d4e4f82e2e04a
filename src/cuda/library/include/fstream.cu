#include <istream>

namespace std {

// `Usual` is the mode where none is given, and `Implied` is part of any.
template <typename Stream, int Usual, int Implied> class __file_stream : public Stream {
  streambuf own{(FILE*)nullptr};

 public:
  __file_stream() : Stream(&own) {}
  explicit __file_stream(const string& path, ios::openmode mode = Usual) : Stream(&own) { open(path, mode); }
  __file_stream(__file_stream&& other) : Stream(&own) { *this = std::move(other); }
  ~__file_stream() { close(); }

  __file_stream& operator=(__file_stream&& other) {
    close();
    std::swap(own.file, other.own.file);
    this->copyfmt(other).clear(other.rdstate());
    return *this;
  }

  bool is_open() const { return own.file != nullptr; }

  void open(const string& path, ios::openmode mode = Usual) {
    if (is_open()) return this->setstate(ios::failbit);
    own.file = fopen(path.c_str(), letters(mode | Implied));
    this->clear(is_open() ? ios::goodbit : ios::failbit);
    if (is_open() && (mode & ios::ate)) fseek(own.file, 0, SEEK_END);
  }

  void close() {
    if (is_open()) fclose(own.file);
    else this->setstate(ios::failbit);
    own.file = nullptr;
  }

 private:
  static const char* letters(ios::openmode mode) {
    bool reads = mode & ios::in;
    if (mode & ios::app) return reads ? "a+" : "a";
    if (!(mode & ios::out)) return "r";
    return !reads ? "w" : mode & ios::trunc ? "w+" : "r+";
  }
};

typedef __file_stream<__input_stream, ios::in, ios::in> ifstream;
typedef __file_stream<ostream, ios::out, ios::out> ofstream;
typedef __file_stream<iostream, ios::in | ios::out, 0> fstream;

}  // namespace std
