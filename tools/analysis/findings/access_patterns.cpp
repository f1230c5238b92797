// Findings about how a kernel uses memory.
#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "tools/analysis/findings/evidence.hpp"

namespace warpsim {
namespace {

using enum Traffic;

// Less than this is what misalignment or an edge gives.
constexpr double wasteful = 1.5;

bool is_update(Action action) { return action == Action::atomic || action == Action::reduction; }
std::string_view access_name(const Site& site) { return site.line.action == Action::store ? "store" : "load"; }
double each(const Site& site, Traffic amount, Traffic requests) {
  return rate(site.count(amount), site.count(requests)).value_or(0);
}

// The fewest pieces of that size that could hold a request's bytes.
double fewest(const Site& site, Traffic requests, unsigned piece_bytes) {
  return std::max(1.0, std::ceil(site.bytes / static_cast<double>(site.count(requests)) / piece_bytes));
}

double fewest_sectors(const Site& site) { return fewest(site, global_requests, sector_bytes); }

// An atomic goes a word at a time.
double fewest_passes(const Site& site) {
  const unsigned words = is_update(site.line.action) ? std::max(1U, site.line.access_bytes / word_bytes) : 1;
  return words * fewest(site, shared_requests, line_bytes);
}

bool is_uncoalesced(const ListingLine& line) {
  const TrafficCounts& traffic = line.counters.traffic;
  if (traffic[global_requests] <= traffic[local_requests] || line.access_bytes == 0 || is_update(line.action))
    return false;
  const Site site(0, line);
  return each(site, global_sectors, global_requests) >= wasteful * fewest_sectors(site);
}

bool has_conflicts(const ListingLine& line) {
  if (line.counters.traffic[shared_requests] == 0 || line.access_bytes == 0) return false;
  const Site site(0, line);
  return each(site, shared_passes, shared_requests) >= wasteful * fewest_passes(site);
}

// The share of the time that the load/store unit takes for a site's needless passes. It takes a request's addresses
// meanwhile, so the first few are free.
double time_of_conflicts(const Evidence& evidence, const Site& site) {
  const Machine& machine = evidence.machine;
  const double least = std::max(fewest_passes(site) * line_bytes / machine.lsu.bytes_per_cycle,
                                warp_size / (machine.lsu.lanes * machine.sm.alu_clock_ratio));
  const double cycles = static_cast<double>(site.count(lsu_ticks)) / Tick::per_cycle -
                        least * static_cast<double>(site.count(shared_requests));
  return evidence.while_occupied(rate(cycles, static_cast<double>(evidence.activity.cycles * machine.gpu.sms)));
}

// Gives the share of the time that they cost.
double find_uncoalesced(const Evidence& evidence) {
  double all = 0;
  for (const Site& site : evidence.sites(is_uncoalesced)) {
    const double actual = each(site, global_sectors, global_requests), ideal = fewest_sectors(site);
    const double excess = (actual - ideal) * static_cast<double>(site.count(global_requests));
    const double cost = evidence.memory_time() * excess / evidence.total(global_sectors);
    all += cost;
    evidence.report("uncoalesced", &site, actual, ideal, cost,
                    fmt::format("uncoalesced {}, {:.3g} sectors a request where {} would do. Give neighbouring threads "
                                "neighbouring addresses.",
                                access_name(site), actual, ideal));
  }
  return all;
}

double find_bank_conflicts(const Evidence& evidence) {
  double all = 0;
  for (const Site& site : evidence.sites(has_conflicts)) {
    const double actual = each(site, shared_passes, shared_requests), ideal = fewest_passes(site);
    const double cost = time_of_conflicts(evidence, site);
    all += cost;
    if (is_update(site.line.action)) {
      evidence.report("atomic_contention", &site, actual, ideal, cost,
                      fmt::format("contended atomic in shared memory, {:.3g} passes a request where {} would do. "
                                  "Combine a warp's values first.",
                                  actual, ideal));
    } else {
      evidence.report("bank_conflict", &site, actual, ideal, cost,
                      fmt::format("bank conflict in a shared {}, {:.3g} passes a request where {} would do. Pad the "
                                  "rows, or change the stride.",
                                  access_name(site), actual, ideal));
    }
  }
  return all;
}

// A warp need not wait for its atomics, so they also cost the time in which the SMs are empty.
void find_contended_atomics(const Evidence& evidence) {
  const double time = 1 - (1 - evidence.memory_time()) * evidence.metrics.occupied();
  for (const Site& site :
       evidence.sites([](const ListingLine& line) { return line.counters.traffic[atomic_turns] > 0; })) {
    const double actual = each(site, atomic_turns, global_requests);
    const double cost = time * static_cast<double>(site.count(atomic_turns)) /
                        (evidence.total(atomic_turns) + evidence.total(l2_sectors));
    evidence.report("atomic_contention", &site, actual, 0, cost,
                    fmt::format("contended atomic, {:.3g} updates a request wait for another on the same address where "
                                "none need. Combine a block's values first, or spread them over copies.",
                                actual));
  }
}

double find_local_memory(const Evidence& evidence) {
  const std::optional<Site> site =
      evidence.top_site([](const ListingLine& line) { return line.counters.traffic[local_sectors]; });
  if (!site) return 0;
  const double warps = evidence.kernel.blocks * evidence.kernel.info.needs().warps();
  const double actual = evidence.total(local_requests) / warps;
  const double cost = evidence.memory_time() * evidence.total(local_sectors) / evidence.total(global_sectors);
  evidence.report("local_memory", &*site, actual, 0, cost,
                  fmt::format("local memory, {:.0f} accesses a warp where registers need none. Registers have spilled, "
                              "or an array has an index that is not a constant.",
                              actual));
  return cost;
}

// What is left of the load/store unit's work once the patterns are mended.
void find_too_many_loads(const Evidence& evidence, double explained) {
  const Machine& machine = evidence.machine;
  const auto& classes = evidence.activity.by_class;
  const auto loads_of = [](const ListingLine& line) {
    return line.action == Action::load ? line.counters.traffic[lsu_ticks] : 0;
  };
  const std::optional<Site> site = evidence.top_site(loads_of);
  const auto arithmetic = static_cast<double>(classes[OpClass::fp32].warp_instructions);
  if (!site || arithmetic == 0) return;
  const double requests = evidence.total(global_requests) + evidence.total(shared_requests);
  const double actual = requests / arithmetic;
  const double ideal = machine.lsu.lanes * machine.sm.alu_clock_ratio / machine.lanes_per_sm(OpClass::fp32);
  if (actual < wasteful * ideal) return;
  const double busy = evidence.while_occupied(evidence.metrics.lsu_utilisation);
  const double cost =
      busy - std::max({explained, evidence.while_occupied(evidence.metrics.issue_utilisation), evidence.memory_load()});
  evidence.report(
      "reuse", &*site, actual, ideal, cost,
      fmt::format(
          "too little reuse, {:.2g} accesses for each FP32 instruction where the load/store unit can feed {:.2g}. {}",
          actual, ideal,
          site->count(global_requests) > 0
              ? "Load what a block shares once, into shared memory."
              : "Have each thread work out several results from values that it keeps in registers."));
}

}  // namespace

void find_access_patterns(const Evidence& evidence) {
  double explained = find_uncoalesced(evidence);
  explained += find_bank_conflicts(evidence);
  explained += find_local_memory(evidence);
  find_contended_atomics(evidence);
  find_too_many_loads(evidence, explained);
}

}  // namespace warpsim
