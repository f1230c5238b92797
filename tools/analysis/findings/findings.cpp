#include "tools/analysis/findings/findings.hpp"

#include <algorithm>

#include "tools/analysis/findings/evidence.hpp"

namespace warpsim {

std::vector<Finding> find_findings(const RunResult& run) {
  std::vector<Finding> findings;
  for (const KernelTotal& kernel : totals_by_kernel(run.kernels)) {
    if (kernel.activity.total.warp_instructions == 0) continue;
    const Evidence evidence(run, kernel, findings);
    find_access_patterns(evidence);
    find_idle_hardware(evidence);
  }
  std::ranges::stable_sort(findings, std::greater(), &Finding::cost);
  return findings;
}

}  // namespace warpsim
