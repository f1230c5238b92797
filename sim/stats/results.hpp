// The outcome of a simulation, as plain data.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/config/machine.hpp"
#include "sim/stats/counters.hpp"
#include "sim/stream/kernel.hpp"

namespace warpsim {

using TicksByClass = EnumArray<OpClass, Tick>;

// Of one kernel, or of a whole run.
struct Activity {
  Cycle cycles = 0;  // in which a kernel was running; launch overhead is apart
  Counters total;
  EnumArray<OpClass, Counters> by_class;  // the class whose pipes ran the instruction
  std::vector<TicksByClass> pipe_busy;    // for each of Machine::pipes, summed over the GPU

  bool operator==(const Activity&) const = default;

  // Everything but cycles, since kernels can overlap.
  void add_work(const Activity& other);
};

struct KernelResult {
  KernelInfo info;
  Occupancy occupancy;
  Cycle start = 0, end = 0;
  std::uint64_t blocks_simulated = 0;  // fewer than the grid's if the launch was sampled
  Activity activity;
};

struct ListingLine {
  std::string text, source;
  OpClass op_class{};  // its own, even where it fell back on another pipe
  Counters counters;
  Action action = Action::compute;
  unsigned access_bytes = 0;      // of each lane
  std::uint64_t caused_wait = 0;  // warp cycles that later instructions spent waiting for it

  bool operator==(const ListingLine&) const = default;
};

// By address. Launches of one kernel share a listing, so that memory does not grow with their number.
using KernelListing = std::map<std::uint64_t, ListingLine>;

struct RunResult {
  Machine machine;
  std::string workload;
  Activity activity;
  std::vector<KernelResult> kernels;              // in launch order
  std::map<std::string, KernelListing> listings;  // by kernel name
  std::map<std::string, std::uint64_t> policy_counters;
  std::vector<std::string> notes;
  bool interrupted = false;

  double seconds(const Activity& of) const { return static_cast<double>(of.cycles) / (machine.gpu.clock_mhz * 1e6); }
  // As Nsight Compute would show it.
  double duration_seconds(const KernelResult& kernel) const { return machine.profiled_seconds(kernel.activity.cycles); }
  double seconds() const { return seconds(activity); }
};

}  // namespace warpsim
