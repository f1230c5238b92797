// A static instruction as one machine will time it, worked out once.
#pragma once

#include <array>

#include <algorithm>
#include <vector>

#include "isa/instruction.hpp"
#include "sim/config/machine.hpp"
#include "sim/stats/counters.hpp"

namespace warpsim {

// An entry in a warp's scoreboard: a register or, where control bits drive issue, a dependence counter.
using ScoreboardEntry = std::uint16_t;
inline constexpr ScoreboardEntry never_written = 0, never_read = 1, first_free_entry = 2;

inline constexpr unsigned async_groups = 16;

inline constexpr ConstantAddress no_constant = ~ConstantAddress{0};

struct BankRead {
  std::uint8_t reg, bank;
  std::uint8_t place;  // in the reuse cache: by position A, B or C, then by bank
  bool kept;           // stays there
};

// For each class, the cycles that its result takes to reach a reader, because they have no pipe in common.
using Forwarding = EnumArray<OpClass, std::uint8_t>;

// What is beyond an Operation's own lists, as with wide operands.
struct MoreOperands {
  std::vector<ScoreboardEntry> waits, overwrites, results;
  std::vector<BankRead> bank_reads;
};

// Its lists of entries have fixed lengths and harmless padding, so that the host runs through them with no branch to
// mispredict.
struct alignas(64) Operation {
  OpClass op_class;
  Action action;
  std::uint8_t issue_gap = 0;                  // cycles before the warp's next instruction; 0 allows dual issue
  Stall throttle = Stall::math_pipe_throttle;  // what it is said to wait for when nothing can take it
  Latency latency = Latency::fixed;
  std::uint8_t open_groups = 0;
  std::uint8_t bank_read_count = 0;
  std::uint8_t issue_hold = 0;             // cycles for which it holds up the issue stage
  std::array<ScoreboardEntry, 3> waits{};  // must be ready
  ScoreboardEntry overwrite =
      never_written;  // must not be waiting for a late result, which would land on top of this one
  ScoreboardEntry result = never_read;
  ScoreboardEntry read_counter = never_read;  // held until the sources have been read
  ScoreboardEntry first_async_entry = 0;      // of a ring of async_groups
  std::array<BankRead, 3> bank_reads{};
  std::uint32_t work = 0;
  std::uint32_t code_line = 0;             // from the start of its kernel; all are 0 where code is not fetched
  ConstantAddress constant = no_constant;  // of an operand
  const MoreOperands* more = nullptr;
  const Forwarding* forwarding = nullptr;

  template <typename Visit>
  void for_each_result(Visit visit) const {
    visit(result);
    if (!more) return;
    for (const ScoreboardEntry entry : more->results) visit(entry);
  }
};

// A pipe behind a queue is reached as the texture unit is, and its results come when they come.
inline bool is_queued(const Machine& machine, OpClass op_class) {
  return !is_memory(op_class) && std::ranges::any_of(machine.pipes, [&](const Pipe& pipe) {
    return pipe.queue_depth > 0 && pipe.takes(op_class);
  });
}

inline Latency latency_of(const Machine& machine, OpClass op_class) {
  const Latency own = op_class_traits[op_class].latency;
  return own == Latency::fixed && is_queued(machine, op_class) ? Latency::short_scoreboard : own;
}

}  // namespace warpsim
