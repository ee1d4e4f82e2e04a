// Where a stream's characters go to and come from: a FILE, or else text in memory.
#include <string>

namespace std {

typedef long streamsize;
typedef long streamoff;
typedef long streampos;

struct streambuf {
  FILE* file = nullptr;
  string* text = nullptr;
  // In the text, reading and writing each have their own place.
  size_t readAt = 0;
  size_t writeAt = 0;

  explicit streambuf(FILE* file) : file(file) {}
  explicit streambuf(string* text) : text(text) {}
  streambuf() { __system<void>("unsupported", "a class that derives from std::streambuf"); }

  streamsize sputn(const char* from, streamsize size) {
    if (!text) return file ? fwrite(from, 1, size, file) : 0;
    text->replace(writeAt, size, string_view(from, size));
    writeAt += size;
    return size;
  }

  streamsize sgetn(char* to, streamsize size) {
    if (!text) return file ? fread(to, 1, size, file) : 0;
    size = text->copy(to, size, readAt);
    readAt += size;
    return size;
  }

  int sbumpc() {
    if (!text) return file ? fgetc(file) : EOF;
    return readAt < text->size() ? (unsigned char)text->data()[readAt++] : EOF;
  }

  int sputbackc(char c) {
    if (!text) return file ? ungetc((unsigned char)c, file) : EOF;
    return readAt > 0 ? (unsigned char)text->data()[--readAt] : EOF;
  }

  int sgetc() {
    int c = sbumpc();
    if (c != EOF) sputbackc(c);
    return c;
  }

  // `place` is readAt or writeAt. Gives the new position, or -1.
  streampos seek(size_t& place, streamoff offset, int origin) {
    if (!text) return file && fseek(file, offset, origin) == 0 ? ftell(file) : -1;
    size_t position = offset + (origin == SEEK_SET ? 0 : origin == SEEK_CUR ? place : text->size());
    if (position > text->size()) return -1;
    place = position;
    return position;
  }
};

}  // namespace std
