// The oracle's SM: every warp of every partition is looked at in every cycle, and charged one cycle at a time. It
// shares no scheduling, scoreboard, cache or accounting code with the fast model.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <vector>

#include "oracle/oracle_port.hpp"
#include "sim/stats/results.hpp"

namespace warpsim::oracle {

struct Launch {
  std::uint32_t id;
  std::unique_ptr<Kernel> kernel;
  Occupancy occupancy;
  std::vector<std::size_t> after;
  Cycle not_before;
  std::map<InstructionIndex, Counters> counters;
  Address code = 0;
  std::vector<TicksByClass> pipe_busy;
  std::uint64_t placed = 0, ended = 0;
  Cycle start = never, end = 0;
  bool queued = false, over = false;
};

struct ThreadBlock {
  Launch* launch;
  std::unique_ptr<Block> program;
  Cycle arrival;
};

struct Warp {
  ThreadBlock* block;
  unsigned index, partition, slot;
  std::uint64_t birth;
  LaneMask threads;
  InstructionIndex at;
  bool finished = false;

  struct Writes {
    OpClass last_writer;
    std::vector<Promise> done;
  };
  std::map<unsigned, Writes> writes;  // by register, dependence counter or group of copies
  std::vector<Promise> results;
  unsigned commits = 0;
  std::optional<unsigned> barrier;
  Stall hold = Stall::barrier;
  Promise hold_until = std::make_shared<Cycle>(0);
  std::vector<Promise> fetched, constants;
  std::optional<unsigned> code_line, constant_line;  // that it holds
  Cycle next_issue = 0;

  const Instruction& instruction() const { return block->launch->kernel->instructions()[at]; }
  Requester requester() const { return {nullptr, at, block->launch->id}; }
  Counters& counters() const { return block->launch->counters[at]; }
};

class LoadStore {
 public:
  struct Access {
    Launch* launch;
    InstructionIndex instruction;
    unsigned slot;
    MemoryAccess access;
    Cycle available;
    Promise sources_read, done;
    std::function<void(Cycle)> on_served;
  };

  LoadStore(const Machine& machine, unsigned sm, Port& port, Policies& policies)
      : l1(machine, port, policies), machine_(machine), port_(port), sm_(sm), queues_(machine.sm.partitions) {}

  bool has_room(unsigned partition) const { return queues_[partition].size() < machine_.lsu.queue_depth; }
  void add(unsigned partition, const Access& access) { queues_[partition].push_back(access); }
  void cycle(Cycle now);

  L1 l1;

 private:
  struct Waiting {
    std::vector<Promise> data;
    Cycle last_pass, latency;
    Promise done;
  };

  bool serve(unsigned partition, Cycle now);

  const Machine& machine_;
  Port& port_;
  unsigned sm_;
  std::vector<std::deque<Access>> queues_;
  std::optional<unsigned> serving_;
  unsigned lines_done_ = 0;
  std::vector<Promise> data_;
  Tick busy_until_;
  std::list<Waiting> waiting_;
};

class Sm {
 public:
  Sm(const Machine& machine, unsigned index, Policies& policies)
      : port(machine, index),
        lsu(machine, index, port, policies),
        machine_(machine),
        fetcher_(machine, port),
        partitions_(machine.sm.partitions) {}

  void send(ThreadBlock block) { blocks_.push_back(std::move(block)); }
  // Gives the launch of each block that ended.
  std::vector<Launch*> cycle(Cycle now);

  Port port;
  LoadStore lsu;
  std::uint64_t slots_with_a_warp = 0;

 private:
  struct Partition {
    std::map<unsigned, Warp> warps;  // by slot
    Cycle held_until = 0;
    std::map<const Pipe*, std::vector<Cycle>> starts;  // of what it has sent to each pipe
    std::map<unsigned, Tick> bank_free;
    std::map<std::pair<unsigned, unsigned>, std::pair<unsigned, unsigned>> reuse;  // position, bank: slot, register
    std::uint64_t births = 0;
    std::optional<std::uint64_t> greedy_birth;
    unsigned turn = 0, group = 0;
  };
  struct Barrier {
    unsigned arrived = 0, expected = 0;
  };

  void start(ThreadBlock& block, Cycle now);
  void run_partition(Partition& partition, Cycle now);
  std::optional<Stall> dependence(const Warp& warp, Cycle now) const;
  std::optional<Stall> obstacle(const Warp& warp, Cycle now, bool held);
  unsigned pick(Partition& partition, const std::vector<unsigned>& eligible) const;
  void issue(Partition& partition, Warp& warp, Cycle now);
  Cycle read_banks(Partition& partition, const Warp& warp, Cycle now) const;
  Tick& port_of(const Pipe& pipe, unsigned partition) { return ports_[{pipe.port, partition / pipe.shared_by}]; }
  bool accepts(const Pipe& pipe, unsigned partition, Cycle now);
  std::pair<Cycle, Cycle> occupy_pipe(const Warp& warp, unsigned turns, Cycle now);
  void fetch(Warp& warp, Cycle now);
  Cycle load_constants(Warp& warp, const MemoryAccess& access, Cycle now);
  void arrive(Warp& warp, const BarrierArrival& arrival, Cycle now);
  void release_barriers(const ThreadBlock& block, Cycle now);
  std::vector<Warp*> warps_of(const ThreadBlock& block);
  const ControlBits* control_of(const Instruction& instruction) const;

  const Machine& machine_;
  Fetcher fetcher_;
  std::vector<Partition> partitions_;
  std::list<ThreadBlock> blocks_;
  std::map<std::pair<std::string, unsigned>, Tick> ports_;
  std::map<std::pair<const ThreadBlock*, unsigned>, Barrier> barriers_;
  const Launch* newest_launch_ = nullptr;
};

}  // namespace warpsim::oracle
