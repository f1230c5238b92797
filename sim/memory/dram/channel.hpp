// One DRAM channel and its controller. Each bank holds one row open, and takes time to close it and to open another.
// The controller gives the data bus to the oldest access that its bank is ready for, and closes no row that a queued
// access wants: FR-FCFS (Rixner et al., ISCA 2000). It closes a row that has been idle for a while, and gathers writes
// into batches, since turning the bus round loses time.
#pragma once

#include <optional>
#include <vector>

#include "sim/config/machine.hpp"
#include "sim/core/fifo.hpp"
#include "sim/core/time.hpp"

namespace warpsim {

struct DramAccess {
  Tick arrival;
  std::uint64_t row;
  std::uint64_t piece;  // the 512 bytes that it is among
  unsigned bank;
  unsigned sectors;
  std::uint64_t fill;  // whose data a read brings
};

class DramChannel {
 public:
  struct Transfer {
    std::uint64_t fill;
    Tick done;  // when a read's data is in L2
    bool is_write, opened_row;
  };

  // How long each has been busy.
  struct Work {
    Tick bus, rows;
  };

  // `channels` share the machine's bandwidth.
  DramChannel(const Machine& machine, unsigned channels);

  // Each gives the sectors that will cross the bus.
  unsigned read(const DramAccess& access) { return add(reads_, access); }
  unsigned write(const DramAccess& access) { return add(writes_, access); }
  bool has_room_for_writes() const { return writes_.size() < 2 * write_batch_; }
  void drop_writes();

  Tick next_event() const { return next_event_; }
  // At next_event(): starts a transfer, if one can start.
  std::optional<Transfer> step();

  const Work& work_done() const { return work_; }

 private:
  struct Bank {
    static constexpr std::uint64_t closed = ~std::uint64_t{0};

    std::uint64_t row = closed;
    Tick free_at;  // to close its row or, if none is open, to open one
  };

  struct Queue {
    unsigned depth;
    std::vector<unsigned> row_hits;     // for each bank, the visible accesses that want its open row
    std::vector<DramAccess> visible{};  // to the scheduler, oldest first
    Fifo<DramAccess> backlog{};

    std::size_t size() const { return visible.size() + backlog.size(); }
  };

  unsigned add(Queue& queue, DramAccess access);
  unsigned check_sectors_for(const Queue& queue, const DramAccess& access) const;
  void make_visible(Queue& queue, DramAccess access, Tick now);
  void close_if_idle(unsigned number, Tick now);
  void set_open_row(unsigned bank, std::uint64_t row);
  void refresh_until(Tick now);
  bool wants_to_turn() const;
  void turn(Tick now);
  Tick opening_time(const DramAccess& access) const;
  Transfer transfer(Queue& queue, std::size_t position, Tick now);

  Tick sector_time_, activate_time_, precharge_time_, row_hold_time_, write_recovery_, opening_gap_, latency_,
      turn_time_;
  Tick row_idle_time_, refresh_time_, refresh_gap_;
  unsigned least_sectors_, check_sectors_, write_batch_;

  std::vector<Bank> banks_;
  Queue reads_, writes_;
  bool writing_ = false;
  std::size_t left_in_turn_ = 0;  // accesses that this direction is owed
  Tick bus_free_at_, next_opening_, next_refresh_;
  unsigned next_refreshed_ = 0;
  Tick next_event_ = to_ticks(never);
  Work work_;
};

}  // namespace warpsim
