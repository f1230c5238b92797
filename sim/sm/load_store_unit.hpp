// The SM's one way to memory. It takes the partitions' queued instructions one at a time, passes each through the data
// banks and L1's tags, and stands still while L1 has too many requests in flight.
#pragma once

#include <vector>

#include "sim/memory/l1/l1_cache.hpp"
#include "sim/sm/memory_queue.hpp"

namespace warpsim {

class LoadStoreUnit {
 public:
  LoadStoreUnit(const Machine& machine, unsigned sm, SmPort& port, Policies& policies);

  MemoryQueue& queue(unsigned partition) { return queues_[partition]; }
  L1Cache& l1() { return l1_; }
  Cycle next_event() const { return next_event_; }

  // Under the ideal_memory what-if it takes only atomics, whose result exists only once L2 has ordered them among other
  // SMs'.
  bool takes_access(const Operation& operation, const MemoryAccess& access) const {
    if (operation.action == Action::barrier) return false;
    return !machine_.ideal_memory || access.follows_atomic ||
           (operation.action == Action::atomic && access.space != Space::shared);
  }

  // The warp's next instruction, whose access or arrival at a barrier is in the queue's spare entry.
  void enqueue(MemoryQueue& queue, Warp& warp, Cycle available);
  void step(Cycle now);
  void receive_replies();

 private:
  struct Miss {
    Issuer issuer;
    Ticket ticket;
    Cycle not_before;
  };

  bool look_up_lines(QueuedAccess& queued, Cycle now);
  void finish(const QueuedAccess& queued, Cycle now);
  static void complete(const Issuer& issuer, Cycle time);
  void choose_next();

  const Machine& machine_;
  unsigned sm_;
  SmPort& port_;
  Tick address_time_, pass_time_;
  Cycle next_event_ = never;
  Port banks_;
  std::vector<MemoryQueue> queues_;

  // The instruction that is next, or part done.
  MemoryQueue* current_ = nullptr;
  bool stalled_ = false;
  unsigned lines_done_ = 0;
  Ticket awaited_ = Ticket::none;

  std::vector<Miss> misses_;
  L1Cache l1_;
};

}  // namespace warpsim
