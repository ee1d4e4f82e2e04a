// Reads its settings from text, and writes its results to files and reads them back.
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

__global__ void square(int* x) { x[threadIdx.x] *= x[threadIdx.x]; }

void strings() {
  using namespace std::string_literals;
  std::string path = "data/"s + "run" + '_' + std::to_string(12) + ".raw";
  size_t slash = path.find_last_of("/\\");
  std::string stem = path.substr(slash + 1, path.rfind('.') - slash - 1);
  std::cout << path << ' ' << stem << ' ' << (path.find("xyz") == std::string::npos) << path.length() << '\n';
  stem.insert(0, "my ").append(2, '!').replace(3, 3, "launch");
  stem.erase(0, 1);
  stem.erase(stem.begin());
  stem += stem;
  for (char& c : stem) c = toupper(c);
  std::string_view view = stem;
  view.remove_prefix(view.find_first_not_of(' '));
  printf("%s|%c|%d\n", stem.c_str(), stem.back(), stem.compare("A") > 0);
  std::cout << view.substr(0, 6) << ("abc" < path) << (stem != "x") << std::string(path.rbegin(), path.rend()) << '\n';
  std::cout << (slash > 2 ? "long" : path) << ' ' << std::to_string(1.5f) << '\n';
}

void numbers() {
  size_t used;
  std::cout << std::stoi(" 42px", &used) << ' ' << used << ' ' << std::stod("1e-3") << ' ' << std::stoul("ff", nullptr, 16) << '\n';
  for (const char* text : {"many", "99999999999"}) {
    try {
      std::stoi(text);
    } catch (const std::invalid_argument& error) {
      std::cout << "invalid: " << error.what() << '\n';
    } catch (const std::exception& error) {
      std::cout << "other: " << error.what() << '\n';
    }
  }
}

void stringStreams() {
  std::istringstream settings("block=128,scale=0.5,,name=tile");
  for (std::string item; std::getline(settings, item, ',');) std::cout << '<' << item << '>';
  std::ostringstream name;
  name << "frame" << std::setw(4) << std::setfill('0') << 7 << ".ppm";
  std::stringstream both;
  both << std::hex << 255 << " 2.5 x";
  int mask;
  float scale;
  char letter;
  both >> mask >> scale >> letter;
  std::cout << name.str() << ' ' << mask << ' ' << scale << letter << both.eof() << '\n';
  both.str("");
  both.clear();
  both << std::dec << "1 2 3";
  std::vector<int> all{std::istream_iterator<int>(both), std::istream_iterator<int>()};
  std::cout << all.size() << '\n';
}

void files() {
  int* x;
  cudaMallocManaged(&x, 8 * sizeof(int));
  for (int i = 0; i < 8; i++) x[i] = i;
  square<<<1, 8>>>(x);
  cudaDeviceSynchronize();
  {
    std::ofstream text("squares.txt");
    for (int i = 0; i < 8; i++) text << x[i] << (i % 4 == 3 ? '\n' : ' ');
    std::ofstream raw(std::string("squares.raw"), std::ios::binary);
    raw.write(reinterpret_cast<const char*>(x), 8 * sizeof(int));
  }
  cudaFree(x);
  std::ofstream("squares.txt", std::ios::app) << 100 << std::endl;

  std::ifstream text("squares.txt");
  int sum = 0;
  for (int value; text >> value;) sum += value;
  text.clear();
  text.seekg(0);
  std::string whole((std::istreambuf_iterator<char>(text)), std::istreambuf_iterator<char>());
  std::cout << sum << '\n' << whole << std::ifstream("squares.txt").rdbuf();

  std::fstream raw("squares.raw", std::fstream::in | std::ios::binary | std::ios::ate);
  std::vector<int> back(raw.tellg() / sizeof(int));
  raw.seekg(0, raw.beg);
  raw.read((char*)back.data(), 100);
  std::cout << back.back() << ' ' << raw.gcount() << raw.eof() << '\n';

  std::ifstream missing("missing.txt");
  if (!missing || !missing.is_open()) std::cerr << "cannot open missing.txt\n";
}

int main() {
  strings();
  numbers();
  stringStreams();
  files();
}
