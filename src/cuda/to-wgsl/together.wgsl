// What a whole block does together, in place of what CUDA's warps do by themselves.

const THREADS: u32 = 32; // The block's, rounded up to whole warps.

var<private> live = true; // Whether this thread takes part in the line in hand.
var<private> liveThread: u32; // Its number in the block.

var<workgroup> liveTally: atomic<u32>;
var<workgroup> liveTotal: u32;

fn liveCount(holds: u32) -> u32 {
  if (live && holds != 0u) { atomicAdd(&liveTally, 1u); }
  workgroupBarrier();
  if (liveThread == 0u) { liveTotal = atomicExchange(&liveTally, 0u); }
  return workgroupUniformLoad(&liveTotal);
}

var<workgroup> warpSlots: array<vec2u, THREADS>; // Each thread's value, and whether it takes part.

fn warpShuffle(bits: u32, lane: u32) -> u32 {
  warpSlots[liveThread] = vec2(bits, u32(live));
  workgroupBarrier();
  let slot = warpSlots[(liveThread & ~31u) + lane];
  workgroupBarrier();
  return select(bits, slot.x, slot.y != 0u);
}

fn warpBallot(holds: u32) -> u32 {
  return warpFold(holds << (liveThread & 31u), ~0u, 5u, 0u);
}

// `by` picks the operation. Flipping the `sign` bit puts signed integers in the order of unsigned ones.
fn warpFold(own: u32, mask: u32, by: u32, sign: u32) -> u32 {
  warpSlots[liveThread] = vec2(own, u32(live));
  workgroupBarrier();
  var a = own;
  for (var lane = 0u; lane < 32u; lane++) {
    let slot = warpSlots[(liveThread & ~31u) + lane];
    if (slot.y == 0u || ((mask >> lane) & 1u) == 0u || lane == (liveThread & 31u)) { continue; }
    let b = slot.x;
    let least = select(b, a, (a ^ sign) < (b ^ sign));
    a = array(a + b, a * b, least, a ^ b ^ least, a & b, a | b, a ^ b)[by];
  }
  workgroupBarrier();
  return a;
}
