// What changed between two runs, kernel by kernel.
#pragma once

#include "tools/analysis/stored_run.hpp"

namespace warpsim {

struct Difference {
  std::string name;
  double a, b;
};

// A kernel that only one run has is empty in the other.
struct KernelDiff {
  StoredKernel a, b;
  std::vector<Difference> slots, counts, lines;  // the largest change first
  std::vector<std::string> fixed, introduced;    // findings of kinds that only A has, and only B
};

struct RunDiff {
  StoredRun a, b;
  std::vector<KernelDiff> kernels;

  double speedup() const { return a.seconds / b.seconds; }
};

// Kernels are paired by name. If each run has as many left over, those are paired in order, as renamed ones.
RunDiff diff_runs(const StoredRun& a, const StoredRun& b);

}  // namespace warpsim
