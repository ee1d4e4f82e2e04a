// Options such as --size=5.
#include <bits/getopt.h>

#define no_argument 0
#define required_argument 1
#define optional_argument 2

struct option {
  const char* name;
  int has_arg;
  int* flag;
  int val;
};

// The option of that name, or the only one that begins so.
const option* __option_named(const option* known, const char* name, size_t length) {
  const option* found = nullptr;
  int matches = 0;
  for (; known->name; known++) {
    if (strncmp(known->name, name, length) != 0) continue;
    if (!known->name[length]) return known;
    found = known;
    matches++;
  }
  return matches == 1 ? found : nullptr;
}

int getopt_long(int count, char* const* words, const char* letters, const option* known, int* index) {
  __Options options = {count, (char**)words, letters};
  if (!__Options::rest() && !options.findsOption()) return -1;
  if (__Options::rest() || options.word()[1] != '-') return options.nextLetter();
  char* name = options.take() + 2;
  size_t length = strcspn(name, "=");
  const option* found = __option_named(known, name, length);
  optopt = found ? found->val : 0;
  optarg = name[length] ? name + length + 1 : nullptr;
  if (!found) {
    if (options.complains()) fprintf(stderr, "%s: unrecognized option '--%s'\n", words[0], name);
    return '?';
  }
  if (optarg && found->has_arg == no_argument) {
    if (options.complains()) fprintf(stderr, "%s: option '--%s' doesn't allow an argument\n", words[0], found->name);
    return '?';
  }
  if (!optarg && found->has_arg == required_argument) {
    if (!options.hasWord()) {
      if (options.complains()) fprintf(stderr, "%s: option '--%s' requires an argument\n", words[0], found->name);
      return options.isQuiet() ? ':' : '?';
    }
    optarg = options.take();
  }
  if (index) *index = found - known;
  if (!found->flag) return found->val;
  *found->flag = found->val;
  return 0;
}
