#include "tools/report/listing_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/report/text.hpp"
#include "tools/run/metrics.hpp"

namespace warpsim {
namespace {

constexpr std::size_t most_shown = 6;

struct Row {
  std::string label;
  Counters counters;
  std::uint64_t caused_wait = 0;

  std::uint64_t cost() const { return std::max(counters.warp_cycles.sum(), caused_wait); }
};

Row row_of(std::uint64_t address, const ListingLine& line) {
  return {fmt::format("{:04x} {}", address, line.text), line.counters, line.caused_wait};
}

std::string each_request(const TrafficCounts& traffic, Traffic amount, Traffic requests) {
  return traffic[requests] == 0 ? "" : fmt::format("{:.1f}", 1.0 * traffic[amount] / traffic[requests]);
}

// A whole listing may be wider than the page.
std::string table_of(const std::vector<Row>& rows, const RunResult& run, bool is_whole) {
  const std::uint64_t all = run.activity.total.warp_cycles.sum();
  Table table("lrrrrrlrr");
  const auto add = [&](std::vector<std::string> cells) {
    if (!is_whole) cells.resize(cells.size() - 2);
    table.add(std::move(cells));
  };
  add({"", "issued", "lanes", "time", "cause", "wait", "mostly", "sectors", "passes"});
  for (const auto& [label, counters, caused_wait] : rows) {
    const auto issued = static_cast<double>(counters.warp_instructions);
    auto waits = counters.warp_cycles;
    waits[Stall::selected] = 0;
    const Term& reason = stall_terms.values[std::ranges::max_element(waits) - waits.begin()];
    add({clipped(label, is_whole ? page_width : 26), grouped(counters.warp_instructions),
         fmt::format("{:.1f}", counters.thread_instructions / issued), percent(rate(counters.warp_cycles.sum(), all)),
         caused_wait == 0 ? "" : percent(rate(caused_wait, all)), fmt::format("{:.1f}", waits.sum() / issued),
         waits.sum() > 0 ? std::string(reason.name) : "",
         each_request(counters.traffic, Traffic::global_sectors, Traffic::global_requests),
         each_request(counters.traffic, Traffic::shared_passes, Traffic::shared_requests)});
  }
  return table.text(1, 1);
}

std::string costliest(std::vector<Row> rows, const RunResult& run, std::string_view title) {
  if (rows.empty()) return "";
  std::ranges::stable_sort(rows, std::greater(), &Row::cost);
  rows.resize(std::min(rows.size(), most_shown));
  return fmt::format("\n{}\n{}", title, table_of(rows, run, false));
}

std::string costliest_source_lines(const RunResult& run) {
  std::map<std::string, Row> by_source;
  for (const auto& [kernel, listing] : run.listings) {
    for (const auto& [address, line] : listing) {
      if (line.source.empty()) continue;
      Row& row = by_source.try_emplace(line.source, Row{line.source, {}}).first->second;
      row.counters += line.counters;
      row.caused_wait += line.caused_wait;
    }
  }
  std::vector<Row> rows;
  rows.reserve(by_source.size());
  for (const auto& [source, row] : by_source) rows.push_back(row);
  return costliest(std::move(rows), run, "Source lines at which, or because of which, warps spend most time");
}

}  // namespace

std::string listing_text(const RunResult& run) {
  std::string text = costliest_source_lines(run);
  for (const auto& [kernel, listing] : run.listings) {
    std::vector<Row> rows;
    for (const auto& [address, line] : listing) {
      rows.push_back(row_of(address, line));
      if (!line.source.empty()) rows.back().label += "  // " + line.source;
    }
    text += fmt::format("\n{}\n{}", clipped(kernel, page_width), table_of(rows, run, true));
  }
  return text;
}

std::string costliest_instructions_text(const RunResult& run) {
  std::vector<Row> rows;
  for (const auto& [kernel, listing] : run.listings) {
    for (const auto& [address, line] : listing) {
      rows.push_back(row_of(address, line));
      if (run.listings.size() > 1) rows.back().label.insert(0, clipped(kernel, 8) + ' ');
    }
  }
  return costliest(std::move(rows), run,
                   "Instructions at which, or because of which, warps spend most time (--listing)") +
         costliest_source_lines(run);
}

}  // namespace warpsim
