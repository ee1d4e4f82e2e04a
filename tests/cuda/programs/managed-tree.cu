// The host builds a search tree in managed memory, and kernels look keys up in it while it grows.
#include <stdio.h>

struct Node {
  int key, visits;
  Node* children[2];
};

__managed__ int found;

__global__ void lookUp(Node* root) {
  int key = threadIdx.x;
  for (Node* node = root; node; node = node->children[key > node->key]) {
    atomicAdd(&node->visits, 1);
    if (node->key == key) {
      atomicAdd(&found, 1);
      return;
    }
  }
}

void insert(Node** place, int key) {
  while (*place) place = &(*place)->children[key > (*place)->key];
  cudaMallocManaged(place, sizeof(Node));
  **place = Node{key, 0, {NULL, NULL}};
}

void printAndFree(Node* node) {
  if (!node) return;
  printAndFree(node->children[0]);
  printf("%d:%d ", node->key, node->visits);
  printAndFree(node->children[1]);
  cudaFree(node);
}

int main() {
  Node* root = NULL;
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 5; i++) insert(&root, (5 * round + i + 1) * 29 % 71);
    found = 0;
    lookUp<<<1, 64>>>(root);
    cudaDeviceSynchronize();
    printf("round %d: found %d\n", round, found);
  }
  printAndFree(root);
  printf("\n");
}
