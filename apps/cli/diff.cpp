#include <fmt/core.h>
#include <ostream>
#include <stdexcept>

#include "apps/cli/shared_options.hpp"
#include "tools/report/diff_report.hpp"

namespace warpsim {
namespace {

void do_diff(const Arguments& arguments, Console& console) {
  const std::optional<Value> limit = arguments.value("fail-above");
  const double most_percent = limit ? limit->number(0, 1e9) : 0;
  const StoredRun a = read_stored_run(arguments.operands()[0]), b = read_stored_run(arguments.operands()[1]);
  const RunDiff diff = diff_runs(a, b);
  console.out << (arguments.has("json") ? diff_json(diff) : diff_text(diff)) << std::flush;
  if (const double percent = 100 * (b.seconds - a.seconds) / a.seconds; limit && percent > most_percent)
    throw std::runtime_error(fmt::format("B is {:.3g}% slower than A, and --fail-above is {}", percent, most_percent));
}

}  // namespace

Command diff_command() {
  return {"diff",
          "A.json B.json",
          "Set two runs side by side, and say what changed",
          2,
          2,
          {json_option, {"fail-above", "PERCENT", "Exit with 1 if B is slower than A by more than this"}},
          {"diff before.json after.json", "diff main.json branch.json --fail-above 2"},
          do_diff};
}

}  // namespace warpsim
