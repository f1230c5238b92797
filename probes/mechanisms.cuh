// One figure for each finer mechanism of the model. The same program prints them on a board and in simulation.
#pragma once

#include "arithmetic.cuh"
#include "bandwidth.cuh"

struct WideMultiply {
  using Type = unsigned long long;
  static __device__ void step(Type& x, Type y) {
    asm volatile("mad.wide.u32 %0, %1, %2, %0;"
                 : "+l"(x)
                 : "r"(static_cast<unsigned>(x)), "r"(static_cast<unsigned>(y)));
  }
};
struct Barrier {
  using Type = unsigned;
  static __device__ void step(unsigned&, unsigned) { asm volatile("bar.sync 0;"); }
};
// No lane's value is 0, which the assembler does not know.
struct IdleLoad {
  using Type = unsigned;
  static __device__ void step(unsigned& x, unsigned y) {
    asm volatile("{.reg .pred p; setp.eq.u32 p, %1, 0; @p ld.volatile.shared.u32 %0, [%1];}" : "+r"(x) : "r"(y));
  }
};

constexpr int constant_words = 8 * kib, constant_line_words = 16;
__constant__ unsigned constant_ring[constant_words];

__global__ void chase_constants(int loads) {
  unsigned at = threadIdx.x;
  time_block([&] {
#pragma unroll 8
    for (int load = 0; load < loads; ++load) at = constant_ring[at];
  });
  keep(at);
}

inline double constant_latency(Effort effort, unsigned words) {
  std::vector<unsigned> ring(words);
  for (unsigned word = 0; word < words; ++word) ring[word] = (word + constant_line_words) % words;
  CHECK(cudaMemcpyToSymbol(constant_ring, ring.data(), words * sizeof(unsigned)));
  return slope(effort, constant_words / constant_line_words, [](long long loads) {
    chase_constants<<<1, 1>>>(loads);
    return cycles_taken();
  });
}

// Of a loop of 64 KiB, which is more than an SM's instruction cache holds.
inline double cycles_a_fetched_instruction(Effort effort) {
  constexpr int steps = 4096;
  return slope(effort, effort.length, [](long long rounds) {
    chain<Fp32, 4, steps><<<1, warp_threads>>>(rounds, 1);
    return cycles_taken() / steps;
  });
}

inline double host_latency(Effort effort) {
  constexpr int nodes = 64;
  char* mapped = nullptr;
  CHECK(cudaHostAlloc(&mapped, nodes * line_bytes, cudaHostAllocMapped));
  for (int node = 0; node < nodes; ++node)
    *reinterpret_cast<char**>(mapped + node * line_bytes) = mapped + (node + 1) % nodes * line_bytes;
  const double cycles = median(effort, [&] {
    chase<Cache::l2><<<1, full_block>>>(mapped, 0, 0, nodes);
    return cycles_taken() / nodes;
  });
  CHECK(cudaFreeHost(mapped));
  return cycles;
}

__device__ inline size_t thread_number() { return size_t{blockIdx.x} * blockDim.x + threadIdx.x; }

__global__ void add_to_one_float(uint4* data, unsigned) { atomicAdd(reinterpret_cast<float*>(data), 1); }

// Each thread's sector is in a row that no neighbour wants.
__global__ void read_scattered(uint4* data, unsigned elements) {
  keep(read_16<Cache::l2>(data + thread_number() * 2654435761 % elements));
}

__global__ void copy_to_other_half(uint4* data, unsigned elements) {
  const size_t at = thread_number() % (elements / 2);
  __stcg(data + elements / 2 + at, __ldcg(data + at));
}

// Four stores cover each sector between them, within 256 KiB.
__global__ void store_in_parts(uint4* data, unsigned) {
  volatile unsigned* words = &data[thread_number() % (16 * kib)].x;
  for (int word = 0; word < 4; ++word) words[word] = word;
}

using Traffic = void(uint4* data, unsigned elements);

inline double threads_a_nanosecond(Effort effort, Traffic* kernel, long long blocks, char* buffer, size_t bytes) {
  return stream_threads / slope(effort, blocks * effort.length, [&](long long grid) {
           return nanoseconds_of(
               [&] { kernel<<<grid, stream_threads>>>(reinterpret_cast<uint4*>(buffer), bytes / sizeof(uint4)); });
         });
}

// The buffer is well beyond L2's size.
inline void probe_mechanisms(std::FILE* out, Effort effort, char* buffer, size_t bytes) {
  const auto print = [&](const char* name, double value) { std::fprintf(out, "  %s: %.4g\n", name, value); };
  const auto rate = [&](Traffic* kernel, long long blocks) {
    return threads_a_nanosecond(effort, kernel, blocks, buffer, bytes);
  };
  std::fprintf(out, "mechanisms:\n");
  print("wide_multiply_cycles", cycles_a_step<WideMultiply, 1>(effort, warp_threads));
  print("barrier_cycles", cycles_a_step<Barrier, 1>(effort, warp_threads));
  print("idle_load_cycles", cycles_a_step<IdleLoad, 4>(effort, full_block) * warp_threads / full_block);
  print("fetched_instruction_cycles", cycles_a_fetched_instruction(effort));
  print("constant_hit_cycles", constant_latency(effort, 128));
  print("constant_miss_cycles", constant_latency(effort, constant_words));
  print("host_latency_cycles", host_latency(effort));
  print("float_atomics_per_ns", rate(add_to_one_float, 256));
  print("scattered_reads_per_ns", rate(read_scattered, 512));
  print("copy_gbs", 2 * sizeof(uint4) * rate(copy_to_other_half, 2048));
  print("partial_store_gbs", sizeof(uint4) * rate(store_in_parts, 512));
}
