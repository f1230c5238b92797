// Findings about lanes, pipes, warps and SMs that a kernel leaves idle.
#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "tools/analysis/findings/evidence.hpp"

namespace warpsim {
namespace {

double requests_of(const Counters& counters) {
  return static_cast<double>(counters.traffic[Traffic::global_requests] + counters.traffic[Traffic::shared_requests]);
}

// In whole warps. An access with no active lane makes no request, and so wastes nothing of the load/store unit.
double wasted_requests(const Counters& counters) {
  const double absent =
      rate(counters.idle_lanes[IdleLane::partial_warp], counters.warp_instructions * warp_size).value_or(0);
  return std::max(0.0,
                  requests_of(counters) * (1 - absent) - static_cast<double>(counters.thread_instructions) / warp_size);
}

double wasted_issues(const Counters& counters) {
  const auto& idle = counters.idle_lanes;
  return static_cast<double>(idle[IdleLane::divergence] + idle[IdleLane::masked] + idle[IdleLane::exited]) / warp_size;
}

void find_divergence(const Evidence& evidence) {
  const Counters& total = evidence.activity.total;
  double requests = 0;
  for (const Site& site : evidence.sites([](const ListingLine& line) { return requests_of(line.counters) > 0; }))
    requests += wasted_requests(site.line.counters);
  const double in_issue =
      (1 - evidence.memory_time()) * wasted_issues(total) / static_cast<double>(total.warp_instructions);
  const double in_accesses =
      evidence.while_occupied(evidence.metrics.lsu_utilisation) * rate(requests, requests_of(total)).value_or(0);
  const auto wasted = in_issue > in_accesses ? wasted_issues : wasted_requests;
  const std::optional<Site> site = evidence.top_site([&](const ListingLine& line) { return wasted(line.counters); });
  if (!site) return;
  const Counters& counters = site->line.counters;
  const double turns = in_issue > in_accesses ? static_cast<double>(counters.warp_instructions) : requests_of(counters);
  const double lanes = static_cast<double>(counters.thread_instructions) / turns;
  evidence.report(
      "divergence", &*site, lanes, warp_size, std::max(in_issue, in_accesses),
      fmt::format("divergence, {:.3g} active lanes of 32. Put threads that take the same path in the same warp.",
                  lanes));
}

void find_partial_warps(const Evidence& evidence) {
  const BlockNeeds block = evidence.kernel.info.needs();
  const double lanes = static_cast<double>(block.threads) / block.warps();
  evidence.report(
      "partial_warps", nullptr, lanes, warp_size, (1 - evidence.memory_load()) * (1 - lanes / warp_size),
      fmt::format("blocks of {} threads fill {:.3g} lanes of 32. Make them a multiple of 32.", block.threads, lanes));
}

void find_slow_doubles(const Evidence& evidence) {
  const Machine& machine = evidence.machine;
  const double slowness = rate(machine.lanes_per_sm(OpClass::fp32), machine.lanes_per_sm(OpClass::fp64)).value_or(0);
  const std::optional<Site> site = evidence.top_site(
      [](const ListingLine& line) { return line.op_class == OpClass::fp64 ? line.counters.warp_instructions : 0; });
  if (!site || slowness < 8) return;
  double busy = 0;
  for (std::size_t index = 0; index < machine.pipes.size(); ++index)
    busy += machine.pipes[index].takes(OpClass::fp64) ? evidence.metrics.pipes[index].utilisation : 0;
  const double others = std::max(evidence.while_occupied(evidence.metrics.issue_utilisation), evidence.memory_load());
  evidence.report("fp64", &*site, slowness, 1, evidence.while_occupied(busy) - others,
                  fmt::format("double precision, which takes this GPU {:.0f} times as long as single. Look for a "
                              "literal or a function without its f.",
                              slowness));
}

// Warps that wait while others keep a unit full lose nothing.
void find_barrier_waits(const Evidence& evidence) {
  const std::optional<Site> site =
      evidence.top_site([](const ListingLine& line) { return line.action == Action::barrier ? line.caused_wait : 0; });
  if (!site) return;
  const double wait =
      static_cast<double>(site->line.caused_wait) / static_cast<double>(site->line.counters.warp_instructions);
  double ticks = evidence.total(Traffic::lsu_ticks);
  for (const Site& barrier : evidence.sites([](const ListingLine& line) { return line.action == Action::barrier; }))
    ticks -= static_cast<double>(barrier.count(Traffic::lsu_ticks));
  const double accesses =
      evidence.while_occupied(evidence.metrics.lsu_utilisation) * ticks / evidence.total(Traffic::lsu_ticks);
  const double others = std::max({evidence.arithmetic_load(), evidence.memory_load(), accesses});
  evidence.report("barrier", &*site, wait, evidence.machine.sm.barrier_cycles,
                  std::min(evidence.share_in({Stall::barrier}), 1 - others),
                  fmt::format("a warp waits {:.0f} cycles at this barrier for the slowest, where {} would do. Spread "
                              "the work evenly, or exchange values by shuffles.",
                              wait, evidence.machine.sm.barrier_cycles));
}

std::string more_room(Resource limit, const BlockNeeds& block) {
  switch (limit) {
    case Resource::registers:
      return fmt::format("{} registers a thread. Use fewer, as __launch_bounds__ can enforce", block.registers);
    case Resource::shared_memory: return fmt::format("{} bytes of shared memory a block. Use less", block.shared_bytes);
    case Resource::blocks:
      return fmt::format("the number of blocks, which have only {} threads. Make them larger", block.threads);
    default:
      return fmt::format("blocks of {} threads, which do not divide an SM's. Choose another size", block.threads);
  }
}

void find_launch_shape(const Evidence& evidence) {
  const Machine& machine = evidence.machine;
  const BlockNeeds block = evidence.kernel.info.needs();
  const Occupancy room = occupancy(machine, block);
  const double blocks = evidence.kernel.blocks / static_cast<double>(evidence.kernel.launches);
  const double per_sm = blocks / machine.gpu.sms, waves = per_sm / room.blocks_per_sm;
  const double unfilled = 1 - evidence.busiest_load(), most = machine.sm.max_warps;

  const double dispatcher =
      evidence.kernel.blocks / machine.gpu.blocks_per_cycle / static_cast<double>(evidence.activity.cycles);
  if (dispatcher > 0.7) {
    const double cycles = machine.gpu.sms / machine.gpu.blocks_per_cycle;
    const double busy = cycles * evidence.arithmetic_load() * evidence.metrics.occupied();
    return evidence.report(
        "short_blocks", nullptr, busy, cycles, 1 - std::max(busy / cycles, evidence.memory_load()),
        fmt::format(
            "a block is {:.3g} cycles of work, and an SM gets one every {:.3g} at best. Give each block more to do.",
            busy, cycles));
  }
  const double warps = std::min(waves, 1.0) * room.warps_per_sm;
  if (waves >= 1 && warps <= most / 2) {
    evidence.report("occupancy", nullptr, room.warps_per_sm, most, unfilled * (1 - room.warps_per_sm / most),
                    fmt::format("low occupancy, {} warps an SM of {}, limited by {}.", room.warps_per_sm, most,
                                more_room(room.limited_by, block)));
  } else if (per_sm >= 1 && warps <= most / 2) {
    evidence.report(
        "occupancy", nullptr, warps, room.warps_per_sm, unfilled * (1 - waves),
        fmt::format("low occupancy, {:.3g} warps an SM where {} fit, limited by the grid. Launch more blocks.", warps,
                    room.warps_per_sm));
  }
  const double idle = std::min(1 - per_sm / std::ceil(per_sm), 1 - evidence.metrics.occupied());
  evidence.report("tail", nullptr, blocks, std::ceil(per_sm) * machine.gpu.sms,
                  std::min(idle, 1 - evidence.memory_load()),
                  fmt::format("{:.0f} blocks leave SMs idle at the end, where {:.0f} would keep all {} busy. Split the "
                              "work into more blocks.",
                              blocks, std::ceil(per_sm) * machine.gpu.sms, machine.gpu.sms));
}

}  // namespace

void find_idle_hardware(const Evidence& evidence) {
  find_divergence(evidence);
  find_partial_warps(evidence);
  find_slow_doubles(evidence);
  find_barrier_waits(evidence);
  find_launch_shape(evidence);
}

}  // namespace warpsim
