// A DRAM channel that searches its queues afresh for every decision.
#pragma once

#include <map>

#include "oracle/oracle_moment.hpp"
#include "sim/config/machine.hpp"

namespace warpsim::oracle {

class Channel {
 public:
  struct Access {
    unsigned bank;
    std::uint64_t row;
    std::uint64_t line;
    unsigned sectors;
    When data;  // of a read that something waits for
    Tick visible_since{};
  };

  Channel(const Machine& machine, unsigned channels);

  // Gives its sectors, with any check bits.
  unsigned add(bool is_write, Access access, Tick now);
  bool has_room_for_writes() const { return queues_[true].size() < 2 * dram_.write_batch; }
  // Adds to the rows opened for reads or for writes.
  void decide(std::array<std::uint64_t, 2>& rows);

  Tick next_decision = to_ticks(never);

 private:
  struct Bank {
    std::optional<std::uint64_t> row;
    Tick free;
  };

  Tick ns(double time) const { return clock_.nanoseconds(time); }
  std::size_t visible(bool writes) const { return std::min<std::size_t>(queues_[writes].size(), dram_.queue_depth); }
  bool wants_open_row(bool writes, unsigned bank, std::size_t among);
  void show_last(bool writes, Tick now);
  void refresh(Tick now);

  const Machine::Dram& dram_;
  const Machine::L2& l2_;
  SmClock clock_;
  double bytes_per_ns_;
  std::array<std::vector<Access>, 2> queues_;  // reads, and writes
  std::map<unsigned, Bank> banks_;
  bool writing_ = false;
  std::size_t owed_ = 0;
  std::uint64_t refreshes_ = 0;
  Tick bus_free_, may_open_;
};

}  // namespace warpsim::oracle
