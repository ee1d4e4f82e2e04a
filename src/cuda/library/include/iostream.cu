#include <istream>

namespace std {

streambuf __standard_input{stdin};
streambuf __standard_output{stdout};
streambuf __standard_error{stderr};

__input_stream cin(&__standard_input);
ostream cout(&__standard_output);
ostream cerr(&__standard_error);
ostream clog(&__standard_error);

}  // namespace std
