#include <fmt/core.h>

#include <algorithm>

#include "tools/analysis/bottleneck.hpp"
#include "tools/analysis/findings/findings.hpp"
#include "tools/report/listing_text.hpp"
#include "tools/report/run_report.hpp"
#include "tools/report/text.hpp"
#include "tools/run/energy.hpp"
#include "tools/run/metrics.hpp"

namespace warpsim {
namespace {

constexpr std::size_t bar_width = 10;

// Rows of a name, a bar, a percentage and a remark. Empty shares are left out.
class Shares {
 public:
  explicit Shares(double whole) : whole_(whole) {}

  void add(std::string_view name, double part, std::string_view remark = "") {
    if (part <= 0) return;
    table_.add({fmt::format("{:18}", name), bar(part / whole_, bar_width), fmt::format("{:>6}", percent(part / whole_)),
                std::string(remark)});
  }

  template <typename Enum>
  void add_all(const EnumArray<Enum, std::uint64_t>& parts, const EnumArray<Enum, Term>& terms) {
    auto order = all_of<Enum>();
    std::ranges::stable_sort(order, std::greater(), [&](Enum each) { return parts[each]; });
    for (const Enum each : order) add(terms[each].name, parts[each], terms[each].meaning);
  }

  std::string under(std::string_view title) const { return fmt::format("\n{}\n{}", title, table_.text(1, 1)); }

 private:
  double whole_;
  Table table_{"llrl"};
};

std::string summary(const RunResult& run, const Metrics& metrics) {
  const Machine& machine = run.machine;
  const Counters& total = run.activity.total;
  Table table("ll");
  table.add({"Time", fmt::format("{} cycles, {}", grouped(run.activity.cycles), with_prefix(metrics.seconds, "s"))});
  table.add({"Instructions",
             fmt::format("{} warp, {} thread", grouped(total.warp_instructions), grouped(total.thread_instructions))});
  std::string warps = fmt::format("{:.1f} of {} warps per SM", metrics.warps_per_sm.value_or(0), machine.sm.max_warps);
  if (run.kernels.size() == 1) {
    const Occupancy& limit = run.kernels.front().occupancy;
    warps += fmt::format("; room for {}, limited by {}", limit.warps_per_sm, resource_names[limit.limited_by]);
  }
  table.add({"Occupancy", warps});
  return paragraph(fmt::format("{} on {} ({} SMs at {:g} MHz)", run.workload, machine.name, machine.gpu.sms,
                               machine.gpu.clock_mhz)) +
         '\n' + table.text(1) + '\n' + paragraph(find_bottleneck(machine, run.activity).sentence);
}

std::string findings(const RunResult& run) {
  std::string text;
  for (const Finding& finding : find_findings(run))
    text += paragraph(fmt::format("{:.0f}% {}", 100 * finding.cost, finding.text), 1, 4);
  return text.empty() ? "" : "\nFindings, with a rough share of the time that each costs\n" + text;
}

std::string slots_and_lanes(const RunResult& run, const Metrics& metrics) {
  const Counters& total = run.activity.total;
  Shares slots(metrics.slots);
  slots.add("issued", total.warp_instructions);
  slots.add_all(total.idle_slots, stall_terms);
  slots.add("no_warp", metrics.no_warp_slots, "the scheduler has no warp");

  Shares warps(total.warp_cycles.sum());
  warps.add_all(total.warp_cycles, stall_terms);

  Shares lanes(total.warp_instructions * warp_size);
  lanes.add("active", total.thread_instructions,
            fmt::format("{:.3g}/32 lanes an instruction", metrics.lane_utilisation.value_or(0) * warp_size));
  lanes.add_all(total.idle_lanes, idle_lane_terms);

  Shares pipes(1);
  for (std::size_t index = 0; index < metrics.pipes.size(); ++index) {
    std::string classes;
    for (const OpClass op_class : all_of<OpClass>()) {
      if (run.activity.pipe_busy[index][op_class] > Tick()) classes += fmt::format("{} ", op_class_names[op_class]);
    }
    pipes.add(metrics.pipes[index].name, metrics.pipes[index].utilisation, classes);
  }
  return slots.under("Issue slots: what each scheduler did in each cycle") +
         warps.under("Warp cycles: what each resident warp did in each cycle") +
         lanes.under("Lanes of the issued instructions") + pipes.under("Pipes: the share of cycles busy");
}

std::string memory(const TrafficCounts& traffic, const Metrics& metrics) {
  using enum Traffic;
  if (traffic[lsu_ticks] == 0) return "";
  Shares busy(1);
  busy.add("load/store unit", metrics.lsu_utilisation.value_or(0));
  busy.add("L2", metrics.l2_utilisation.value_or(0),
           with_prefix(traffic[l2_sectors] * sector_bytes / metrics.seconds, "B/s"));
  busy.add("DRAM", metrics.dram_utilisation.value_or(0), with_prefix(metrics.dram_bytes / metrics.seconds, "B/s"));

  Table table("ll");
  const auto requests = [&](const char* name, std::uint64_t count, double cost, const char* unit) {
    if (count > 0) table.add({name, fmt::format("{} requests, {:.1f} {} each", grouped(count), cost / count, unit)});
  };
  requests("Shared", traffic[shared_requests], traffic[shared_passes], "passes");
  requests("Global", traffic[global_requests] - traffic[local_requests],
           traffic[global_sectors] - traffic[local_sectors], "sectors");
  requests("Local", traffic[local_requests], traffic[local_sectors], "sectors");
  if (traffic[global_requests] > 0) {
    const std::string misses =
        metrics.miss_latency ? fmt::format("; a miss takes {:.0f} cycles", *metrics.miss_latency) : "";
    table.add(
        {"Hits", fmt::format("L1 {}, L2 {}{}", percent(metrics.l1_hit_rate), percent(metrics.l2_hit_rate), misses)});
    table.add({"DRAM", fmt::format("{} read, {} written", with_prefix(traffic[dram_read_bytes], "B"),
                                   with_prefix(traffic[dram_write_bytes], "B"))});
  }
  return busy.under("Memory: the share of each peak rate") + table.text(1);
}

std::string energy(const RunResult& run) {
  const std::optional<Energy> used = estimate_energy(run.machine, run.activity);
  if (!used) return "";
  Shares shares(used->joules());
  for (const Consumer each : all_of<Consumer>()) {
    shares.add(consumer_terms[each].name, used->joules_of[each], consumer_terms[each].meaning);
  }
  return shares.under(fmt::format("Energy, an estimate: {}, {}, {} thread instructions a joule",
                                  with_prefix(used->watts(), "W"), with_prefix(used->joules(), "J"),
                                  with_prefix(run.activity.total.thread_instructions / used->joules(), "")));
}

std::string policy_counters(const RunResult& run) {
  Table table("lr");
  for (const auto& [name, count] : run.policy_counters) table.add({name, grouped(count)});
  return run.policy_counters.empty() ? "" : "\nCounters of plug-ins\n" + table.text(1);
}

std::string kernels(const RunResult& run) {
  if (run.kernels.size() < 2) return "";
  Table table("lrrrrl");
  table.add({"kernel", "runs", "cycles", "issued", "lanes", "bottleneck"});
  for (const auto& [info, launches, blocks, activity] : totals_by_kernel(run.kernels)) {
    const Metrics metrics(run.machine, activity);
    table.add({clipped(info.name, 24), grouped(launches), grouped(activity.cycles), percent(metrics.issue_utilisation),
               percent(metrics.lane_utilisation), clipped(find_bottleneck(run.machine, activity).name, 20)});
  }
  return "\nKernels\n" + table.text(1);
}

}  // namespace

std::string run_text(const RunResult& run, bool whole_listing) {
  const Metrics metrics(run.machine, run.activity);
  std::string text = summary(run, metrics);
  if (run.activity.total.warp_instructions > 0) {
    text += findings(run) + slots_and_lanes(run, metrics) + memory(run.activity.total.traffic, metrics) + energy(run) +
            policy_counters(run) + kernels(run);
    text += whole_listing ? listing_text(run) : costliest_instructions_text(run);
  }
  if (!run.notes.empty()) text += '\n';
  for (const std::string& note : run.notes) text += paragraph("Note: " + note, 0, 6);
  return text;
}

}  // namespace warpsim
