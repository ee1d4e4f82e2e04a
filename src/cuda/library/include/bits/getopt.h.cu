// `getopt`, for unistd.h and getopt.h. As on Linux, options may follow other words, which end up last.
#include <stdio.h>
#include <string.h>

char* optarg;
int optind = 1;
int opterr = 1;
int optopt = '?';

struct __Options {
  int count;
  char** words;
  const char* letters;

  // The letters that are left of a word such as "-abc".
  static char*& rest() {
    static char* letters;
    return letters;
  }

  // How many words that are no options have been passed. They stay at `optind`.
  static int& passed() {
    static int count;
    return count;
  }

  bool hasWord() const { return optind + passed() < count; }
  char* word() const { return words[optind + passed()]; }

  // Moves the next word before those that were passed.
  char* take() {
    char* taken = word();
    for (int i = optind + passed(); i > optind; i--) words[i] = words[i - 1];
    return words[optind++] = taken;
  }

  bool findsOption() {
    if (optind == 0) optind = 1;
    passed() = 0;
    while (*letters != '+' && hasWord() && (word()[0] != '-' || !word()[1])) passed()++;
    if (!hasWord() || word()[0] != '-' || !word()[1]) return false;
    if (strcmp(word(), "--") != 0) return true;
    take();
    return false;
  }

  bool isQuiet() const { return letters[*letters == '+'] == ':'; }
  bool complains() const { return opterr && !isQuiet(); }

  int nextLetter() {
    optarg = nullptr;
    if (!rest()) rest() = take() + 1;
    char letter = *rest()++;
    if (!*rest()) rest() = nullptr;
    const char* known = letter == ':' ? nullptr : strchr(letters, letter);
    if (known && known[1] != ':') return letter;
    if (!known) {
      if (complains()) fprintf(stderr, "%s: invalid option -- '%c'\n", words[0], letter);
      optopt = letter;
      return '?';
    }
    bool isOptional = known[2] == ':';
    optarg = rest() || isOptional || !hasWord() ? rest() : take();
    rest() = nullptr;
    if (optarg || isOptional) return letter;
    if (complains()) fprintf(stderr, "%s: option requires an argument -- '%c'\n", words[0], letter);
    optopt = letter;
    return isQuiet() ? ':' : '?';
  }
};

int getopt(int count, char* const* words, const char* letters) {
  __Options options = {count, (char**)words, letters};
  return __Options::rest() || options.findsOption() ? options.nextLetter() : -1;
}
