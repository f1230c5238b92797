// A wait is counted at the instruction that could not issue. This finds the one that it waited for.
#pragma once

#include <span>
#include <vector>

#include "sim/sm/operation.hpp"

namespace warpsim {

// For each operation, the warp cycles that others spent waiting for its late result or at its barrier. A wait is shared
// among the nearest earlier operations that ran and give what it needs, going round from the end as a loop does.
std::vector<std::uint64_t> waits_caused(std::span<const Operation> operations, std::span<const Counters> counters);

}  // namespace warpsim
