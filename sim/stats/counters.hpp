// What the model counts. Every count belongs to one instruction; totals are sums of these.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/enum_array.hpp"

namespace warpsim {

// A counter's name in reports, and its definition.
struct Term {
  std::string_view name, meaning;
};

// What a resident warp is doing in a cycle, under Nsight Compute's names. An idle issue slot is charged to the first
// state in this order that any of the scheduler's warps is in: the warp nearest to issuing takes the blame.
enum class Stall : std::uint8_t {
  selected,
  not_selected,
  dispatch_stall,
  math_pipe_throttle,
  mio_throttle,
  lg_throttle,
  tex_throttle,
  wait,
  branch_resolving,
  no_instructions,
  imc_miss,
  short_scoreboard,
  long_scoreboard,
  membar,
  barrier,
  sleeping,
  drain,
  count
};

inline constexpr EnumArray<Stall, Term> stall_terms{{{
    {"selected", "issuing"},
    {"not_selected", "could issue, but was not picked"},
    {"dispatch_stall", "register banks are still reading operands"},
    {"math_pipe_throttle", "the pipe it needs is busy"},
    {"mio_throttle", "the queue to shared memory is full"},
    {"lg_throttle", "the queue to global memory is full"},
    {"tex_throttle", "the queue to a shared FP64 pipe is full"},
    {"wait", "waiting for an arithmetic result"},
    {"branch_resolving", "waiting for a branch to be decided"},
    {"no_instructions", "fetching, after a branch or a miss"},
    {"imc_miss", "waiting for a constant to be cached"},
    {"short_scoreboard", "waiting for shared memory, SFU or the like"},
    {"long_scoreboard", "waiting for global memory or a ray"},
    {"membar", "waiting at a memory fence"},
    {"barrier", "waiting for other warps at a barrier"},
    {"sleeping", "asleep, by NANOSLEEP"},
    {"drain", "finished, but for its last results"},
}}};

// Why a lane did nothing in an issued instruction.
enum class IdleLane : std::uint8_t { partial_warp, exited, divergence, predication, masked, count };

inline constexpr EnumArray<IdleLane, Term> idle_lane_terms{{{
    {"partial_warp", "the block has no thread for it"},
    {"exited", "its thread has finished"},
    {"divergence", "its thread is on another path"},
    {"predication", "its predicate is false"},
    {"masked", "divergence or predication, in a trace"},
}}};

enum class Traffic : std::uint8_t {
  global_requests,
  global_sectors,
  shared_requests,
  shared_passes,
  lsu_ticks,
  l1_load_sectors,
  l1_hit_sectors,
  l1_miss_lines,
  l1_miss_cycles,
  l2_sectors,
  l2_hit_sectors,
  dram_read_bytes,
  dram_write_bytes,
  dram_read_rows,
  dram_write_rows,
  l2_write_sectors,
  l2_fetch_sectors,
  host_bytes,
  local_requests,
  local_sectors,
  atomic_turns,
  count
};

inline constexpr EnumArray<Traffic, Term> traffic_terms{{{
    {"global_requests", "warp instructions that accessed global or local memory"},
    {"global_sectors", "32-byte sectors that they touched"},
    {"shared_requests", "warp instructions that accessed shared memory, shuffles included"},
    {"shared_passes", "passes through its banks; conflicts add passes"},
    {"lsu_ticks", "time for which both kinds held the load/store unit, in 65,536ths of a cycle"},
    {"l1_load_sectors", "sectors that loads asked L1 for"},
    {"l1_hit_sectors", "those that were there, or already on their way"},
    {"l1_miss_lines", "lines that L1 asked L2 to return"},
    {"l1_miss_cycles", "the sum of their round trips"},
    {"l2_sectors", "sectors read, written or updated in L2"},
    {"l2_hit_sectors", "those that did not wait for a read of their own from DRAM, as no store does"},
    {"dram_read_bytes", "bytes read from DRAM"},
    {"dram_write_bytes", "bytes written back to DRAM, charged to the access that pushed them out"},
    {"dram_read_rows", "rows that DRAM opened for the reads"},
    {"dram_write_rows", "and for the writes"},
    {"l2_write_sectors", "those of `l2_sectors` that stores wrote"},
    {"l2_fetch_sectors", "sectors of instructions and constants read from L2, besides those"},
    {"host_bytes", "bytes of the host's mapped memory read or written"},
    {"local_requests", "those of `global_requests` that were to local memory"},
    {"local_sectors", "and their sectors"},
    {"atomic_turns", "updates in L2 that had to wait for the one before, on the same address"},
}}};

using TrafficCounts = EnumArray<Traffic, std::uint64_t>;

struct Counters {
  std::uint64_t warp_instructions = 0;
  EnumArray<Stall, std::uint64_t> warp_cycles;  // spent at the instruction
  std::uint64_t thread_instructions = 0;
  EnumArray<Stall, std::uint64_t> idle_slots;  // blamed on a warp that was at the instruction
  EnumArray<IdleLane, std::uint64_t> idle_lanes;
  TrafficCounts traffic;

  bool operator==(const Counters&) const = default;

  Counters& operator+=(const Counters& other) {
    warp_instructions += other.warp_instructions;
    thread_instructions += other.thread_instructions;
    warp_cycles += other.warp_cycles;
    idle_slots += other.idle_slots;
    idle_lanes += other.idle_lanes;
    traffic += other.traffic;
    return *this;
  }
};

}  // namespace warpsim
