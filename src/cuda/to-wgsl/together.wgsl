// What a whole block does together, in place of what CUDA's warps do by themselves.

const THREADS: u32 = 32; // The block's, rounded up to whole warps.

var<private> live = true; // Whether this thread takes part in the line in hand.
var<private> liveThread: u32; // Its number in the block.

var<workgroup> liveFlag: atomic<u32>;
var<workgroup> liveSeen: u32;

fn anyLive() -> bool {
  if (live) { atomicStore(&liveFlag, 1u); }
  workgroupBarrier();
  if (liveThread == 0u) { liveSeen = atomicExchange(&liveFlag, 0u); }
  return workgroupUniformLoad(&liveSeen) != 0u;
}

var<workgroup> warpSlots: array<vec2u, THREADS>; // Each thread's value, and whether it takes part.

fn warpExchange(bits: u32, lane: u32) -> u32 {
  warpSlots[liveThread] = vec2(bits, u32(live));
  workgroupBarrier();
  let slot = warpSlots[(liveThread & ~31u) + (lane & 31u)];
  workgroupBarrier();
  return select(bits, slot.x, slot.y != 0u);
}

fn warpBallot(holds: bool) -> u32 {
  warpSlots[liveThread] = vec2(u32(holds && live));
  workgroupBarrier();
  var bits = 0u;
  for (var lane = 0u; lane < 32u; lane++) { bits |= warpSlots[(liveThread & ~31u) + lane].x << lane; }
  workgroupBarrier();
  return bits;
}
