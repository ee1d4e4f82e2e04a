// Each kernel asserts values that were worked out by hand, for two blocks of 64 threads and an `out` of zeros.
#include <cassert>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda_pipeline.h>

namespace cg = cooperative_groups;

__global__ void tiles(int* out) {
  int t = threadIdx.x;
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  cg::thread_block_tile<8, cg::thread_block_tile<32>> tile = cg::tiled_partition<8>(warp);
  assert(warp.meta_group_rank() == t / 32 && tile.meta_group_rank() == t % 32 / 8 && tile.meta_group_size() == 4);
  // Only some tiles come here, so each must name just its own lanes.
  if (t / 8 % 2) {
    assert(tile.shfl(t, 2) == t - t % 8 + 2 && tile.ballot(t % 2) == 0xaa && tile.match_any(t / 4) == 0xfu << (t & 4));
    assert(cg::reduce(tile, t % 8, cg::plus<int>()) == 28 && cg::reduce(tile, t, cg::greater<int>()) == (t | 7));
    assert(cg::inclusive_scan(tile, 2) == 2 * (t % 8 + 1) && cg::exclusive_scan(tile, 2) == 2 * (t % 8));
    assert(tile.shfl_xor(make_float2(1, t), 1).y == (t ^ 1));
    assert(cg::reduce(tile, t % 8, [](int a, int b) { return a | b; }) == 7);
  }
}

__device__ int sumIn(cg::thread_group group, int* scratch, int value) {
  scratch[group.thread_rank()] = value;
  group.sync();
  int sum = 0;
  for (int i = 0; i < group.size(); i++) sum += scratch[i];
  cg::sync(group);
  return sum;
}

__global__ void anyGroup(int* out) {
  __shared__ int scratch[64];
  auto block = cg::this_thread_block();
  assert(sumIn(block, scratch, 1) == 64);
  assert(sumIn(cg::tiled_partition(block, 16), scratch + threadIdx.x / 16 * 16, 1) == 16);
}

__global__ void coalesced(int* out) {
  int lane = threadIdx.x % 32;
  if (lane % 3 == 0) {
    cg::coalesced_group active = cg::coalesced_threads();
    assert(active.size() == 11 && active.thread_rank() == lane / 3 && active.shfl(lane, 2) == 6);
    assert(active.ballot(lane % 2) == 0x2aa && cg::reduce(active, lane, cg::plus<int>()) == 165);
    assert(cg::exclusive_scan(active, 1) == lane / 3);
  }
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto labelled = cg::labeled_partition(warp, lane % 5);
  assert(labelled.size() == (lane % 5 < 2 ? 7 : 6) && labelled.shfl(lane, 0) == lane % 5);
  assert(cg::binary_partition(warp, lane < 10).thread_rank() == (lane < 10 ? lane : lane - 10));
}

__global__ void wholeGrid(int* out) {
  cg::grid_group grid = cg::this_grid();
  out[grid.thread_rank()] = grid.block_rank() + 1;
  grid.sync();
  assert(grid.size() == 128 && out[(grid.thread_rank() + 64) % 128] == 2 - blockIdx.x);
}

__device__ int* numbered(int* out) {
  int* own = out + 128 * blockIdx.x;
  for (int i = threadIdx.x; i < 128; i += 64) own[i] = i;
  __syncthreads();
  return own;
}

__global__ void pipelineFunctions(int* out) {
  __shared__ __align__(16) int staged[128];
  int t = threadIdx.x;
  __pipeline_memcpy_async(&staged[2 * t], numbered(out) + 2 * t, 8, t == 63 ? 4 : 0);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  assert(staged[127 - t] == (t ? 127 - t : 0));
}

__global__ void groupCopy(int* out) {
  __shared__ __align__(16) int staged[128];
  auto block = cg::this_thread_block();
  int* own = numbered(out);
  cg::memcpy_async(block, staged, own, sizeof(int) * 64);
  cg::memcpy_async(block, staged + 64, own + 64, cuda::aligned_size_t<16>(256));
  cg::wait(block);
  assert(staged[127 - 2 * threadIdx.x] == 127 - 2 * threadIdx.x);
}

__global__ void stages(int* out) {
  __shared__ int staged[2][32];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cg::this_thread_block();
  int* own = numbered(out);
  auto pipeline = cuda::make_pipeline(block, &state);
  int sum = 0;
  for (int next = 0, used = 0; used < 4; used++) {
    for (; next < 4 && next < used + 2; next++) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, staged[next % 2], own + 32 * next, sizeof(int) * 32, pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    sum += staged[used % 2][5];
    pipeline.consumer_release();
  }
  assert(sum == 5 + 37 + 69 + 101);
}

__global__ void ownPipeline(int* out) {
  __shared__ int staged[64];
  cuda::pipeline<cuda::thread_scope_thread> pipeline = cuda::make_pipeline();
  pipeline.producer_acquire();
  cuda::memcpy_async(&staged[threadIdx.x], numbered(out) + 7, sizeof(int), pipeline);
  pipeline.producer_commit();
  cuda::pipeline_consumer_wait_prior<0>(pipeline);
  assert(staged[threadIdx.x] == 7);
}

__global__ void arriveAndWait(int* out) {
  __shared__ int staged[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  auto block = cg::this_thread_block();
  if (block.thread_rank() == 0) init(&barrier, block.size());
  int* own = numbered(out);
  for (int first = 0; first < 128; first += 64) {
    cuda::memcpy_async(block, staged, own + first, sizeof staged, barrier);
    barrier.arrive_and_wait();
    assert(staged[63 - threadIdx.x] == first + 63 - threadIdx.x);
    auto token = barrier.arrive();
    barrier.wait(cuda::std::move(token));
  }
}

__global__ void flag(int* out) {
  const cuda::atomic_ref<int, cuda::thread_scope_device> ready(out[0]);
  if (threadIdx.x > 0) return;
  if (blockIdx.x == 1) {
    out[1] = 42;
    ready.store(1, cuda::memory_order_release);
  } else {
    while (ready.load(cuda::std::memory_order_acquire) == 0) __nanosleep(20);
    int expected = 5;
    assert(out[1] == 42 && !ready.compare_exchange_strong(expected, 7) && expected == 1);
    assert(ready.fetch_add(2, cuda::memory_order_relaxed) == 1 && ++ready == 4 && ready == 4);
  }
}

__global__ void roles(int* out) {
  __shared__ int staged[2][32];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  int* own = numbered(out);
  int lane = threadIdx.x % 32;
  bool produces = threadIdx.x < 32;
  auto role = produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
  auto pipeline = cuda::make_pipeline(cg::this_thread_block(), &state, role);
  for (int batch = 0; batch < 4; batch++) {
    if (produces) {
      pipeline.producer_acquire();
      cuda::memcpy_async(&staged[batch % 2][lane], own + 32 * batch + lane, sizeof(int), pipeline);
      pipeline.producer_commit();
    } else {
      pipeline.consumer_wait();
      assert(staged[batch % 2][31 - lane] == 32 * batch + 31 - lane);
      pipeline.consumer_release();
    }
  }
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> lock(1);

__global__ void semaphore(int* out) {
  if (threadIdx.x % 16 == 0) {
    lock.acquire();
    out[0]++;
    lock.release();
  }
  cg::this_grid().sync();
  assert(out[0] == 8);
}

__global__ void atomicObject(int* out) {
  __shared__ cuda::atomic<int, cuda::thread_scope_block> count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  count++;
  count += 2;
  __syncthreads();
  assert(count == 3 * 64);
}

__global__ void exchangeLock(int* out) {
  cuda::atomic_ref<int, cuda::thread_scope_device> held(out[1]);
  if (threadIdx.x % 16 == 0) {
    int expected = 0;
    while (!held.compare_exchange_weak(expected, 1, cuda::memory_order_acquire)) expected = 0;
    out[0]++;
    held.store(0, cuda::memory_order_release);
  }
  cg::this_grid().sync();
  assert(out[0] == 8);
}
