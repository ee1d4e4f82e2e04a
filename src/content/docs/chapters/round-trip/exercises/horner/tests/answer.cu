  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float here = x[i], sum = 0;
  for (int k = terms; k > 0; k--) sum = sum * here + c[k - 1]; //: solution
  for (int k = 0; k < terms; k++) sum = sum * here + c[k]; //: wrong
  result[i] = sum;
}
