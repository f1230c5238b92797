#include "sim/gpu/blame.hpp"

#include <map>
#include <optional>

namespace warpsim {

std::vector<std::uint64_t> waits_caused(std::span<const Operation> operations, std::span<const Counters> counters) {
  std::vector<std::uint64_t> caused(operations.size());
  std::map<ScoreboardEntry, std::size_t> holders;
  std::optional<std::size_t> barrier;

  const auto blame = [&](std::size_t victim, Stall wait, Latency latency) {
    const std::uint64_t cycles = counters[victim].warp_cycles[wait];
    if (cycles == 0) return;
    std::vector<std::size_t> causes;
    const auto consider = [&](ScoreboardEntry entry) {
      const auto holder = holders.find(entry);
      if (holder != holders.end() && operations[holder->second].latency == latency) causes.push_back(holder->second);
    };
    const Operation& operation = operations[victim];
    std::ranges::for_each(operation.waits, consider);
    consider(operation.overwrite);
    if (operation.more) {
      std::ranges::for_each(operation.more->waits, consider);
      std::ranges::for_each(operation.more->overwrites, consider);
    }
    for (std::size_t each = 0; each < causes.size(); ++each) caused[causes[each]] += (cycles + each) / causes.size();
  };

  for (const bool is_second_lap : {false, true}) {
    for (std::size_t index = 0; index < operations.size(); ++index) {
      if (counters[index].warp_instructions == 0) continue;
      if (is_second_lap) {
        blame(index, Stall::long_scoreboard, Latency::long_scoreboard);
        blame(index, Stall::short_scoreboard, Latency::short_scoreboard);
        if (barrier) caused[*barrier] += counters[index].warp_cycles[Stall::barrier];
      }
      const Operation& operation = operations[index];
      operation.for_each_result([&](ScoreboardEntry entry) { holders[entry] = index; });
      holders[operation.read_counter] = index;
      if (operation.action == Action::barrier) barrier = index;
    }
  }
  return caused;
}

}  // namespace warpsim
