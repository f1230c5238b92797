// An SM's sectored, write-through L1. It works a line at a time.
#pragma once

#include "sim/memory/interconnect/sm_port.hpp"
#include "sim/memory/tag_array.hpp"
#include "sim/policy/policies.hpp"

namespace warpsim {

struct LineOperation {
  Request request;  // as it would go to L2
  L1Policy policy;
  TrafficCounts& traffic;
  unsigned warp = 0;  // partition x warp_slots + slot
  bool is_local = false;
};

class L1Cache {
 public:
  L1Cache(const Machine& machine, SmPort& port, Policies& policies);

  // From now on each partition's scheduler hears of its warps' misses and evictions.
  void tell(std::span<const std::unique_ptr<WarpScheduler>> schedulers) { listeners_ = schedulers; }

  // A launch empties the cache, and leaves it what shared memory does not take.
  void reset(unsigned carveout_kib);

  // The port needs room. Gives the reply that the instruction must wait for, if any.
  Ticket access(const LineOperation& operation, Cycle now);

 private:
  struct Line {
    std::uint64_t warp : 10;                   // that brought it in
    Ticket ticket : 46;                        // its newest miss
    std::uint64_t valid : sectors_per_line;    // here or on their way
    std::uint64_t filling : sectors_per_line;  // may be on their way until that ticket arrives
  };
  using Tags = TagArray<Line>;

  Ticket load(const LineOperation& operation, Tags::Set set, Cycle now);
  Line& touch(const LineOperation& operation, Tags::Set set, Cycle now);

  Machine::L1 shape_;
  SmPort& port_;
  Tags tags_;
  std::span<const std::unique_ptr<WarpScheduler>> listeners_;
};

}  // namespace warpsim
