#include "tools/analysis/diff.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

namespace warpsim {
namespace {

std::vector<Difference> differences(const Amounts& a, const Amounts& b) {
  std::map<std::string, std::pair<double, double>> both;
  for (const auto& [name, amount] : a) both[name].first = amount;
  for (const auto& [name, amount] : b) both[name].second = amount;
  std::vector<Difference> found;
  for (const auto& [name, pair] : both) {
    if (pair.first != 0 || pair.second != 0) found.push_back({name, pair.first, pair.second});
  }
  std::ranges::stable_sort(found, std::greater(), [](const Difference& each) { return std::abs(each.b - each.a); });
  return found;
}

// Lines move when code is edited, so findings are matched by their kind.
std::vector<std::string> findings_only_of(const StoredKernel& one, const StoredKernel& other) {
  std::vector<std::string> texts;
  for (const auto& [kind, text] : one.findings) {
    if (std::ranges::count(other.findings, kind, &StoredKernel::Finding::kind) == 0) texts.push_back(text);
  }
  return texts;
}

KernelDiff diff_kernels(const StoredKernel& a, const StoredKernel& b) {
  return {a,
          b,
          differences(a.slots, b.slots),
          differences(a.counts, b.counts),
          differences(a.lines, b.lines),
          findings_only_of(a, b),
          findings_only_of(b, a)};
}

const StoredKernel* namesake(const StoredRun& run, const StoredKernel& kernel) {
  const auto found = std::ranges::find(run.kernels, kernel.name, &StoredKernel::name);
  return found == run.kernels.end() ? nullptr : &*found;
}

}  // namespace

RunDiff diff_runs(const StoredRun& a, const StoredRun& b) {
  std::deque<const StoredKernel*> only_in_b;
  for (const StoredKernel& kernel : b.kernels) {
    if (!namesake(a, kernel)) only_in_b.push_back(&kernel);
  }
  const bool were_renamed = a.kernels.size() == b.kernels.size();
  RunDiff diff{a, b, {}};
  for (const StoredKernel& kernel : a.kernels) {
    const StoredKernel* other = namesake(b, kernel);
    if (!other && were_renamed) {
      other = only_in_b.front();
      only_in_b.pop_front();
    }
    diff.kernels.push_back(diff_kernels(kernel, other ? *other : StoredKernel()));
  }
  for (const StoredKernel* kernel : only_in_b) diff.kernels.push_back(diff_kernels({}, *kernel));
  return diff;
}

}  // namespace warpsim
