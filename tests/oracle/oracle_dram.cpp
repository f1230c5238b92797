#include "oracle/oracle_dram.hpp"

#include <algorithm>

namespace warpsim::oracle {

Channel::Channel(const Machine& machine, unsigned channels)
    : dram_(machine.dram),
      l2_(machine.l2),
      clock_(machine.gpu.clock_mhz),
      bytes_per_ns_(dram_.bandwidth_gbs / channels) {}

bool Channel::wants_open_row(bool writes, unsigned bank, std::size_t among) {
  return std::any_of(queues_[writes].begin(), queues_[writes].begin() + static_cast<std::ptrdiff_t>(among),
                     [&](const Access& each) { return each.bank == bank && banks_[bank].row == each.row; });
}

// The last access that the scheduler sees has just come into view.
void Channel::show_last(bool writes, Tick now) {
  Access& access = queues_[writes][visible(writes) - 1];
  access.visible_since = now;
  Bank& bank = banks_[access.bank];
  const bool wanted = wants_open_row(writes, access.bank, visible(writes) - 1) ||
                      wants_open_row(!writes, access.bank, visible(!writes));
  const Tick closes = bank.free + ns(dram_.row_idle_ns);
  if (bank.row && !wanted && closes <= now) bank = {std::nullopt, closes + ns(dram_.precharge_ns)};
}

unsigned Channel::add(bool is_write, Access access, Tick now) {
  const std::vector<Access>& queue = queues_[is_write];
  bool has_check_bits = false;
  for (std::size_t each = 0; each < queue.size(); ++each) {
    const bool is_near_an_end = each < dram_.queue_depth || each + dram_.queue_depth >= queue.size();
    has_check_bits |= is_near_an_end && queue[each].line / 4 == access.line / 4;
  }
  if (!has_check_bits) access.sectors += (dram_.check_bytes + 31) / 32 * (1 + is_write);
  queues_[is_write].push_back(access);
  if (queues_[is_write].size() <= dram_.queue_depth) show_last(is_write, now);
  if (!is_write || writing_ || queues_[true].size() >= dram_.write_batch)
    next_decision = std::min(next_decision, std::max(now, bus_free_));
  return access.sectors;
}

void Channel::refresh(Tick now) {
  const Tick gap = ns(dram_.refresh_interval_ns / dram_.banks);
  for (; dram_.refresh_ns > 0 && (refreshes_ + 1) * gap <= now; ++refreshes_) {
    Bank& bank = banks_[refreshes_ % dram_.banks];
    bank = {std::nullopt,
            std::max(bank.free, (refreshes_ + 1) * gap) + ns(bank.row ? dram_.precharge_ns : 0) + ns(dram_.refresh_ns)};
  }
  next_decision = dram_.refresh_ns > 0 ? (refreshes_ + 1) * gap : to_ticks(never);
}

void Channel::decide(std::array<std::uint64_t, 2>& rows) {
  const Tick now = next_decision;
  refresh(now);
  if (owed_ == 0 && queues_[!writing_].size() >= (writing_ ? 1 : dram_.write_batch)) {
    writing_ = !writing_;
    owed_ = writing_ ? dram_.write_batch : queues_[false].size();
    next_decision = bus_free_ = std::max(now, bus_free_ + ns(dram_.turnaround_ns / 2));
    return;
  }
  std::vector<Access>& queue = queues_[writing_];
  if (queue.empty()) next_decision = to_ticks(never);
  for (std::size_t position = 0; position < visible(writing_); ++position) {
    const Access access = queue[position];
    Bank& bank = banks_[access.bank];
    if (bank.row != access.row) {
      if (wants_open_row(writing_, access.bank, visible(writing_))) continue;
      const Tick opens =
          std::max(may_open_, std::max(access.visible_since, bank.free) + ns(bank.row ? dram_.precharge_ns : 0));
      next_decision = std::min(next_decision, opens + ns(dram_.activate_ns));
      if (opens + ns(dram_.activate_ns) > now) continue;
      may_open_ = opens + ns(dram_.row_open_bytes / bytes_per_ns_);
      bank = {access.row, opens + ns(dram_.row_hold_ns)};
      ++rows[writing_];
    }
    const unsigned sectors = std::max(access.sectors, dram_.min_access_bytes / 32);
    next_decision = bus_free_ = now + sectors * ns(32 / (bytes_per_ns_ * dram_.efficiency));
    bank.free = std::max(bank.free, bus_free_ + ns(writing_ ? dram_.write_recovery_ns : 0));
    if (access.data)
      access.data->own =
          now + ns(std::max(0.0, dram_.latency_ns - dram_.activate_ns)) + clock_.cycles(l2_.miss_cycles, l2_.clock_mhz);
    queue.erase(queue.begin() + static_cast<std::ptrdiff_t>(position));
    if (queue.size() >= dram_.queue_depth) show_last(writing_, now);
    if (owed_ > 0) --owed_;
    return;
  }
}

}  // namespace warpsim::oracle
