#include "sim/memory/memory_system.hpp"

#include <numeric>

namespace warpsim {
namespace {

// Below this many in a window, waking other threads costs more than it saves.
constexpr std::size_t requests_worth_sharing = 128;

}  // namespace

MemorySystem::MemorySystem(const Machine& machine, Policies& policies)
    : map_(machine),
      host_(machine),
      capacity_lines_(std::uint64_t{machine.l2.size_kib} * 1024 / line_bytes),
      most_dirty_lines_(capacity_lines_ * std::min(machine.l2.dirty_ways, machine.l2.ways) / machine.l2.ways),
      profiler_lines_(std::min<std::uint64_t>(most_dirty_lines_, machine.l2.profiler_kib * (1024 / line_bytes))) {
  const SmClock clock(machine.gpu.clock_mhz);
  crossing_ = clock.cycles(machine.interconnect.latency, machine.interconnect.clock_mhz);
  round_trip_ = 2 * crossing_ + clock.cycles(machine.l2.latency, machine.l2.clock_mhz);
  partitions_.reserve(map_.partitions);
  while (partitions_.size() < map_.partitions) partitions_.emplace_back(machine, map_, policies);
}

void MemorySystem::run_window(std::span<Request* const> departed, Cycle start, Cycle end, ThreadPool* pool) {
  if (departed.empty() && next_event_ >= end) return;
  sort_by_cycle(departed, start, end);
  for (Request* request : ordered_) route(*request);

  const Tick horizon = to_ticks(end) + crossing_;
  const auto run = [&](std::size_t partition, unsigned /*worker*/) {
    if (partitions_[partition].next_event() < horizon) partitions_[partition].run_until(horizon);
  };
  if (pool && departed.size() >= requests_worth_sharing) {
    pool->share(partitions_.size(), run);
  } else {
    for (std::size_t partition = 0; partition < partitions_.size(); ++partition) run(partition, 0);
  }

  Tick next = to_ticks(never);
  for (const MemoryPartition& partition : partitions_) next = std::min(next, partition.next_event());
  next_event_ = next == to_ticks(never) ? never : cycle_of(next - crossing_);
}

// A counting sort, which keeps the order of SMs within a cycle.
void MemorySystem::sort_by_cycle(std::span<Request* const> departed, Cycle start, Cycle end) {
  ordered_.assign(departed.begin(), departed.end());
  if (departed.size() < 2) return;
  places_.assign(end - start + 1, 0);
  for (const Request* request : departed) ++places_[cycle_of(request->departure) - start + 1];
  std::partial_sum(places_.begin(), places_.end(), places_.begin());
  for (Request* request : departed) ordered_[places_[cycle_of(request->departure) - start]++] = request;
}

void MemorySystem::route(Request& request) {
  const Tick departure = to_ticks(cycle_of(request.departure));
  if (host_.holds(request.access.line())) {
    request.reply = {.arrival = departure + round_trip_ + host_.delay_of(request, departure), .from_host = true};
    return;
  }
  const Location location = map_.locate(request.access.line());
  partitions_[location.partition].accept(request, location, departure + crossing_);
}

void MemorySystem::pass_through_l2(Address address, std::uint64_t bytes) {
  const std::uint64_t first = address / line_bytes;
  const std::uint64_t lines = bytes == 0 ? 0 : (address % line_bytes + bytes - 1) / line_bytes + 1;
  // Sets are hashed, so it takes rather more than L2's size to be sure of filling each.
  const std::uint64_t kept = std::min(lines, capacity_lines_ * 5 / 4);
  preload(first + lines - kept, kept, false);
}

void MemorySystem::preload(std::uint64_t first_line, std::uint64_t lines, bool are_dirty) {
  for (std::uint64_t line = first_line; line < first_line + lines; ++line) {
    const Location location = map_.locate(line);
    partitions_[location.partition].preload(line, location, are_dirty);
  }
}

void MemorySystem::empty_caches() {
  for (MemoryPartition& partition : partitions_) partition.empty();
  constexpr std::uint64_t first = std::uint64_t{1} << 56;  // which no program can address
  preload(first, profiler_lines_, true);
}

void MemorySystem::prepay_write_backs(bool on) {
  for (MemoryPartition& partition : partitions_) partition.prepay_write_backs(on);
}

std::uint64_t MemorySystem::lines_dirtied() const {
  std::uint64_t lines = 0;
  for (const MemoryPartition& partition : partitions_) lines += partition.lines_dirtied();
  return lines;
}

std::vector<Tick> MemorySystem::work_done() const {
  std::vector<Tick> work;
  DramChannel::Work dram;
  for (const MemoryPartition& partition : partitions_) partition.add_work_done(work, dram);
  const unsigned channels = map_.partitions * map_.sides * map_.channels;
  work.insert(work.end(), {dram.bus / channels, dram.rows / channels});
  return work;
}

}  // namespace warpsim
