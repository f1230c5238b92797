// One kernel's figures, as the rules that make findings read them.
#pragma once

#include <functional>

#include "tools/analysis/findings/findings.hpp"
#include "tools/run/metrics.hpp"

namespace warpsim {

// The instructions of one kind on one line of source. Code with no source is taken as one line.
struct Site {
  Site(std::uint64_t first_address, ListingLine first)
      : address(first_address),
        line(std::move(first)),
        bytes(static_cast<double>(line.counters.thread_instructions * line.access_bytes)) {}

  std::uint64_t address;  // of the first
  ListingLine line;       // the first, with the counts of all
  double bytes;           // that their lanes asked for

  std::uint64_t count(Traffic kind) const { return line.counters.traffic[kind]; }
};

class Evidence {
 public:
  Evidence(const RunResult& run, const KernelTotal& total, std::vector<Finding>& findings);

  std::vector<Site> sites(const std::function<bool(const ListingLine&)>& is_wanted) const;
  // The site with the most of something.
  std::optional<Site> top_site(const std::function<double(const ListingLine&)>& amount) const;

  double total(Traffic kind) const { return static_cast<double>(activity.total.traffic[kind]); }
  // Of its warps' cycles.
  double share_in(std::initializer_list<Stall> states) const;
  // An SM's unit's utilisation, over the time in which the SM had warps.
  double while_occupied(Rate utilisation) const { return std::min(1.0, utilisation.value_or(0) / metrics.occupied()); }
  double arithmetic_load() const;  // of issue or of the busiest pipe
  double memory_load() const;      // of L2 or of DRAM
  double busiest_load() const;
  // The share of its time that goes to global and local accesses.
  double memory_time() const;

  // `cost` is a share of the kernel's time. What costs little is dropped.
  void report(std::string kind, const Site* site, double actual, double ideal, double cost,
              const std::string& text) const;

  const Machine& machine;
  const KernelTotal& kernel;
  const Activity& activity;
  const Metrics metrics;

 private:
  const RunResult& run_;
  std::vector<Finding>& findings_;
};

void find_access_patterns(const Evidence& evidence);
void find_idle_hardware(const Evidence& evidence);

}  // namespace warpsim
