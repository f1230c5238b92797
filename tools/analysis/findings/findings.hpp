// What a kernel's author could change, and what each thing costs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/stats/results.hpp"

namespace warpsim {

struct Finding {
  std::string kind;
  std::string kernel;
  std::string file;  // empty, as the line is 0, where the code does not say
  unsigned line = 0;
  std::optional<std::uint64_t> address;  // of its first instruction; none if it is the launch's shape
  double actual = 0, ideal = 0;
  std::string text;
  double cost = 0;  // an estimate of the share of the run's time; those of several findings may overlap
};

// The costliest first.
std::vector<Finding> find_findings(const RunResult& run);

}  // namespace warpsim
