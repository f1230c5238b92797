// All that the SMs share: the crossbar, the memory partitions that it leads to, and the link to the host.
#pragma once

#include "base/threads.hpp"
#include "sim/memory/interconnect/host_link.hpp"
#include "sim/memory/l2/memory_partition.hpp"

namespace warpsim {

class MemorySystem {
 public:
  MemorySystem(const Machine& machine, Policies& policies);
  MemorySystem(const MemorySystem&) = delete;

  // No reply comes sooner, so no SM can affect another sooner.
  Cycle shortest_round_trip() const { return std::max<Cycle>(1, cycle_of(round_trip_)); }

  // The requests that left the SMs from `start` and before `end`, by SM and then in order of departure. It runs as far
  // as they let it, which settles every reply that is due within the next window.
  void run_window(std::span<Request* const> departed, Cycle start, Cycle end, ThreadPool* pool);
  // The first cycle of a window in which it has something to do.
  Cycle next_event() const { return next_event_; }

  // Each as Device has it.
  void pass_through_l2(Address address, std::uint64_t bytes);
  void map_host_memory(Address address, std::uint64_t bytes) { host_.map(address, bytes); }
  void empty_caches();

  // A sample of a kernel may write too little to fill L2, where the whole would evict a line for each that it wrote.
  // While this is on, a line's write-back is paid for when it is first written.
  void prepay_write_backs(bool on);
  std::uint64_t lines_dirtied() const;
  std::uint64_t most_dirty_lines() const { return most_dirty_lines_; }
  // How long each slice has been busy, and then the means for the channels' buses and for their opening of rows.
  std::vector<Tick> work_done() const;

 private:
  void sort_by_cycle(std::span<Request* const> departed, Cycle start, Cycle end);
  void route(Request& request);
  void preload(std::uint64_t first_line, std::uint64_t lines, bool are_dirty);

  AddressMap map_;
  HostLink host_;
  std::vector<MemoryPartition> partitions_;
  Tick crossing_, round_trip_;
  std::uint64_t capacity_lines_, most_dirty_lines_, profiler_lines_;
  Cycle next_event_ = never;
  std::vector<unsigned> places_;
  std::vector<Request*> ordered_;
};

}  // namespace warpsim
