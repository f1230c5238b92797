// A GPU, as data. Each field is described in the parameter table, parameters.cpp.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "isa/instruction.hpp"

namespace warpsim {

enum class Reconvergence { stack, independent };
enum class Dependences { scoreboard, control_bits };

inline constexpr unsigned max_partitions = 16;
inline constexpr unsigned max_warps_per_partition = 64;
inline constexpr unsigned max_pipes = 24;
inline constexpr unsigned max_register_banks = 8;
inline constexpr unsigned max_tag_banks = 32;
inline constexpr unsigned max_pipe_queue = 8;

// Keys that start so belong to plug-ins.
inline constexpr std::string_view policy_prefix = "policy.";
inline bool is_plugin_path(std::string_view policy) { return policy.ends_with(".so"); }

// A datapath: the classes it takes, how wide and how deep it is.
struct Pipe {
  std::string name;
  std::vector<OpClass> classes;
  double lanes = 0;
  unsigned latency = 1;  // 0 is a what-if: the result is ready next cycle, however long the pipe stays busy
  unsigned shared_by = 1;
  std::string port;
  unsigned queue_depth = 0;
  double gap = 0;

  bool takes(OpClass op_class) const;
};

struct Machine {
  std::string name;
  std::string architecture;

  struct Gpu {
    double compute_capability;
    unsigned sms;
    double clock_mhz;
    unsigned block_launch_cycles;
    double warp_launch_cycles;
    double blocks_per_cycle;
    double kernel_launch_us;
    double host_link_gbs;
    double watchdog_cycles;
    double base_clock_mhz;
    unsigned profiled_launch_cycles;
    double host_latency_ns;
    bool integrated;
  } gpu{};

  struct Sm {
    unsigned partitions;
    unsigned issue_width;
    unsigned scheduler_group;
    Reconvergence reconvergence;
    Dependences dependences;
    unsigned alu_clock_ratio;
    unsigned max_warps;
    unsigned max_blocks;
    unsigned max_block_threads;
    unsigned cross_pipe_cycles;
    unsigned branch_cycles;
    unsigned refetch_cycles;
    unsigned barrier_cycles;
    unsigned wide_multiply_cycles;
  } sm{};

  std::vector<Pipe> pipes;  // an instruction takes the first free one

  struct Registers {
    unsigned per_sm;
    unsigned per_block;
    unsigned per_thread;
    unsigned allocation_unit;
    unsigned launch_warps;
    unsigned banks;
    unsigned reads_per_cycle;
    unsigned read_window;
    bool reuse_cache;
  } registers{};

  struct Lsu {
    unsigned queue_depth;
    double lanes;
    unsigned bytes_per_cycle;
  } lsu{};

  struct Shared {
    std::vector<unsigned> carveouts_kib;
    unsigned max_block_kib;
    unsigned allocation_unit;
    unsigned reserved_bytes;
    unsigned bank_bytes;
    unsigned latency;
  } shared{};

  struct L1 {
    unsigned size_kib;
    bool holds_shared;
    unsigned ways;
    unsigned latency;
    unsigned tag_banks;
    unsigned fill_bytes;
    bool caches_global;
    unsigned misses_in_flight;
    unsigned stores_in_flight;
    unsigned store_merge_cycles;
  } l1{};

  struct Fetch {
    unsigned instruction_kib;
    unsigned prefetch_lines;
    unsigned constant_kib;
    unsigned l15_kib;
    unsigned l15_latency;
    unsigned l15_shared_by;
    double l15_bytes_per_cycle;
    unsigned preload_kib;
    bool preloads_parameters;
  } fetch{};

  struct Interconnect {
    double clock_mhz;
    unsigned latency;
    double request_bytes_per_cycle;
    double reply_bytes_per_cycle;
  } interconnect{};

  struct L2 {
    double clock_mhz;
    unsigned size_kib;
    unsigned slices;
    unsigned partitions;
    unsigned far_latency;
    unsigned ways;
    unsigned latency;
    unsigned miss_cycles;
    double bytes_per_cycle;
    double atomic_cycles;
    unsigned profiler_kib;
    double float_atomic_cycles;
    double atomic_sector_cycles;
    double fp64_atomic_sector_cycles;
    double partial_write_cycles;
    bool fills_partial_sectors;
    unsigned dirty_ways;
    double base_clock_mhz;
  } l2{};

  struct Dram {
    double bandwidth_gbs;
    double size_gib;
    unsigned channels;
    double latency_ns;
    double efficiency;
    unsigned min_access_bytes;
    unsigned banks;
    double row_open_bytes;
    double turnaround_ns;
    unsigned write_batch;
    unsigned row_bytes;
    double row_idle_ns;
    unsigned queue_depth;
    double activate_ns;
    double precharge_ns;
    double row_hold_ns;
    double write_recovery_ns;
    double refresh_ns;
    double refresh_interval_ns;
    unsigned check_bytes;
  } dram{};

  struct Power {
    double rated_watts;
    double limit_watts;
    std::string other_modes;
    double reference_mhz;
    double voltage_slope;
    double voltage_floor;
    double sm_watts;
    double watts_per_gbs;
    double fma_pj;
    double dram_pj_per_byte;
  } power{};

  // Energies, as multiples of power.fma_pj.
  struct Costs {
    double issue;
    EnumArray<OpClass, double> work;
    double l1_pass;
    double l2_sector;
  } costs{};

  struct Accelerator {
    std::string name;
    double int8_tops;
  } accelerator{};

  bool ideal_memory = false;
  std::map<std::string, std::string> policies;       // the name or the plug-in that each key of policy_kinds() chooses
  std::map<std::string, double> policy_parameters;   // by their whole keys
  std::map<std::string, std::string> policy_places;  // where each key that names or sets a policy was given

  // Lanes of one SM that can work on the class at once.
  double lanes_per_sm(OpClass op_class) const;
  double cuda_cores() const { return gpu.sms * lanes_per_sm(OpClass::fp32); }
  double alu_clock_mhz() const { return gpu.clock_mhz * sm.alu_clock_ratio; }
  // 86 for compute capability 8.6.
  unsigned sm_version() const;
  std::vector<std::string> plugin_paths() const;

  // As a profiler holds them. The interconnect's moves with L2's.
  void use_base_clocks();
  // Nsight Compute's Duration of a kernel, which includes some of its launch.
  double profiled_seconds(std::uint64_t cycles) const;
};

}  // namespace warpsim
