  let i = id.x;
  if (i >= size.n) { return; }
  let here = x[i];
  var sum = 0.0;
  for (var k = size.terms; k > 0; k--) { sum = sum * here + c[k - 1]; } //: solution
  for (var k = 0u; k < size.terms; k++) { sum = sum * here + c[k]; } //: wrong
  result[i] = sum;
}
