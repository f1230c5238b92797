// Two runs side by side.
#pragma once

#include <string>

#include "tools/analysis/diff.hpp"

namespace warpsim {

std::string diff_text(const RunDiff& diff);
std::string diff_json(const RunDiff& diff);

}  // namespace warpsim
