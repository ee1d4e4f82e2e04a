// Added to a reader's kernel, so that none of its loops can run without end. fuel.ts has the rest.

const fuel_BINDING: u32 = 0;

struct fuel_Tank {
  turns: u32, // What each loop of each thread may take.
  afterwards: u32, // What that becomes once some loop has run out.
  hasRunOut: u32,
}

@group(0) @binding(fuel_BINDING) var<storage, read_write> fuel_tank: fuel_Tank;
@group(0) @binding(fuel_BINDING + 1) var<uniform> fuel_fixed: u32; // The turns that the tank began with.
var<workgroup> fuel_shared: u32;

// A loop may have a barrier only if WGSL can tell that its bound is the same for the whole workgroup.
fn fuel_together() -> u32 {
  fuel_shared = fuel_tank.turns;
  return workgroupUniformLoad(&fuel_shared);
}

// For a call in a loop. The k-th turn passes on about a k-th, so that nested loops add up and do not multiply.
fn fuel_share(turns: u32, turn: u32) -> u32 {
  return turns >> firstLeadingBit(turn);
}

fn fuel_runOut() {
  fuel_tank.hasRunOut = 1u;
  fuel_tank.turns = fuel_tank.afterwards;
}
