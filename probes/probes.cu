// Measures the first CUDA device, for `warpsim calibrate`. See docs/your-gpu.md.
//
//   nvcc -O3 -arch=native probes/probes.cu -o probe && ./probe --out probes.yaml
#include <cstring>
#include <string>

#include "arithmetic.cuh"
#include "bandwidth.cuh"
#include "latency.cuh"
#include "launch.cuh"
#include "mechanisms.cuh"

// It goes up whenever a figure changes its meaning. tools/validation/calibrate/measurements.cpp checks it.
constexpr int probes_version = 1;

// What the driver says, and not what was measured.
void describe_device(std::FILE* out) {
  cudaDeviceProp device;
  CHECK(cudaGetDeviceProperties(&device, 0));
  std::string name = device.name;
  std::replace(name.begin(), name.end(), '\'', ' ');
  const double pin_gbs = 2e-6 * attribute(cudaDevAttrMemoryClockRate) * attribute(cudaDevAttrGlobalMemoryBusWidth) / 8;
  std::fprintf(out, "device:\n  name: '%s'\n  compute_capability: %d.%d\n  sms: %d\n", name.c_str(), device.major,
               device.minor, device.multiProcessorCount);
  std::fprintf(out, "  l2_kib: %zu\n  memory_gib: %.2f\n  pin_gbs: %.1f\n", device.l2CacheSize / kib,
               static_cast<double>(device.totalGlobalMem) / (kib * kib * kib), pin_gbs);
}

void probe_memory(std::FILE* out, Effort effort) {
  const size_t l2_bytes = attribute(cudaDevAttrL2CacheSize), mib = kib * kib;
  // A board's L2 keeps some of a footprint that is only a few times its size. Nor may resident blocks span two laps.
  const size_t beyond_l2 = std::max(effort.length > 1 ? 16 * l2_bytes : 2 * l2_bytes, 32 * mib);
  char* buffer = nullptr;
  CHECK(cudaMalloc(&buffer, std::max(beyond_l2, 4 * l2_bytes)));

  const Latencies latency = probe_latencies(effort, buffer, l2_bytes);
  std::fprintf(out, "shared: {latency_cycles: %.2f, bytes_per_cycle: %.1f}\n", latency.shared,
               shared_bytes_a_cycle(effort));
  std::fprintf(out, "l1: {latency_cycles: %.2f, bytes_per_cycle: %.1f, capacity_kib: %zu}\n", latency.l1,
               l1_bytes_a_cycle(effort, buffer), latency.l1_bytes / kib);
  const size_t traffic = 16 * mib * effort.length;
  const double l2_gbs = read_gbs(effort, buffer, l2_bytes / 4, 2 * traffic);
  std::fprintf(out, "l2: {latency_cycles: %.2f, read_gbs: %.1f, capacity_kib: %zu, atomics_per_ns: %.4f}\n", latency.l2,
               l2_gbs, latency.l2_bytes / kib, atomics_a_nanosecond(effort, buffer));
  std::fprintf(out, "dram: {latency_cycles: %.2f, read_gbs: %.1f}\n", latency.dram,
               read_gbs(effort, buffer, beyond_l2, traffic));
  probe_mechanisms(out, effort, buffer, beyond_l2);
  CHECK(cudaFree(buffer));
}

void probe_launches(std::FILE* out, Effort effort) {
  std::fprintf(out, "launch:\n  kernel_ns: %.1f\n", nanoseconds_a_kernel(effort));
  std::fprintf(out, "  blocks_per_ns: %.4f\n", 1 / nanoseconds_a_block(effort, 16384, warp_threads, 0));
  std::fprintf(out, "  lone_warp_ns: %.1f\n", nanoseconds_a_lone_block(effort, warp_threads));
  std::fprintf(out, "  lone_full_block_ns: %.1f\n", nanoseconds_a_lone_block(effort, full_block));
}

int main(int count, char** words) {
  Effort effort = thorough;
  const char* path = nullptr;
  for (int i = 1; i < count; ++i) {
    if (std::strcmp(words[i], "--quick") == 0) {
      effort = quick;
    } else if (std::strcmp(words[i], "--out") == 0 && i + 1 < count) {
      path = words[++i];
    } else {
      std::fprintf(stderr, "usage: %s [--out PROBES.yaml] [--quick]\n--quick is for runs inside warpsim.\n", words[0]);
      return 2;
    }
  }
  const double mhz = clock_mhz(effort);
  std::FILE* out = path ? std::fopen(path, "w") : stdout;
  if (!out) {
    std::perror(path);
    return 2;
  }
  std::fprintf(out, "probes: %d\n", probes_version);
  describe_device(out);
  std::fprintf(out, "clock: {mhz: %.1f}\n", mhz);
  probe_arithmetic(out, effort);
  probe_memory(out, effort);
  probe_launches(out, effort);
  return std::fclose(out) == 0 ? 0 : 1;
}
