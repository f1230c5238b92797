#include <algorithm>
#include <utility>

#include "oracle/oracle_sm.hpp"
#include "sim/memory/l1/tag_banks.hpp"

namespace warpsim::oracle {

void LoadStore::cycle(Cycle now) {
  while (true) {
    if (!serving_ && busy_until_ < to_ticks(now + 1)) {
      for (unsigned partition = 0; partition < queues_.size(); ++partition) {
        if (queues_[partition].empty() || queues_[partition].front().available > now) continue;
        if (!serving_ || queues_[partition].front().available < queues_[*serving_].front().available)
          serving_ = partition;
      }
    }
    if (!serving_ || !serve(*serving_, now)) break;
    queues_[*serving_].pop_front();
    serving_.reset();
  }
  waiting_.remove_if([&](const Waiting& each) {
    const Cycle arrival = latest(each.data);
    if (arrival != never) *each.done = std::max(each.last_pass, arrival) + each.latency - 1;
    return arrival != never;
  });
}

// False if L1 has no room for its next line.
bool LoadStore::serve(unsigned partition, Cycle now) {
  Access& queued = queues_[partition].front();
  MemoryAccess& access = queued.access;
  const Instruction& instruction = queued.launch->kernel->instructions()[queued.instruction];
  TrafficCounts& traffic = queued.launch->counters[queued.instruction].traffic;
  const std::map<Action, RequestKind> kinds = {{Action::store, RequestKind::write},
                                               {Action::atomic, RequestKind::atomic},
                                               {Action::reduction, RequestKind::reduction},
                                               {Action::fence, RequestKind::fence}};
  RequestKind kind = kinds.contains(instruction.action) ? kinds.at(instruction.action) : RequestKind::read;
  const bool fence = instruction.action == Action::fence || instruction.action == Action::block_fence;
  const bool moves_data = !fence && instruction.action != Action::barrier;
  if (!moves_data) access.clear();
  if (instruction.action == Action::atomic && instruction.writes.empty()) kind = RequestKind::reduction;
  if (instruction.action == Action::fence)
    access = {.space = Space::global, .line_count = 1, .line_storage = {LineAccess(0, 0)}};

  if (instruction.action == Action::prefetch && instruction.l1_policy == L1Policy::bypass) kind = RequestKind::prefetch;

  const bool local = access.space == Space::local;
  const std::uint64_t warp = (sm_ * max_partitions + partition) * max_warps_per_partition + queued.slot;
  const std::uint64_t base = local ? (std::uint64_t{1} << 57) + warp * ((1 << 22) + 1) : 0;
  const bool cached = local || (machine_.l1.caches_global && !access.follows_atomic);
  for (; lines_done_ < access.line_count; ++lines_done_) {
    if (!port_.has_room(kind, now)) return false;
    const LineAccess line = access.line_storage[lines_done_];
    const Request request{.access = LineAccess(base + line.line(), line.sectors()),
                          .requester = {nullptr, queued.instruction, queued.launch->id},
                          .kind = kind,
                          .atomic_type = instruction.atomic_type,
                          .repeats = access.repeats,
                          .l2_fetch_bytes = instruction.l2_fetch_bytes,
                          .words = access.has_words ? access.words[lines_done_] : all_words};
    const Promise data = l1.access(request, cached ? instruction.l1_policy : L1Policy::bypass, local, traffic, now);
    if (instruction.action != Action::prefetch) data_.push_back(data);
    traffic[Traffic::global_sectors] += line.sector_count();
    if (local) traffic[Traffic::local_sectors] += line.sector_count();
  }
  lines_done_ = 0;

  const bool shared = access.space == Space::shared;
  if (moves_data) ++traffic[shared ? Traffic::shared_requests : Traffic::global_requests];
  if (local) ++traffic[Traffic::local_requests];
  if (moves_data && shared) traffic[Traffic::shared_passes] += access.passes;

  const Tick pass = SmClock::cycles(128.0 / machine_.lsu.bytes_per_cycle);
  const Tick passes = std::max(access.passes * pass, to_ticks(tag_cycles(access.lines(), machine_.l1.tag_banks)));
  const Tick addresses = SmClock::cycles(32 / (machine_.lsu.lanes * machine_.sm.alu_clock_ratio));
  const Tick start = std::max(busy_until_, to_ticks(now));
  busy_until_ = start + (instruction.action == Action::shuffle ? passes : std::max(passes, addresses));
  traffic[Traffic::lsu_ticks] += (busy_until_ - start).count();

  const Cycle last_pass = cycle_of(start + std::max(passes, pass) - pass);
  *queued.sources_read = last_pass + 1;
  if (queued.on_served) queued.on_served(now);
  waiting_.push_back(
      {std::exchange(data_, {}), last_pass, shared ? machine_.shared.latency : machine_.l1.latency, queued.done});
  return true;
}

}  // namespace warpsim::oracle
