// What NVIDIA's samples use to read options such as -n=100 or --name=value, and to find their data.
#include <stdio.h>
#include <strings.h>

#define EXIT_WAIVED 2
#define STRCASECMP strcasecmp
#define STRNCASECMP strncasecmp
#define SSCANF sscanf
#define SPRINTF sprintf
#define FOPEN(file, name, mode) (file = fopen(name, mode))
#define FOPEN_FAIL(result) (result == NULL)

// The value of the last option of that name. It is empty if the option has none, and null if there is no such option.
const char* __option_value(int argc, const char** argv, const char* name) {
  size_t length = strlen(name);
  for (int i = argc - 1; i > 0; i--) {
    const char* option = argv[i];
    while (*option == '-') option++;
    if (strncasecmp(option, name, length) != 0) continue;
    if (option[length] == '=') return option + length + 1;
    if (option[length] == 0) return option + length;
  }
  return NULL;
}

bool checkCmdLineFlag(int argc, const char** argv, const char* name) { return __option_value(argc, argv, name) != NULL; }

int getCmdLineArgumentInt(int argc, const char** argv, const char* name) {
  const char* value = __option_value(argc, argv, name);
  return value ? atoi(value) : 0;
}

float getCmdLineArgumentFloat(int argc, const char** argv, const char* name) {
  const char* value = __option_value(argc, argv, name);
  return value ? atof(value) : 0;
}

bool getCmdLineArgumentString(int argc, const char** argv, const char* name, char** result) {
  *result = (char*)__option_value(argc, argv, name);
  return *result != NULL;
}

// Looks beside the program, and in its folder "data". The caller frees the path.
char* sdkFindFilePath(const char* name, const char* executable) {
  const char* folders[] = {"./", "./data/"};
  for (const char* folder : folders) {
    char* path = (char*)malloc(strlen(folder) + strlen(name) + 1);
    FILE* file = fopen(strcat(strcpy(path, folder), name), "rb");
    if (file) {
      fclose(file);
      return path;
    }
    free(path);
  }
  return NULL;
}
