// Launched in blocks of 8 × 8 threads.
__global__ void gemmRegisters(
    const float* a, const float* b, float* result, int m, int n, int k) {
  __shared__ float tileA[32][8], tileB[8][32];
  int x = threadIdx.x, y = threadIdx.y, top = 32 * blockIdx.y, left = 32 * blockIdx.x;
  // This thread has every eighth row and column of the block's 32 × 32.
  float sums[4][4] = {};
  for (int start = 0; start < k; start += 8) {
    for (int i = 8 * y + x; i < 256; i += 64) {
      tileA[i / 8][i % 8] = a[(top + i / 8) * k + start + i % 8];
      tileB[i / 32][i % 32] = b[(start + i / 32) * n + left + i % 32];
    }
    __syncthreads();
//: starter
    for (int row = y; row < 32; row += 8) {
      for (int col = x; col < 32; col += 8) {
        for (int p = 0; p < 8; p++) sums[row / 8][col / 8] += tileA[row][p] * tileB[p][col];
      }
    }
//: wrong
    for (int p = 0; p < 8; p++) {
      for (int r = 0; r < 4; r++) {
        float fromA = tileA[y + 8 * r][p];
        for (int col = x; col < 32; col += 8) sums[r][col / 8] += fromA * tileB[p][col];
      }
    }
//: solution
    for (int p = 0; p < 8; p++) {
      float fromB[4];
      for (int c = 0; c < 4; c++) fromB[c] = tileB[p][x + 8 * c];
      for (int r = 0; r < 4; r++) {
        float fromA = tileA[y + 8 * r][p];
        for (int c = 0; c < 4; c++) sums[r][c] += fromA * fromB[c];
      }
    }
//: all
    __syncthreads();
  }
  for (int r = 0; r < 4; r++) {
    for (int c = 0; c < 4; c++) {
      result[(top + y + 8 * r) * n + left + x + 8 * c] = sums[r][c];
    }
  }
}
