// A memory partition: some slices of a sectored, write-back L2, the DRAM channels behind them, and their queues. No
// request leaves its partition, so each runs through a window alone.
//
// Where L2 has two sides, a partition has slices on both. An SM's request comes to its own side. If the line's home is
// on the other, it goes on there, and a read leaves a copy behind.
#pragma once

#include "sim/core/port.hpp"
#include "sim/memory/address_map.hpp"
#include "sim/memory/dram/channel.hpp"
#include "sim/memory/l2/fills.hpp"
#include "sim/memory/tag_array.hpp"
#include "sim/policy/policies.hpp"

namespace warpsim {

class alignas(64) MemoryPartition {
 public:
  MemoryPartition(const Machine& machine, const AddressMap& map, Policies& policies);

  // Requests come in the order of their arrival, which is not before the time that it has run to.
  void accept(Request& request, const Location& location, Tick arrival);
  Tick next_event() const { return next_event_; }
  // Fills in the replies that it can.
  void run_until(Tick end);

  // These take no time, and cost no write-backs.
  void preload(std::uint64_t line, const Location& location, bool is_dirty);
  void empty();

  void prepay_write_backs(bool on) { prepaying_ = on; }
  std::uint64_t lines_dirtied() const { return lines_dirtied_; }
  void add_work_done(std::vector<Tick>& of_slices, DramChannel::Work& of_channels) const;

 private:
  struct Line {
    std::uint64_t fill : Fills::kept_bits;   // its newest
    std::uint64_t written : words_per_line;  // words, of which a whole sector's make it valid
    std::uint64_t valid : sectors_per_line;  // here, or on their way
    std::uint64_t dirty : sectors_per_line;
    std::uint64_t prepaid : sectors_per_line;  // dirty, but their write-back is paid for
  };
  using Tags = TagArray<Line>;

  // A request in a slice's queue.
  struct Visit {
    Request* request;
    Tick arrival;
    Location home;
    SectorMask sectors;
    FillId copy = no_fill;  // on the other side, which waits for these sectors
  };

  struct AtomicTimes {
    Tick sector, turn;
  };

  struct Slice {
    unsigned side;
    Tags tags;
    Fifo<Visit> from_sms{}, from_other_side{};
    Port port{};
    Tick busy{};
    LineAccess last_atomic{0, 0};

    Fifo<Visit>& first_queue();
  };

  Slice& slice_at(unsigned side, const Location& location) { return slices_[side * map_.slices + location.slice]; }
  Tick next_start(Slice& slice);
  void serve(Slice& slice);
  Tick service_time(const Slice& slice, const Visit& visit) const;
  void pass_on(Slice& near, Visit visit);
  void read(Slice& home, const Visit& visit, const Waiter& waiter);
  void write(Slice& home, const Visit& visit, const Waiter& waiter);
  Line& enter(Tags::Set set, std::uint64_t line, Reply& reply);
  FillId fill(Line& state, Fills::Target target, SectorMask sectors, Reply& reply);
  FillId start_fill(Line& state, Fills::Target target, SectorMask sectors);
  void limit_dirty_lines(Tags::Set set, Reply& reply);
  void clean_piece(std::uint64_t line, Line& state, Reply& reply);
  void write_back(std::uint64_t line, Line& state, Reply& reply);
  unsigned send_to_dram(std::uint64_t line, SectorMask sectors, bool is_write, FillId fill = no_fill);
  void step_channel(DramChannel& channel);

  const AddressMap& map_;
  const Machine::L2& l2_;
  unsigned fetch_bytes_, fetch_sharers_;
  Tick way_back_, side_to_side_, sector_time_, header_time_, partial_write_time_;
  EnumArray<AtomicType, AtomicTimes> atomic_times_;

  std::vector<Slice> slices_;
  std::vector<DramChannel> channels_;
  Fills fills_;
  Tick now_, next_event_ = to_ticks(never);
  std::uint64_t read_rows_ = 0, write_rows_ = 0;  // opened, and not yet counted by a reply
  std::uint64_t lines_dirtied_ = 0;
  bool prepaying_ = false;
};

}  // namespace warpsim
