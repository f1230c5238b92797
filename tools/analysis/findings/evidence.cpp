#include "tools/analysis/findings/evidence.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/names.hpp"
#include "base/text.hpp"

namespace warpsim {

Evidence::Evidence(const RunResult& run, const KernelTotal& total, std::vector<Finding>& findings)
    : machine(run.machine),
      kernel(total),
      activity(total.activity),
      metrics(machine, activity),
      run_(run),
      findings_(findings) {}

std::vector<Site> Evidence::sites(const std::function<bool(const ListingLine&)>& is_wanted) const {
  std::vector<Site> found;
  std::map<std::pair<std::string, Action>, std::size_t> places;
  for (const auto& [address, line] : run_.listings.at(kernel.info.name)) {
    if (!is_wanted(line)) continue;
    Site own(address, line);
    const auto [place, is_new] = places.try_emplace({line.source, line.action}, found.size());
    if (is_new) {
      found.push_back(std::move(own));
      continue;
    }
    Site& site = found[place->second];
    site.line.counters += line.counters;
    site.line.caused_wait += line.caused_wait;
    site.bytes += own.bytes;
  }
  return found;
}

std::optional<Site> Evidence::top_site(const std::function<double(const ListingLine&)>& amount) const {
  const std::vector<Site> found = sites([&](const ListingLine& line) { return amount(line) > 0; });
  if (found.empty()) return std::nullopt;
  return *std::ranges::max_element(found, {}, [&](const Site& site) { return amount(site.line); });
}

double Evidence::share_in(std::initializer_list<Stall> states) const {
  std::uint64_t cycles = 0;
  for (const Stall state : states) cycles += activity.total.warp_cycles[state];
  return rate(cycles, activity.total.warp_cycles.sum()).value_or(0);
}

double Evidence::arithmetic_load() const {
  double most = metrics.issue_utilisation.value_or(0);
  for (const PipeUse& pipe : metrics.pipes) most = std::max(most, pipe.utilisation);
  return while_occupied(most);
}

double Evidence::memory_load() const {
  return std::min(1.0, std::max({metrics.l2_utilisation.value_or(0), metrics.dram_row_utilisation.value_or(0),
                                 metrics.dram_utilisation.value_or(0) / machine.dram.efficiency}));
}

double Evidence::busiest_load() const {
  // As if all were on one address.
  const double atomics =
      total(Traffic::atomic_turns) * machine.l2.atomic_cycles / (metrics.seconds * machine.l2.clock_mhz * 1e6);
  return std::max({arithmetic_load(), while_occupied(metrics.lsu_utilisation), memory_load(), std::min(atomics, 1.0)});
}

// Waiting costs nothing while other warps keep the pipes full.
double Evidence::memory_time() const {
  const double waiting = share_in({Stall::lg_throttle, Stall::long_scoreboard, Stall::membar, Stall::drain});
  return std::min(std::max(waiting, memory_load()), 1 - arithmetic_load() * metrics.occupied());
}

void Evidence::report(std::string kind, const Site* site, double actual, double ideal, double cost,
                      const std::string& text) const {
  constexpr double least_of_kernel = 0.15, least_of_run = 0.02;
  const double of_run = std::min(cost, 1.0) * rate(activity.cycles, run_.activity.cycles).value_or(0);
  if (cost < least_of_kernel || of_run < least_of_run) return;
  Finding finding{
      .kind = std::move(kind), .kernel = kernel.info.name, .actual = actual, .ideal = ideal, .cost = of_run};
  std::string place = function_name(kernel.info.name);
  if (site) {
    const std::string& source = site->line.source;
    const std::size_t colon = source.rfind(':');
    finding.address = site->address;
    if (colon != std::string::npos) {
      finding.file = source.substr(0, colon);
      finding.line = static_cast<unsigned>(std::clamp(parse_number(source.substr(colon + 1)).value_or(0), 0.0, 1e9));
    }
    place = source.empty() ? fmt::format("{} at {:04x}", place, site->address) : source;
  }
  finding.text = fmt::format("{}: {}", place, text);
  findings_.push_back(std::move(finding));
}

}  // namespace warpsim
