#include "tools/report/run_json.hpp"

#include "tools/analysis/bottleneck.hpp"
#include "tools/analysis/findings/findings.hpp"
#include "tools/report/energy_report.hpp"
#include "tools/report/run_report.hpp"
#include "tools/report/timeline/timeline_json.hpp"
#include "tools/run/metrics.hpp"

namespace warpsim {
namespace {

template <typename Enum>
void add_counts(Json& json, const EnumArray<Enum, std::uint64_t>& counts, const EnumArray<Enum, Term>& terms,
                Enum first = {}) {
  for (const Enum each : all_of<Enum>()) {
    if (each >= first) json[std::string(terms[each].name)] = counts[each];
  }
}

Json memory_json(const TrafficCounts& traffic, const Metrics& metrics) {
  Json json;
  add_counts(json, traffic, traffic_terms);
  json["l1_hit_rate"] = or_null(metrics.l1_hit_rate);
  json["l2_hit_rate"] = or_null(metrics.l2_hit_rate);
  json["miss_latency_cycles"] = or_null(metrics.miss_latency);
  json["dram_bytes"] = metrics.dram_bytes;
  json["lsu_utilisation"] = or_null(metrics.lsu_utilisation);
  json["l2_utilisation"] = or_null(metrics.l2_utilisation);
  json["dram_utilisation"] = or_null(metrics.dram_utilisation);
  json["dram_row_utilisation"] = or_null(metrics.dram_row_utilisation);
  return json;
}

Json kernel_json(const RunResult& run, const KernelResult& kernel) {
  const KernelInfo& info = kernel.info;
  Json json;
  json["name"] = info.name;
  json["grid"] = std::array{info.grid.x, info.grid.y, info.grid.z};
  json["block"] = std::array{info.block.x, info.block.y, info.block.z};
  json["registers"] = info.registers;
  json["shared_bytes"] = info.shared_bytes;
  json["blocks_simulated"] = kernel.blocks_simulated;
  json["occupancy"]["blocks_per_sm"] = kernel.occupancy.blocks_per_sm;
  json["occupancy"]["warps_per_sm"] = kernel.occupancy.warps_per_sm;
  json["occupancy"]["limited_by"] = resource_names[kernel.occupancy.limited_by];
  json["start_cycle"] = kernel.start;
  json["duration_seconds"] = run.duration_seconds(kernel);
  add_activity(json, run.machine, kernel.activity);
  return json;
}

Json finding_json(const Finding& finding) {
  const bool has_source = !finding.file.empty();
  return {{"kind", finding.kind},
          {"kernel", finding.kernel},
          {"file", has_source ? Json(finding.file) : Json()},
          {"line", has_source ? Json(finding.line) : Json()},
          {"address", finding.address ? Json(*finding.address) : Json()},
          {"actual", finding.actual},
          {"ideal", finding.ideal},
          {"cost", finding.cost},
          {"text", finding.text}};
}

// A listing is long, and most of an instruction's counts are 0, so those are left out.
template <typename Enum>
Json nonzero(const EnumArray<Enum, std::uint64_t>& counts, const EnumArray<Enum, Term>& terms) {
  Json json = Json::object();
  for (const Enum each : all_of<Enum>()) {
    if (counts[each] != 0) json[std::string(terms[each].name)] = counts[each];
  }
  return json;
}

}  // namespace

void add_activity(Json& json, const Machine& machine, const Activity& activity) {
  const Metrics metrics(machine, activity);
  const Counters& total = activity.total;
  json["cycles"] = activity.cycles;
  json["seconds"] = metrics.seconds;
  json["warp_instructions"] = total.warp_instructions;
  json["thread_instructions"] = total.thread_instructions;
  json["lane_utilisation"] = or_null(metrics.lane_utilisation);
  json["warps_per_sm"] = or_null(metrics.warps_per_sm);
  json["bottleneck"] = find_bottleneck(machine, activity).sentence;
  json["issue_slots"]["issued"] = total.warp_instructions;
  add_counts(json["issue_slots"], total.idle_slots, stall_terms, Stall::not_selected);
  json["issue_slots"]["no_warp"] = metrics.no_warp_slots;
  add_counts(json["warp_cycles"], total.warp_cycles, stall_terms);
  add_counts(json["idle_lanes"], total.idle_lanes, idle_lane_terms);
  for (const OpClass op_class : all_of<OpClass>()) {
    if (is_general(op_class))
      json["classes"][std::string(op_class_names[op_class])] = activity.by_class[op_class].warp_instructions;
  }
  for (const PipeUse& pipe : metrics.pipes) json["pipes"][pipe.name] = pipe.utilisation;
  json["memory"] = memory_json(total.traffic, metrics);
  json["energy"] = energy_json(machine, activity);
}

Json line_json(std::uint64_t address, const ListingLine& line) {
  const Counters& counters = line.counters;
  Json json;
  json["address"] = address;
  json["text"] = line.text;
  json["source"] = line.source.empty() ? Json() : Json(line.source);
  json["class"] = op_class_names[line.op_class];
  json["warp_instructions"] = counters.warp_instructions;
  json["thread_instructions"] = counters.thread_instructions;
  json["caused_wait"] = line.caused_wait;
  json["idle_slots"] = nonzero(counters.idle_slots, stall_terms);
  json["warp_cycles"] = nonzero(counters.warp_cycles, stall_terms);
  json["idle_lanes"] = nonzero(counters.idle_lanes, idle_lane_terms);
  json["memory"] = nonzero(counters.traffic, traffic_terms);
  return json;
}

Json run_heading_json(const RunResult& run) {
  const Machine& machine = run.machine;
  Json json;
  json["format"] = json_format;
  json["workload"] = run.workload;
  json["gpu"] = machine.name;
  json["sms"] = machine.gpu.sms;
  json["clock_mhz"] = machine.gpu.clock_mhz;
  json["schedulers"] = machine.gpu.sms * machine.sm.partitions;
  json["issue_width"] = machine.sm.issue_width;
  return json;
}

std::string run_json(const RunResult& run, const Timeline* timeline) {
  const Machine& machine = run.machine;
  Json json = run_heading_json(run);
  add_activity(json, machine, run.activity);
  json["findings"] = Json::array();
  for (const Finding& finding : find_findings(run)) json["findings"].push_back(finding_json(finding));
  json["policy_counters"] = run.policy_counters;
  json["notes"] = run.notes;
  json["kernels"] = Json::array();
  for (const KernelResult& kernel : run.kernels) json["kernels"].push_back(kernel_json(run, kernel));
  json["listings"] = Json::object();
  for (const auto& [name, listing] : run.listings) {
    Json& lines = json["listings"][name] = Json::array();
    for (const auto& [address, line] : listing) lines.push_back(line_json(address, line));
  }
  if (timeline) json["timeline"] = timeline_json(machine, *timeline);
  return json_text(json);
}

}  // namespace warpsim
