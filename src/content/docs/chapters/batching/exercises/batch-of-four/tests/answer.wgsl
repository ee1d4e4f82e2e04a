  if (id.x >= size.n) { return; }
  var sums: array<f32, 4>;
//: solution
  for (var p = 0u; p < size.k; p++) {
    let weight = weights[p * size.n + id.x];
    for (var r = 0u; r < 4; r++) { sums[r] += x[r * size.k + p] * weight; }
  }
//: wrong
  for (var r = 0u; r < 4; r++) {
    for (var p = 0u; p < size.k; p++) { sums[r] += x[r * size.k + p] * weights[p * size.n + id.x]; }
  }
//: all
  for (var r = 0u; r < 4; r++) { result[r * size.n + id.x] = sums[r]; }
}
