#include "sim/memory/dram/channel.hpp"

#include <algorithm>

#include "base/bits.hpp"
#include "sim/stream/access.hpp"

namespace warpsim {

DramChannel::DramChannel(const Machine& machine, unsigned channels)
    : least_sectors_(machine.dram.min_access_bytes / sector_bytes),
      check_sectors_(divide_up(machine.dram.check_bytes, sector_bytes)),
      write_batch_(machine.dram.write_batch),
      banks_(machine.dram.banks),
      reads_{machine.dram.queue_depth, std::vector<unsigned>(banks_.size())},
      writes_(reads_) {
  const Machine::Dram& dram = machine.dram;
  const SmClock clock(machine.gpu.clock_mhz);
  const double pin_bytes_per_ns = dram.bandwidth_gbs / channels;
  sector_time_ = clock.nanoseconds(sector_bytes / (pin_bytes_per_ns * dram.efficiency));
  opening_gap_ = clock.nanoseconds(dram.row_open_bytes / pin_bytes_per_ns);
  activate_time_ = clock.nanoseconds(dram.activate_ns);
  precharge_time_ = clock.nanoseconds(dram.precharge_ns);
  row_hold_time_ = clock.nanoseconds(dram.row_hold_ns);
  write_recovery_ = clock.nanoseconds(dram.write_recovery_ns);
  row_idle_time_ = clock.nanoseconds(dram.row_idle_ns);
  // A latency measured with no load includes the opening of a row.
  latency_ = clock.nanoseconds(std::max(0.0, dram.latency_ns - dram.activate_ns)) +
             clock.cycles(machine.l2.miss_cycles, machine.l2.clock_mhz);
  turn_time_ = clock.nanoseconds(dram.turnaround_ns / 2);
  refresh_time_ = clock.nanoseconds(dram.refresh_ns);
  refresh_gap_ = clock.nanoseconds(dram.refresh_interval_ns / dram.banks);
  next_refresh_ = dram.refresh_ns > 0 ? refresh_gap_ : to_ticks(never);
}

// GDDR has no pins for ECC. With it switched on, each 512 bytes have their check bits elsewhere in the row. These cross
// the bus too, and twice for a write, unless an access that is still queued has asked for them.
unsigned DramChannel::check_sectors_for(const Queue& queue, const DramAccess& access) const {
  if (check_sectors_ == 0) return 0;
  const auto shares_them = [&](const DramAccess& other) { return other.piece == access.piece; };
  const auto newest = queue.backlog.items().last(std::min<std::size_t>(queue.depth, queue.backlog.size()));
  if (std::ranges::any_of(queue.visible, shares_them) || std::ranges::any_of(newest, shares_them)) return 0;
  return &queue == &writes_ ? 2 * check_sectors_ : check_sectors_;
}

unsigned DramChannel::add(Queue& queue, DramAccess access) {
  access.sectors += check_sectors_for(queue, access);
  queue.visible.size() < queue.depth ? make_visible(queue, access, access.arrival) : queue.backlog.push(access);
  const bool starts_work = &queue == &reads_ || writing_ || writes_.size() >= write_batch_;
  if (starts_work) next_event_ = std::min(next_event_, std::max(access.arrival, bus_free_at_));
  return access.sectors;
}

void DramChannel::make_visible(Queue& queue, DramAccess access, Tick now) {
  access.arrival = now;
  close_if_idle(access.bank, now);
  queue.row_hits[access.bank] += banks_[access.bank].row == access.row;
  queue.visible.push_back(access);
}

// Nothing depends on when that happened until the bank is next wanted.
void DramChannel::close_if_idle(unsigned number, Tick now) {
  Bank& bank = banks_[number];
  const bool is_wanted = reads_.row_hits[number] + writes_.row_hits[number] > 0;
  if (bank.row == Bank::closed || is_wanted || now < bank.free_at + row_idle_time_) return;
  bank = {Bank::closed, bank.free_at + row_idle_time_ + precharge_time_};
}

void DramChannel::drop_writes() {
  writes_ = {writes_.depth, std::vector<unsigned>(banks_.size())};
  if (writing_) left_in_turn_ = 0;
}

void DramChannel::set_open_row(unsigned bank, std::uint64_t row) {
  banks_[bank].row = row;
  for (Queue* queue : {&reads_, &writes_}) {
    unsigned hits = 0;
    if (row != Bank::closed) {
      for (const DramAccess& access : queue->visible) hits += (access.bank == bank) & (access.row == row);
    }
    queue->row_hits[bank] = hits;
  }
}

// Banks are refreshed one at a time, in turn.
void DramChannel::refresh_until(Tick now) {
  if (now < next_refresh_) return;
  const Tick round = banks_.size() * refresh_gap_;
  const std::uint64_t idle_rounds = (now - next_refresh_).count() / round.count();
  if (idle_rounds > 2) next_refresh_ += (idle_rounds - 2) * round;
  for (; next_refresh_ <= now; next_refresh_ += refresh_gap_) {
    Bank& bank = banks_[next_refreshed_];
    const Tick closing = bank.row == Bank::closed ? Tick() : precharge_time_;
    bank.free_at = std::max(bank.free_at, next_refresh_) + closing + refresh_time_;
    set_open_row(next_refreshed_, Bank::closed);
    next_refreshed_ = (next_refreshed_ + 1) % banks_.size();
  }
}

// A batch of writes goes once it is full and the reads that waited for the last have gone.
bool DramChannel::wants_to_turn() const {
  if (left_in_turn_ > 0) return false;
  return writing_ ? reads_.size() > 0 : writes_.size() >= write_batch_;
}

void DramChannel::turn(Tick now) {
  writing_ = !writing_;
  left_in_turn_ = writing_ ? write_batch_ : reads_.size();
  next_event_ = bus_free_at_ = std::max(now, bus_free_at_ + turn_time_);
  work_.bus += turn_time_;
}

// The controller prepares a bank while the bus serves others, so this may be in the past.
Tick DramChannel::opening_time(const DramAccess& access) const {
  const Bank& bank = banks_[access.bank];
  const Tick closing = bank.row == Bank::closed ? Tick() : precharge_time_;
  return std::max(std::max(access.arrival, bank.free_at) + closing, next_opening_);
}

std::optional<DramChannel::Transfer> DramChannel::step() {
  const Tick now = next_event_;
  refresh_until(now);
  if (wants_to_turn()) {
    turn(now);
    return std::nullopt;
  }
  Queue& queue = writing_ ? writes_ : reads_;
  next_event_ = queue.visible.empty() ? to_ticks(never) : next_refresh_;
  for (std::size_t position = 0; position < queue.visible.size(); ++position) {
    const DramAccess& access = queue.visible[position];
    if (banks_[access.bank].row == access.row) return transfer(queue, position, now);
    if (queue.row_hits[access.bank] > 0) continue;
    const Tick ready = opening_time(access) + activate_time_;
    if (ready <= now) return transfer(queue, position, now);
    next_event_ = std::min(next_event_, ready);
  }
  return std::nullopt;
}

DramChannel::Transfer DramChannel::transfer(Queue& queue, std::size_t position, Tick now) {
  const DramAccess access = queue.visible[position];
  Bank& bank = banks_[access.bank];
  const bool opens_row = bank.row != access.row;
  if (opens_row) {
    const Tick opened = opening_time(access);
    next_opening_ = opened + opening_gap_;
    bank.free_at = opened + row_hold_time_;
    set_open_row(access.bank, access.row);
    work_.rows += opening_gap_;
  }
  const Tick duration = std::max(access.sectors, least_sectors_) * sector_time_;
  next_event_ = bus_free_at_ = now + duration;
  bank.free_at = std::max(bank.free_at, bus_free_at_ + (writing_ ? write_recovery_ : Tick()));
  work_.bus += duration;

  --queue.row_hits[access.bank];
  queue.visible.erase(queue.visible.begin() + static_cast<std::ptrdiff_t>(position));
  if (!queue.backlog.empty()) {
    make_visible(queue, queue.backlog.front(), now);
    queue.backlog.pop();
  }
  left_in_turn_ -= left_in_turn_ > 0;
  return {access.fill, now + latency_, writing_, opens_row};
}

}  // namespace warpsim
