#include "sim/gpu/record.hpp"

#include <fmt/core.h>

#include <set>

#include "base/bits.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "sim/gpu/blame.hpp"

namespace warpsim {
namespace {

void scale(std::uint64_t& count, double factor) {
  count = static_cast<std::uint64_t>(static_cast<double>(count) * factor);
}

void scale(Tick& time, double factor) {
  time = Tick(static_cast<std::uint64_t>(static_cast<double>(time.count()) * factor));
}

template <typename Enum, typename T>
void scale(EnumArray<Enum, T>& counts, double factor) {
  for (T& count : counts.values) scale(count, factor);
}

void scale(Counters& counters, double factor) {
  const auto simulated = static_cast<double>(counters.warp_instructions);
  scale(counters.warp_instructions, factor);
  scale(counters.warp_cycles, factor);
  scale(counters.idle_slots, factor);
  scale(counters.traffic, factor);
  // Lanes follow the rounded count of instructions, so that they still add up.
  scale(counters.idle_lanes, static_cast<double>(counters.warp_instructions) / simulated);
  counters.thread_instructions = counters.warp_instructions * warp_size - counters.idle_lanes.sum();
}

// Of each instruction, for the whole grid.
std::vector<Counters> counters_of(const Launch& launch) {
  std::vector<Counters> all(launch.kernel->instructions().size());
  for (std::size_t index = 0; index < all.size(); ++index) {
    Counters& counters = all[index] = launch.code->tallies().total(index);
    if (launch.sample.writes_fit_l2())
      counters.traffic[Traffic::dram_write_bytes] = counters.traffic[Traffic::dram_write_rows] = 0;
    if (launch.sample.is_partial() && counters.warp_instructions > 0) scale(counters, launch.sample.scale());
  }
  return all;
}

void add_notes(const Machine& machine, const Instruction& instruction, OpClass timed_as, std::set<std::string>& notes) {
  if (instruction.guessed) {
    notes.insert(fmt::format("Unknown opcode {} was timed as {}.", split(instruction.text, ". ").front(),
                             op_class_names[instruction.op_class]));
  }
  if (const OpClass own = general_class(instruction.op_class); timed_as != own && !is_memory(timed_as)) {
    notes.insert(fmt::format("This GPU has no {} pipe; those instructions ran as {} work.", op_class_names[own],
                             op_class_names[timed_as]));
  }
  if (instruction.control && machine.sm.dependences == Dependences::scoreboard) {
    notes.insert("The code's control bits were not used: this GPU timed it with a scoreboard.");
  }
}

}  // namespace

std::vector<std::string> record_launch(const Launch& launch, RunResult& run) {
  const Machine& machine = run.machine;
  const Sample& sample = launch.sample;
  KernelResult& kernel = run.kernels[launch.id];
  Activity& activity = kernel.activity;
  KernelListing& listing = run.listings[kernel.info.name];
  std::set<std::string> notes;
  // Busy time, summed over all schedulers, must fit its counters.
  const Cycle time_limit = std::min(never / 2, (Cycle{1} << 47) / (machine.gpu.sms * machine.sm.partitions));
  if (launch.end + sample.skipped_cycles() > time_limit) {
    throw InputError("{}: ends after this GPU's limit of {} simulated cycles", kernel.info.name, time_limit);
  }

  const std::vector<Counters> counters = counters_of(launch);
  const std::vector<std::uint64_t> caused = waits_caused(launch.code->operations(), counters);
  for (std::size_t index = 0; index < counters.size(); ++index) {
    if (counters[index].warp_instructions == 0) continue;
    const Instruction& instruction = launch.kernel->instructions()[index];
    const OpClass timed_as = general_class(launch.code->operations()[index].op_class);
    activity.total += counters[index];
    activity.by_class[timed_as] += counters[index];
    const ListingLine blank{instruction.text,   instruction.source,      general_class(instruction.op_class), {},
                            instruction.action, instruction.access_bytes};
    ListingLine& line = listing.try_emplace(instruction.address, blank).first->second;
    line.counters += counters[index];
    line.caused_wait += caused[index];
    add_notes(machine, instruction, timed_as, notes);
  }

  activity.pipe_busy = launch.code->tallies().pipe_busy();
  for (TicksByClass& busy : activity.pipe_busy) {
    for (const OpClass op_class : all_of<OpClass>()) {
      if (!is_general(op_class)) busy[general_class(op_class)] += std::exchange(busy[op_class], {});
    }
  }
  if (sample.is_partial()) {
    for (TicksByClass& busy : activity.pipe_busy) scale(busy, sample.scale());
  }

  activity.cycles = launch.end - launch.start + sample.skipped_cycles();
  if (sample.is_partial()) {
    // Scaled counts and extrapolated time are two estimates; the slots must still have room for what they hold.
    const std::uint64_t slots_charged = activity.total.warp_instructions + activity.total.idle_slots.sum();
    const std::uint64_t slots_per_cycle = machine.gpu.sms * machine.sm.partitions * machine.sm.issue_width;
    activity.cycles = std::max(activity.cycles, divide_up(slots_charged, slots_per_cycle));
    notes.insert(
        fmt::format("{} was sampled: {} of its {} blocks ran. Its figures are estimates, and its data is not valid.",
                    kernel.info.name, sample.blocks(), kernel.info.grid.count()));
  }
  kernel.start = launch.start;
  kernel.end = launch.start + activity.cycles;
  kernel.blocks_simulated = sample.blocks();
  run.activity.add_work(activity);
  return {notes.begin(), notes.end()};
}

Cycle busy_cycles(std::span<const KernelResult> kernels) {
  std::vector<std::pair<Cycle, Cycle>> spans;
  for (const KernelResult& kernel : kernels) spans.emplace_back(kernel.start, kernel.end);
  std::ranges::sort(spans);
  Cycle busy = 0, covered_until = 0;
  for (const auto& [start, end] : spans) {
    busy += std::max(end, covered_until) - std::max(start, covered_until);
    covered_until = std::max(covered_until, end);
  }
  return busy;
}

}  // namespace warpsim
