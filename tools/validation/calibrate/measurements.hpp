// What probes/probes.cu found on a board. Cycles are of its SM clock.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include "isa/instruction.hpp"

namespace warpsim {

inline constexpr std::array probed_classes{OpClass::fp32, OpClass::int32, OpClass::imad,
                                           OpClass::sfu,  OpClass::fp16,  OpClass::fp64};

struct Measurements {
  // What the driver says.
  struct Device {
    std::string name;
    double compute_capability, sms, l2_kib, memory_gib, pin_gbs;
  } device;

  double clock_mhz;

  struct Arithmetic {
    double lanes_per_sm, latency;
  };
  EnumArray<OpClass, Arithmetic> arithmetic;  // of the probed classes

  struct Shared {
    double latency, bytes_per_cycle;
  } shared;
  struct L1 {
    double latency, bytes_per_cycle, capacity_kib;
  } l1;
  struct L2 {
    double latency, read_gbs, capacity_kib, atomics_per_ns;
  } l2;
  struct Dram {
    double latency, read_gbs;
  } dram;
  struct Launch {
    double kernel_ns, blocks_per_ns, lone_warp_ns, lone_full_block_ns;
  } launch;

  // Those of its figures that set a parameter.
  struct Mechanisms {
    double barrier, constant_hit, constant_miss, host_latency, float_atomics_per_ns;
  };
  std::optional<Mechanisms> mechanisms;
};

// A figure that is missing, or that no board could give, is an InputError.
Measurements read_measurements(const std::filesystem::path& path);

}  // namespace warpsim
