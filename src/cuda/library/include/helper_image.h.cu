// What NVIDIA's samples use to compare results, and to read and write numbers and grey images.
#include <helper_string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// `threshold` is the share of the entries that may be further apart than `epsilon`.
template <typename T, typename S> bool compareData(const T* reference, const T* data, unsigned length, S epsilon, float threshold) {
  unsigned wrong = 0;
  for (unsigned i = 0; i < length; i++) wrong += !(fabsf((float)reference[i] - (float)data[i]) <= epsilon);
  return wrong == 0 || wrong < length * threshold;
}

// By the relative error in the 2-norm.
bool sdkCompareL2fe(const float* reference, const float* data, unsigned length, float epsilon) {
  double error = 0, norm = 0;
  for (unsigned i = 0; i < length; i++) {
    error += (double)(reference[i] - data[i]) * (reference[i] - data[i]);
    norm += (double)reference[i] * reference[i];
  }
  return norm > 0 && sqrt(error / norm) < epsilon;
}

// It allocates `*data` if that is null, and otherwise needs exactly `*length` numbers.
template <typename T> bool sdkReadFile(const char* name, T** data, unsigned* length, bool isVerbose) {
  FILE* file = fopen(name, "r");
  if (!file) return false;
  unsigned count = 0;
  double value;
  while (fscanf(file, "%lf", &value) == 1) count++;
  bool fits = !*data || count == *length;
  if (!*data) *data = (T*)malloc(count * sizeof(T));
  rewind(file);
  for (unsigned i = 0; fits && fscanf(file, "%lf", &value) == 1; i++) (*data)[i] = (T)value;
  if (fits) *length = count;
  fclose(file);
  return fits;
}

template <typename T, typename S> bool sdkWriteFile(const char* name, const T* data, unsigned length, S epsilon, bool isVerbose, bool appends = false) {
  FILE* file = fopen(name, appends ? "a" : "w");
  if (!file) return false;
  if (!appends) fprintf(file, "# %g\n", (double)epsilon);
  for (unsigned i = 0; i < length; i++) fprintf(file, "%g ", (double)data[i]);
  fputc('\n', file);
  return fclose(file) == 0;
}

// A pixel is a byte, or a float from 0 to 1.
void __set_pixel(unsigned char& pixel, int byte) { pixel = byte; }
void __set_pixel(float& pixel, int byte) { pixel = byte / 255.0f; }
int __pixel_byte(unsigned char pixel) { return pixel; }
int __pixel_byte(float pixel) { return (int)(pixel * 255.0f); }

template <typename T> bool sdkLoadPGM(const char* name, T** data, unsigned* width, unsigned* height) {
  FILE* file = fopen(name, "rb");
  if (!file) return false;
  bool isSound = fgetc(file) == 'P' && fgetc(file) == '5';
  unsigned header[3];
  for (int i = 0; isSound && i < 3; i++) {
    char comment[2];
    while (fscanf(file, " %1[#]", comment) == 1) fscanf(file, "%*[^\n]");
    isSound = fscanf(file, "%u", &header[i]) == 1;
  }
  if (isSound) {
    fgetc(file);
    *width = header[0];
    *height = header[1];
    if (!*data) *data = (T*)malloc(sizeof(T) * header[0] * header[1]);
    for (unsigned i = 0; i < header[0] * header[1]; i++) __set_pixel((*data)[i], fgetc(file));
    isSound = !feof(file);
  }
  fclose(file);
  return isSound;
}

template <typename T> bool sdkSavePGM(const char* name, T* data, unsigned width, unsigned height) {
  FILE* file = fopen(name, "wb");
  if (!file) return false;
  fprintf(file, "P5\n%u\n%u\n255\n", width, height);
  for (unsigned i = 0; i < width * height; i++) fputc(__pixel_byte(data[i]), file);
  return fclose(file) == 0;
}
