// Classes that live in managed memory through their own `operator new`, and are handed to kernels whole.
#include <cstdio>
#include <cstring>
#include <new>

struct Managed {
  void* operator new(size_t bytes) {
    void* memory;
    cudaMallocManaged(&memory, bytes);
    return memory;
  }
  void* operator new[](size_t bytes) { return operator new(bytes); }
  void operator delete(void* memory) { cudaFree(memory); }
  void operator delete[](void* memory) { cudaFree(memory); }
};

class Text : public Managed {
  char* letters = nullptr;

 public:
  Text(const char* text = "empty") {
    cudaMallocManaged(&letters, strlen(text) + 1);
    strcpy(letters, text);
  }
  Text(const Text& other) : Text(other.letters) {}
  ~Text() {
    printf("freeing %s\n", letters);
    cudaFree(letters);
  }
  __host__ __device__ char& operator[](int i) { return letters[i]; }
};

struct Record : Managed {
  Text name;
  int visits;
};

__global__ void visit(Record* records) {
  Record& record = records[threadIdx.x];
  record.name[0] -= 'a' - 'A';
  record.visits += threadIdx.x + 1;
}

int main() {
  int count = 3;
  Record* records = new Record[count]{{{}, "ada", 10}, {{}, "grace", 20}};
  visit<<<1, count>>>(records);
  cudaDeviceSynchronize();
  Record* copy = new Record(records[1]);
  copy->name[1] = 'R';
  for (int i = 0; i < count; i++) printf("%s: %d\n", &records[i].name[0], records[i].visits);
  delete[] records;
  delete copy;

  alignas(Text) unsigned char room[sizeof(Text)];
  Text* placed = ::new (room) Text("placed");
  placed->~Text();
}
