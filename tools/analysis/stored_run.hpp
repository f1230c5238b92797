// What two runs are compared by, read from the JSON that `run` writes.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace warpsim {

using Amounts = std::map<std::string, double>;

// All its launches together.
struct StoredKernel {
  std::string name;
  double seconds = 0;
  Amounts slots;   // its seconds, split as its issue slots are
  Amounts counts;  // of instructions and of traffic
  Amounts lines;   // its seconds, split as its warps' cycles are among the lines of source that cause them

  struct Finding {
    std::string kind, text;
  };
  std::vector<Finding> findings;
};

struct StoredRun {
  std::string workload, gpu;
  double seconds = 0;
  std::vector<StoredKernel> kernels;  // in the order of their first launch
};

// Any other file is an InputError.
StoredRun read_stored_run(const std::filesystem::path& path);

}  // namespace warpsim
