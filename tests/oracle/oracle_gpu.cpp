#include "oracle/oracle_gpu.hpp"

#include <algorithm>

#include "sim/memory/l1/fetch_caches.hpp"

namespace warpsim::oracle {
namespace {

void count(const Message& message, Cycle arrival, TrafficCounts& traffic) {
  using enum Traffic;
  const Reply& reply = message.reply;
  const unsigned sectors = message.access.sector_count();
  const unsigned data_sectors = reply.from_host || is_fetch(message.kind) ? 0 : sectors;
  const bool is_l1_miss = message.kind == RequestKind::read || message.kind == RequestKind::atomic;
  traffic[host_bytes] += reply.from_host ? 32 * sectors : 0;
  traffic[l2_fetch_sectors] += is_fetch(message.kind) ? sectors : 0;
  traffic[l2_sectors] += data_sectors;
  traffic[l2_hit_sectors] += data_sectors == 0 ? 0 : data_sectors - reply.l2_misses;
  traffic[l2_write_sectors] += message.kind == RequestKind::write ? data_sectors : 0;
  traffic[dram_read_bytes] += 32 * reply.dram_reads;
  traffic[dram_write_bytes] += 32 * reply.dram_writes;
  traffic[dram_read_rows] += reply.read_rows;
  traffic[dram_write_rows] += reply.write_rows;
  traffic[atomic_turns] += reply.atomic_turns;
  traffic[l1_miss_lines] += is_l1_miss;
  traffic[l1_miss_cycles] += is_l1_miss ? arrival - cycle_of(message.departure) : 0;
}

}  // namespace

Gpu::Gpu(Machine machine)
    : machine_(std::move(machine)), policies_(machine_), memory_(machine_, policies_), in_use_(machine_.gpu.sms) {
  for (unsigned sm = 0; sm < machine_.gpu.sms; ++sm) sms_.emplace_back(machine_, sm, policies_);
}

LaunchId Gpu::launch(std::unique_ptr<Kernel> kernel, const LaunchOrder& order) {
  const Occupancy room = occupancy(machine_, kernel->info().needs());
  Cycle not_before = order.not_before;
  for (const Launch& earlier : launches_) not_before = std::max(not_before, earlier.over ? earlier.end : 0);
  launches_.push_back({static_cast<std::uint32_t>(launches_.size()),
                       std::move(kernel),
                       room,
                       {order.after.begin(), order.after.end()},
                       not_before});
  launches_.back().pipe_busy.resize(machine_.pipes.size());
  return launches_.back().id;
}

void Gpu::synchronize() {
  for (; !std::ranges::all_of(launches_, &Launch::over); ++now_) {
    for (unsigned sm = 0; sm < sms_.size(); ++sm) {
      for (Launch* launch : sms_[sm].cycle(now_)) {
        for (const Resource resource : all_of<Resource>()) in_use_[sm][resource] -= launch->occupancy.block[resource];
        launch->end = std::max(launch->end, now_);
        ++launch->ended;
      }
    }
    serve_memory();
    for (Launch& launch : launches_) advance(launch);
    while (!waiting_.empty() && dispatcher_free_ < to_ticks(now_ + 1) && place_block()) {
    }
  }
}

std::uint64_t Gpu::slots_with_a_warp() const {
  std::uint64_t slots = 0;
  for (const Sm& sm : sms_) slots += sm.slots_with_a_warp;
  return slots;
}

void Gpu::serve_memory() {
  std::vector<Message*> departed;
  for (Sm& sm : sms_) sm.port.add_departures(now_, departed);
  memory_.cycle(now_, departed);
  for (Sm& sm : sms_) {
    for (const Port::Sent* sent : sm.port.take_replies()) {
      const Requester& requester = sent->message.requester;
      Launch& launch = launches_[requester.launch];
      launch.end = std::max(launch.end, *sent->arrival);
      count(sent->message, *sent->arrival, launch.counters[requester.instruction].traffic);
    }
  }
}

void Gpu::advance(Launch& launch) {
  launch.over = launch.ended == launch.kernel->info().grid.count();
  for (const Sm& sm : sms_) launch.over &= !sm.port.has_requests_of(launch.id);
  Cycle ready = launch.not_before;
  for (const std::size_t earlier : launch.after)
    ready = std::max(ready, launches_[earlier].over ? end_of(earlier) : never);
  ready += cycle_after(SmClock(machine_.gpu.clock_mhz).nanoseconds(machine_.gpu.kernel_launch_us * 1000));
  if (launch.queued || ready > now_) return;
  if (waiting_.empty() && std::ranges::all_of(in_use_, [](const Resources& used) { return used.sum() == 0; }))
    next_sm_ = 0;
  launch.queued = true;
  waiting_.push_back(&launch);
}

bool Gpu::place_block() {
  Launch& launch = *waiting_.front();
  for (unsigned tried = 0; tried < sms_.size(); ++tried) {
    const unsigned sm = (next_sm_ + tried) % sms_.size();
    Resources after = in_use_[sm];
    after += launch.occupancy.block;
    if (!std::ranges::equal(after, launch.occupancy.sm, std::less_equal())) continue;
    in_use_[sm] = after;
    next_sm_ = (sm + 1) % sms_.size();
    dispatcher_free_ = std::max(dispatcher_free_, to_ticks(now_)) + SmClock::cycles(1 / machine_.gpu.blocks_per_cycle);
    set_up_until_[sm] = std::max(set_up_until_[sm], to_ticks(now_));
    for (unsigned warp = 0; warp < launch.kernel->info().needs().warps(); ++warp)
      set_up_until_[sm] += SmClock::cycles(machine_.gpu.warp_launch_cycles);
    const Cycle arrival = cycle_of(set_up_until_[sm]) + machine_.gpu.block_launch_cycles;
    launch.start = std::min(launch.start, arrival);
    sms_[sm].send({&launch, launch.kernel->next_block(sm), arrival});
    if (launch.placed == 0) launch.code = code_region(kernels_begun_++);
    if (++launch.placed == launch.kernel->info().grid.count()) waiting_.pop_front();
    return true;
  }
  return false;
}

}  // namespace warpsim::oracle
