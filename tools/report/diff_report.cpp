#include "tools/report/diff_report.hpp"

#include <fmt/core.h>
#include <cmath>

#include "tools/report/json.hpp"
#include "tools/report/text.hpp"

namespace warpsim {
namespace {

constexpr std::size_t most_rows = 5, name_width = 36;

bool is_in_both(const KernelDiff& kernel) { return kernel.a.seconds > 0 && kernel.b.seconds > 0; }
std::string time_text(double seconds) { return seconds == 0 ? "-" : with_prefix(seconds, "s"); }

std::string verdict(double a, double b) {
  if (times(a / b) == times(1)) return "as fast as A";
  return a > b ? times(a / b) + " as fast as A" : times(b / a) + " as slow as A";
}

// Changes of less than a hundredth of the kernel's time are left out.
void add_times(Table& table, const std::string& title, const std::vector<Difference>& rows, const KernelDiff& kernel) {
  const double least = std::max(kernel.a.seconds, kernel.b.seconds) / 100;
  for (std::size_t row = 0; row < std::min(rows.size(), most_rows) && std::abs(rows[row].b - rows[row].a) >= least;
       ++row) {
    const auto& [name, a, b] = rows[row];
    if (row == 0) table.add({title, "A", "B", "change"});
    table.add({" " + clipped(name, name_width), time_text(a), time_text(b),
               (b > a ? "+" : "-") + time_text(std::abs(b - a))});
  }
}

void add_counts(Table& table, const std::vector<Difference>& rows) {
  bool is_first = true;
  for (const auto& [name, a, b] : rows) {
    if (std::abs(b - a) <= a / 100) continue;
    if (std::exchange(is_first, false)) table.add({"Work", "A", "B", "B/A"});
    table.add({" " + name, with_prefix(a, ""), with_prefix(b, ""), a > 0 ? times(b / a) : "-"});
  }
}

std::string kernel_text(const KernelDiff& kernel) {
  const auto& [a, b] = std::tie(kernel.a, kernel.b);
  if (!is_in_both(kernel)) {
    const StoredKernel& only = a.seconds > 0 ? a : b;
    return paragraph(
        fmt::format("{}: only in {}, where it takes {}.", only.name, &only == &a ? "A" : "B", time_text(only.seconds)),
        0, 2);
  }
  const std::string name = a.name == b.name ? a.name : fmt::format("{} against {}", a.name, b.name);
  std::string text = paragraph(
      fmt::format("{}: {} to {}, {}.", name, time_text(a.seconds), time_text(b.seconds), verdict(a.seconds, b.seconds)),
      0, 2);
  for (const std::string& finding : kernel.fixed) text += paragraph("Gone: " + finding, 1, 6);
  for (const std::string& finding : kernel.introduced) text += paragraph("New: " + finding, 1, 5);
  Table table("lrrr");
  add_times(table, "Time, by what the schedulers did", kernel.slots, kernel);
  add_times(table, "Time, by the line that caused it", kernel.lines, kernel);
  add_counts(table, kernel.counts);
  return text + table.text(1);
}

Json differences_json(const std::vector<Difference>& rows) {
  Json json = Json::array();
  for (const auto& [name, a, b] : rows) json.push_back({{"name", name}, {"a", a}, {"b", b}});
  return json;
}

Json side_json(const StoredKernel& kernel) {
  return kernel.seconds > 0 ? Json{{"name", kernel.name}, {"seconds", kernel.seconds}} : Json();
}

Json side_json(const StoredRun& run) {
  return {{"workload", run.workload}, {"gpu", run.gpu}, {"seconds", run.seconds}};
}

}  // namespace

std::string diff_text(const RunDiff& diff) {
  std::string text;
  for (const StoredRun* run : {&diff.a, &diff.b})
    text += paragraph(
        fmt::format("{}: {} on {}, {}", run == &diff.a ? "A" : "B", run->workload, run->gpu, time_text(run->seconds)),
        0, 3);
  text += fmt::format("B is {}.\n", verdict(diff.a.seconds, diff.b.seconds));
  for (const KernelDiff& kernel : diff.kernels) text += '\n' + kernel_text(kernel);
  return text;
}

std::string diff_json(const RunDiff& diff) {
  Json json = {{"format", json_format},
               {"speedup", diff.speedup()},
               {"a", side_json(diff.a)},
               {"b", side_json(diff.b)},
               {"kernels", Json::array()}};
  for (const KernelDiff& kernel : diff.kernels) {
    json["kernels"].push_back({{"name", kernel.a.seconds > 0 ? kernel.a.name : kernel.b.name},
                               {"speedup", is_in_both(kernel) ? Json(kernel.a.seconds / kernel.b.seconds) : Json()},
                               {"a", side_json(kernel.a)},
                               {"b", side_json(kernel.b)},
                               {"issue_slots", differences_json(kernel.slots)},
                               {"lines", differences_json(kernel.lines)},
                               {"counts", differences_json(kernel.counts)},
                               {"findings_gone", kernel.fixed},
                               {"findings_new", kernel.introduced}});
  }
  return json_text(json);
}

}  // namespace warpsim
