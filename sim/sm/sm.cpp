#include "sim/sm/sm.hpp"

#include <fmt/core.h>

#include "sim/memory/interleave.hpp"

namespace warpsim {

Sm::Sm(const Machine& machine, unsigned index, Policies& policies, TimelineRecorder* recorder)
    : machine_(machine),
      schedulers_(policies.sm_schedulers()),
      pipe_ports_(Pipes::port_count(machine)),
      port_(machine, index),
      lsu_(machine, index, port_, policies),
      fetch_(machine, port_) {
  if (schedulers_.hear_l1) lsu_.l1().tell(schedulers_.of_partition);
  partitions_.reserve(machine.sm.partitions);
  for (unsigned partition = 0; partition < machine.sm.partitions; ++partition) {
    partitions_.emplace_back(Partition::Shared{machine, pipe_ports_, lsu_, fetch_, schedulers_, recorder}, partition);
  }
}

Cycle Sm::next_event() const {
  Cycle next = std::min(next_arrival(), lsu_.next_event());
  for (const Partition& partition : partitions_) next = std::min(next, partition.next_event());
  return next;
}

void Sm::resume(Worker worker) {
  for (const auto& block : blocks_) block->bind(worker);
  if (!port_.receive_replies(worker)) return;
  lsu_.receive_replies();
  fetch_.receive_replies();
}

unsigned Sm::run_until(Cycle end, Worker worker) {
  resume(worker);
  const std::size_t count = partitions_.size();
  unsigned events = 0;
  for (Cycle now = next_event(); now < end; now = next_event(), ++events) {
    while (next_arrival() == now) start_block(now, worker);
    if (lsu_.next_event() == now) lsu_.step(now);
    // Partitions that share a pipe get equal turns at it: who goes first, and which way round, follow hashes of the
    // time, which fall in step with no pipe.
    const std::size_t step = std::popcount(now) % 2 != 0 ? count - 1 : 1;
    for (std::size_t turn = 0, index = hash_below(now * now, count); turn < count; ++turn) {
      Partition& partition = partitions_[index];
      if (partition.next_event() == now) partition.step(now);
      index = index + step >= count ? index + step - count : index + step;
    }
  }
  return events;
}

void Sm::start_block(Cycle now, Worker worker) {
  blocks_.push_back(std::make_unique<ResidentBlock>(std::move(arriving_.front()), machine_.sm.barrier_cycles));
  arriving_.pop_front();
  ResidentBlock& block = *blocks_.back();
  const KernelCode& code = *block.launch().code;
  if (newest_launch_ != code.launch()) {
    lsu_.l1().reset(block.launch().carveout_kib);
    fetch_.caches().on_launch(code.address());
  }
  newest_launch_ = code.launch();

  Tally& tally = block.bind(worker);
  const BlockNeeds needs = code.info().needs();
  for (unsigned warp = 0; warp < needs.warps(); ++warp) {
    // On an empty SM this puts warp n on partition n mod 4.
    Partition& emptiest = *std::ranges::min_element(partitions_, {}, &Partition::warp_count);
    emptiest.start_warp(block, warp, first_lanes(needs.threads - warp * warp_size), tally, now);
  }
}

std::vector<std::string> Sm::describe_warps() const {
  std::vector<std::string> lines;
  for (const auto& block : blocks_) {
    for (const Warp* warp : block->warps()) {
      if (!warp) continue;
      const Instruction& next = warp->instruction();
      lines.push_back(fmt::format("{}, block {}, warp {}: {}, before {:#06x} {} {}", warp->code->info().name,
                                  block->launch().number, warp->index, stall_terms[warp->state].meaning, next.address,
                                  next.text, next.source));
    }
  }
  return lines;
}

}  // namespace warpsim
