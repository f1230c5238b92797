// A streaming multiprocessor: partitions, a load/store unit and the blocks that live on them. It runs alone through a
// window of time, jumping from event to event.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "sim/sm/partition.hpp"

namespace warpsim {

struct BlockEnd {
  Cycle time;
  std::uint32_t launch;
};

class Sm {
 public:
  Sm(const Machine& machine, unsigned index, Policies& policies, TimelineRecorder* recorder);
  Sm(const Sm&) = delete;
  Sm& operator=(const Sm&) = delete;

  // Blocks come in order of arrival.
  void send(BlockLaunch block) { arriving_.push_back(std::move(block)); }

  // The first cycle in which it may issue, send a request or have a reply.
  Cycle next_activity() const { return std::min(next_event(), port_.next_event()); }
  // Takes in what L2 has answered since it last ran.
  void resume(Worker worker);
  // Simulates the cycles before `end`, and says in how many of them something happened.
  unsigned run_until(Cycle end, Worker worker);

  SmPort& port() { return port_; }
  // A launch empties the others.
  void empty_instruction_cache() { fetch_.caches().empty(); }

  // Forgets the blocks that have ended, and tells of each.
  template <typename Listener>
  void remove_ended_blocks(Listener on_end) {
    std::erase_if(blocks_, [&](const std::unique_ptr<ResidentBlock>& block) {
      if (block->ended_at() != never) on_end(BlockEnd{block->ended_at(), block->launch().code->launch()});
      return block->ended_at() != never;
    });
  }

  // A line for each resident warp, for the report of a deadlock.
  std::vector<std::string> describe_warps() const;

 private:
  Cycle next_arrival() const { return arriving_.empty() ? never : arriving_.front().arrival; }
  Cycle next_event() const;
  void start_block(Cycle now, Worker worker);

  const Machine& machine_;
  SmSchedulers schedulers_;
  std::vector<Port> pipe_ports_;
  SmPort port_;
  LoadStoreUnit lsu_;
  FetchUnit fetch_;
  std::vector<Partition> partitions_;
  std::deque<BlockLaunch> arriving_;
  std::vector<std::unique_ptr<ResidentBlock>> blocks_;
  std::optional<std::uint32_t> newest_launch_;
};

}  // namespace warpsim
