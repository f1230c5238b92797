#include "tools/analysis/bottleneck.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/run/metrics.hpp"

namespace warpsim {
namespace {

// A unit that is this busy is taken to be the limit; queues make waits grow well before 100%.
constexpr double saturated = 0.7;

struct Load {
  double share;
  Bottleneck as_limit;
};

Load load(double share, const std::string& name, std::string_view what) {
  return {share, {name, fmt::format("The bottleneck is {}: {:.0f}% {}.", name, 100 * share, what)}};
}

// Pipes that share a port are busy in turn, and go by the busiest one's name.
void add_pipe_loads(const Metrics& metrics, std::vector<Load>& loads) {
  std::map<std::string, std::vector<PipeUse>> on_port;
  for (const PipeUse& pipe : metrics.pipes) on_port[pipe.port].push_back(pipe);
  for (const auto& [port, pipes] : on_port) {
    double busy = 0;
    for (const PipeUse& pipe : pipes) busy += pipe.utilisation;
    const std::string& name = std::ranges::max_element(pipes, {}, &PipeUse::utilisation)->name;
    loads.push_back(load(busy, fmt::format("the {} pipe", name), "of its cycles are busy"));
  }
}

Load heaviest_load(const Machine& machine, const Metrics& metrics) {
  std::vector<Load> loads;
  add_pipe_loads(metrics, loads);
  loads.push_back(load(metrics.lsu_utilisation.value_or(0), "the load/store unit",
                       "of its cycles go to passes through L1 and shared memory"));
  loads.push_back(load(metrics.l2_utilisation.value_or(0), "L2 bandwidth", "of it is in use"));
  loads.push_back(load(metrics.dram_utilisation.value_or(0), "DRAM bandwidth",
                       fmt::format("of the pins' {:g} GB/s is in use", machine.dram.bandwidth_gbs)));
  loads.back().share /= machine.dram.efficiency;
  loads.push_back(load(metrics.dram_row_utilisation.value_or(0), "scattered DRAM access",
                       "of the rate at which it can open rows is in use"));
  loads.push_back(
      load(metrics.issue_utilisation.value_or(0), "instruction issue", "of the schedulers' slots are used"));
  // Where issue and a pipe are both full, wider pipes would not help.
  loads.back().share *= 1.01;
  return std::ranges::max(loads, {}, &Load::share);
}

std::string_view name_of_wait(Stall reason) {
  switch (reason) {
    case Stall::not_selected: return "the scheduler holding warps back";
    case Stall::dispatch_stall: return "register bank conflicts";
    case Stall::math_pipe_throttle: return "busy pipes";
    case Stall::mio_throttle: return "the queue to shared memory";
    case Stall::lg_throttle: return "memory requests in flight";
    case Stall::tex_throttle: return "the queue to the FP64 pipe";
    case Stall::branch_resolving: return "branch latency";
    case Stall::no_instructions: return "instruction fetch";
    case Stall::imc_miss: return "misses in the constant cache";
    case Stall::sleeping: return "sleeping warps";
    case Stall::short_scoreboard: return "shared-memory and special-unit latency";
    case Stall::long_scoreboard:
    case Stall::membar:
    case Stall::drain: return "memory latency";
    case Stall::barrier: return "barriers";
    default: return "arithmetic latency";
  }
}

Bottleneck longest_wait(const Machine& machine, const Activity& activity, const Metrics& metrics) {
  const auto& idle = activity.total.idle_slots;
  const auto reason = static_cast<Stall>(std::ranges::max_element(idle) - idle.begin());
  const std::string name(name_of_wait(reason));
  const double warps = metrics.warps_per_sm.value_or(0) / metrics.occupied() / machine.sm.partitions;
  return {name,
          fmt::format("The bottleneck is {}: a scheduler has {:.1f} warps on average, and loses {:.0f}% of its slots "
                      "to \"{}\" ({}).",
                      name, warps, 100.0 * idle[reason] / metrics.slots, stall_terms[reason].name,
                      stall_terms[reason].meaning)};
}

Bottleneck limit_of_time(const Machine& machine, const Activity& activity, const Metrics& metrics) {
  const Load heaviest = heaviest_load(machine, metrics);
  if (heaviest.share >= saturated) return heaviest.as_limit;
  Bottleneck meanwhile =
      heaviest.share >= saturated * metrics.occupied() ? heaviest.as_limit : longest_wait(machine, activity, metrics);
  if (metrics.occupied() > saturated) return meanwhile;
  return {"too few blocks",
          fmt::format("The bottleneck is too few blocks to fill the GPU: {:.1f}% of issue slots find no warp on their "
                      "scheduler. Where there are warps, the limit is {}.",
                      100 * (1 - metrics.occupied()), meanwhile.name)};
}

}  // namespace

Bottleneck find_bottleneck(const Machine& machine, const Activity& activity) {
  if (activity.total.warp_instructions == 0) return {"nothing", "No instruction was issued."};
  const Metrics metrics(machine, activity);
  Bottleneck bottleneck = limit_of_time(machine, activity, metrics);
  if (const double lanes = metrics.lane_utilisation.value_or(1); lanes < saturated) {
    const auto& idle = activity.total.idle_lanes;
    const Term& cause = idle_lane_terms.values[std::ranges::max_element(idle) - idle.begin()];
    bottleneck.sentence +=
        fmt::format(" An instruction uses only {:.1f} of its 32 lanes; the main cause is \"{}\" ({}).",
                    lanes * warp_size, cause.name, cause.meaning);
  }
  return bottleneck;
}

}  // namespace warpsim
