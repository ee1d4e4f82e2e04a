struct Size { m: u32, n: u32, k: u32 }

@group(0) @binding(0) var<uniform> size: Size;
@group(0) @binding(1) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> result: array<f32>;

var<workgroup> tileA: array<array<f32, 8>, 32>;
var<workgroup> tileB: array<array<f32, 32>, 8>;

@compute @workgroup_size(8, 8)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) me: vec3u,
) {
  let top = 32 * group.y;
  let left = 32 * group.x;
  // This thread has every eighth row and column of the workgroup's 32 × 32.
  var sums: array<array<f32, 4>, 4>;
  for (var start = 0u; start < size.k; start += 8) {
    for (var i = 8 * me.y + me.x; i < 256; i += 64) {
      tileA[i / 8][i % 8] = a[(top + i / 8) * size.k + start + i % 8];
      tileB[i / 32][i % 32] = b[(start + i / 32) * size.n + left + i % 32];
    }
    workgroupBarrier();
//: starter
    for (var row = me.y; row < 32; row += 8) {
      for (var col = me.x; col < 32; col += 8) {
        for (var p = 0u; p < 8; p++) { sums[row / 8][col / 8] += tileA[row][p] * tileB[p][col]; }
      }
    }
//: wrong
    for (var p = 0u; p < 8; p++) {
      for (var r = 0u; r < 4; r++) {
        let fromA = tileA[me.y + 8 * r][p];
        for (var col = me.x; col < 32; col += 8) { sums[r][col / 8] += fromA * tileB[p][col]; }
      }
    }
//: solution
    for (var p = 0u; p < 8; p++) {
      var fromB: array<f32, 4>;
      for (var c = 0u; c < 4; c++) { fromB[c] = tileB[p][me.x + 8 * c]; }
      for (var r = 0u; r < 4; r++) {
        let fromA = tileA[me.y + 8 * r][p];
        for (var c = 0u; c < 4; c++) { sums[r][c] += fromA * fromB[c]; }
      }
    }
//: all
    workgroupBarrier();
  }
  for (var r = 0u; r < 4; r++) {
    for (var c = 0u; c < 4; c++) {
      result[(top + me.y + 8 * r) * size.n + left + me.x + 8 * c] = sums[r][c];
    }
  }
}
