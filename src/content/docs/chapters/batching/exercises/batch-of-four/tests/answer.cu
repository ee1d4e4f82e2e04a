  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sums[4] = {};
//: solution
  for (int p = 0; p < k; p++) {
    float weight = weights[p * n + i];
    for (int r = 0; r < 4; r++) sums[r] += x[r * k + p] * weight;
  }
//: wrong
  for (int r = 0; r < 4; r++) {
    for (int p = 0; p < k; p++) sums[r] += x[r * k + p] * weights[p * n + i];
  }
//: all
  for (int r = 0; r < 4; r++) result[r * n + i] = sums[r];
}
