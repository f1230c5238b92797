#include "sim/sm/load_store_unit.hpp"

#include "sim/memory/l1/tag_banks.hpp"
#include "sim/sm/partition.hpp"

namespace warpsim {
namespace {

bool is_fence(Action action) { return action == Action::fence || action == Action::block_fence; }

RequestKind request_kind(const Warp& warp) {
  switch (warp.next->action) {
    case Action::prefetch:
      return warp.instruction().l1_policy == L1Policy::bypass ? RequestKind::prefetch : RequestKind::read;
    case Action::store: return RequestKind::write;
    case Action::atomic: return warp.instruction().writes.empty() ? RequestKind::reduction : RequestKind::atomic;
    case Action::reduction: return RequestKind::reduction;
    case Action::fence: return RequestKind::fence;
    default: return RequestKind::read;
  }
}

// Each warp slot of the GPU has a region of local memory, far above global memory.
std::uint64_t first_local_line(std::uint64_t sm, unsigned partition, unsigned slot) {
  constexpr std::uint64_t local_memory = std::uint64_t{1} << 57;
  constexpr std::uint64_t lines_per_warp = (1 << 22) + 1;
  const std::uint64_t warp = (sm * max_partitions + partition) * max_warps_per_partition + slot;
  return local_memory + warp * lines_per_warp;
}

}  // namespace

LoadStoreUnit::LoadStoreUnit(const Machine& machine, unsigned sm, SmPort& port, Policies& policies)
    : machine_(machine),
      sm_(sm),
      port_(port),
      address_time_(SmClock::cycles(warp_size / (machine.lsu.lanes * machine.sm.alu_clock_ratio))),
      pass_time_(SmClock::cycles(static_cast<double>(line_bytes) / machine.lsu.bytes_per_cycle)),
      queues_(machine.sm.partitions, MemoryQueue(machine.lsu.queue_depth)),
      l1_(machine, port, policies) {}

void LoadStoreUnit::enqueue(MemoryQueue& queue, Warp& warp, Cycle available) {
  const Operation& operation = *warp.next;
  QueuedAccess& queued = queue.spare();
  queued.issuer = {&warp, warp.at, warp.async_entry(operation, 0)};
  queued.available = available;
  queued.kind = request_kind(warp);
  queue.push();

  ++warp.accesses_pending;
  operation.for_each_result([&](ScoreboardEntry entry) { warp.scoreboard[entry].reserve(operation); });
  warp.scoreboard[operation.read_counter].reserve(operation);
  if (operation.action == Action::async_copy) warp.scoreboard[queued.issuer.async_entry].reserve(operation);

  MemoryAccess& access = queued.detail.access;
  TrafficCounts& traffic = warp.counters->traffic;
  if (operation.action == Action::barrier) {
    if (queued.detail.barrier->waits) warp.hold = {Stall::barrier, never};
    access.clear();
  } else if (is_fence(operation.action)) {
    warp.hold = {Stall::membar, never};
    access.clear();
    if (operation.action == Action::fence) {
      access.space = Space::global;
      access.line_storage[access.line_count++] = LineAccess(0, 0);
    }
  } else if (access.space == Space::shared) {
    traffic[Traffic::shared_requests] += 1;
    traffic[Traffic::shared_passes] += access.passes;
  } else {
    traffic[Traffic::global_requests] += 1;
    traffic[Traffic::global_sectors] += access.sector_count();
    if (access.space == Space::local) {
      traffic[Traffic::local_requests] += 1;
      traffic[Traffic::local_sectors] += access.sector_count();
    }
  }
  if (!stalled_) choose_next();
}

// The instruction that has been available longest, once the banks are free.
void LoadStoreUnit::choose_next() {
  Cycle earliest = never;
  for (MemoryQueue& queue : queues_) {
    if (queue.empty() || queue.front().available >= earliest) continue;
    earliest = queue.front().available;
    current_ = &queue;
  }
  next_event_ = std::max(earliest, cycle_of(banks_.free_at()));
}

[[gnu::flatten]] void LoadStoreUnit::step(Cycle now) {
  while (next_event_ <= now) {
    QueuedAccess& queued = current_->front();
    stalled_ = !look_up_lines(queued, now);
    if (stalled_) return;
    finish(queued, now);
    current_->pop();
    queued.issuer.warp->partition->on_queue_space(now);
    choose_next();
  }
}

bool LoadStoreUnit::look_up_lines(QueuedAccess& queued, Cycle now) {
  const MemoryAccess& access = queued.detail.access;
  if (access.line_count == 0) return true;
  const auto& [warp, instruction, async_entry] = queued.issuer;
  const bool local = access.space == Space::local;
  const auto partition = static_cast<unsigned>(current_ - queues_.data());
  const std::uint64_t base = local ? first_local_line(sm_, partition, warp->slot) : 0;
  const Instruction& code = warp->code->kernel().instructions()[instruction];
  const bool may_cache = local || (machine_.l1.caches_global && !access.follows_atomic);
  LineOperation each{{.requester = {&warp->code->tallies(), instruction, warp->code->launch()},
                      .kind = queued.kind,
                      .atomic_type = code.atomic_type,
                      .repeats = access.repeats,
                      .l2_fetch_bytes = code.l2_fetch_bytes},
                     may_cache ? code.l1_policy : L1Policy::bypass,
                     warp->traffic(instruction),
                     partition * warp_slots + warp->slot,
                     local};
  for (; lines_done_ < access.line_count; ++lines_done_) {
    next_event_ = port_.room_at(queued.kind);
    if (next_event_ > now) return false;
    const LineAccess line = access.line_storage[lines_done_];
    each.request.access = LineAccess(base + line.line(), line.sectors());
    if (access.has_words) each.request.words = access.words[lines_done_];
    const Ticket ticket = l1_.access(each, now);
    if (code.action != Action::prefetch) awaited_ = std::max(awaited_, ticket);
  }
  lines_done_ = 0;
  return true;
}

void LoadStoreUnit::finish(const QueuedAccess& queued, Cycle now) {
  const MemoryAccess& access = queued.detail.access;
  const auto& [warp, instruction, async_entry] = queued.issuer;
  const Operation& operation = warp->operation(instruction);
  const Tick passes = std::max(access.passes * pass_time_, to_ticks(tag_cycles(access.lines(), machine_.l1.tag_banks)));
  const Tick duration = operation.action == Action::shuffle ? passes : std::max(address_time_, passes);
  const Tick start = banks_.reserve(to_ticks(now), duration);
  warp->traffic(instruction)[Traffic::lsu_ticks] += duration.count();
  const Cycle last_pass = cycle_of(start + std::max(passes, pass_time_) - pass_time_);
  warp->scoreboard[operation.read_counter].release(last_pass + 1);
  if (operation.action == Action::barrier) warp->block->arrive(*warp, *queued.detail.barrier, now);

  // Latencies are from issue to use, and so include the cycle spent in the queue. A store is done
  // when it has left the same pipeline.
  const Cycle pipeline = (access.space == Space::shared ? machine_.shared.latency : machine_.l1.latency) - 1;
  const Ticket ticket = std::exchange(awaited_, Ticket::none);
  if (const Cycle arrival = port_.arrival_of_load(ticket); arrival != never) {
    complete(queued.issuer, std::max(last_pass, arrival) + pipeline);
  } else {
    misses_.push_back({queued.issuer, ticket, last_pass});
    warp->partition->reconsider(*warp);
  }
}

void LoadStoreUnit::receive_replies() {
  std::erase_if(misses_, [&](const Miss& miss) {
    const Cycle arrival = port_.arrival_of_load(miss.ticket);
    if (arrival != never) complete(miss.issuer, std::max(miss.not_before, arrival) + machine_.l1.latency - 1);
    return arrival != never;
  });
  if (stalled_) next_event_ = port_.room_at(current_->front().kind);
}

void LoadStoreUnit::complete(const Issuer& issuer, Cycle time) {
  Warp& warp = *issuer.warp;
  const Operation& operation = warp.operation(issuer.instruction);
  operation.for_each_result([&](ScoreboardEntry entry) { warp.scoreboard[entry].release(time); });
  if (operation.action == Action::async_copy) warp.scoreboard[issuer.async_entry].release(time);
  if (is_fence(operation.action)) warp.hold.until = time;
  --warp.accesses_pending;
  warp.last_result = std::max(warp.last_result, time);
  warp.partition->reconsider(warp);
}

}  // namespace warpsim
