#include "sim/sm/kernel_code.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/bits.hpp"
#include "sim/config/fallbacks.hpp"
#include "sim/memory/l1/fetch_caches.hpp"

namespace warpsim {
namespace {

EnumArray<OpClass, Forwarding> forwarding_to_each(const Machine& machine) {
  EnumArray<OpClass, Forwarding> to_each;
  for (const OpClass from : all_of<OpClass>()) {
    if (latency_of(machine, from) != Latency::fixed) continue;
    for (Forwarding& forwarding : to_each.values) forwarding[from] = machine.sm.cross_pipe_cycles;
    for (const Pipe& pipe : machine.pipes) {
      if (!pipe.takes(from)) continue;
      for (const OpClass to : pipe.classes) to_each[to][from] = 0;
    }
  }
  return to_each;
}

Stall throttle_of(const Machine& machine, OpClass op_class) {
  if (is_memory(op_class)) return op_class == OpClass::global_memory ? Stall::lg_throttle : Stall::mio_throttle;
  return is_queued(machine, op_class) ? Stall::tex_throttle : Stall::math_pipe_throttle;
}

std::vector<BankRead> bank_reads(const Machine::Registers& file, const Instruction& instruction) {
  std::vector<BankRead> reads;
  for (std::size_t position = 0; position < instruction.operands.size(); ++position) {
    const BankOperand& operand = instruction.operands[position];
    for (unsigned reg = operand.first; reg < operand.first + operand.registers; ++reg) {
      if (std::ranges::find(reads, reg, &BankRead::reg) != reads.end()) continue;  // one read serves x * x
      const bool overwritten = std::ranges::find(instruction.writes, reg) != instruction.writes.end();
      const auto bank = static_cast<std::uint8_t>(reg % file.banks);
      reads.push_back({static_cast<std::uint8_t>(reg), bank,
                       static_cast<std::uint8_t>(position * max_register_banks + bank),
                       file.reuse_cache && operand.reuse && !overwritten});
    }
  }
  return reads;
}

// Moves the front of the list into the fixed places, and says whether any of it is left.
template <typename T>
bool fill(std::span<T> places, std::vector<T>& list) {
  const auto end = list.begin() + std::min(places.size(), list.size());
  std::copy(list.begin(), end, places.begin());
  list.erase(list.begin(), end);
  return !list.empty();
}

}  // namespace

KernelCode::KernelCode(const Machine& machine, const Kernel& kernel, std::uint32_t launch, Address address,
                       unsigned workers)
    : machine_(machine),
      kernel_(kernel),
      info_(kernel.info()),
      launch_(launch),
      address_(address),
      tallies_(workers, machine.pipes.size()),
      forwarding_to_(forwarding_to_each(machine)) {}

void KernelCode::update() {
  const std::vector<Instruction>& instructions = kernel_.instructions();
  while (operations_.size() < instructions.size()) operations_.push_back(decode(instructions[operations_.size()]));
  tallies_.set_instruction_count(operations_.size());
}

Operation KernelCode::decode(const Instruction& instruction) {
  const PipeWork pipe = pipe_work(machine_, instruction);
  Operation operation{.op_class = pipe.op_class,
                      .action = instruction.action,
                      .throttle = throttle_of(machine_, pipe.op_class),
                      .latency = latency_of(machine_, pipe.op_class),
                      .open_groups = instruction.open_groups,
                      .work = pipe.work,
                      .forwarding = &forwarding_to_[pipe.op_class]};
  if (instruction.op_class == OpClass::imad_wide) operation.issue_hold = machine_.sm.wide_multiply_cycles;
  if (info_.has_machine_code) {
    operation.code_line = instruction.address / FetchCaches::instruction_line_bytes;
    if (instruction.op_class != OpClass::constant) operation.constant = instruction.constant.value_or(no_constant);
  }
  MoreOperands operands{.bank_reads = bank_reads(machine_.registers, instruction)};
  if (instruction.control && machine_.sm.dependences == Dependences::control_bits) {
    const ControlBits& bits = *instruction.control;
    operation.issue_gap = std::max<std::uint8_t>(bits.stall, bits.yield ? 2 : 1);
    for (const unsigned counter : SetBits(bits.wait_mask))
      operands.waits.push_back(entry_of(first_counter_name + counter));
    if (bits.write_counter) operands.results.push_back(entry_of(first_counter_name + *bits.write_counter));
    if (bits.read_counter) operation.read_counter = entry_of(first_counter_name + *bits.read_counter);
  } else {
    use_registers(instruction, operands);
  }
  if (operation.action == Action::async_copy || operation.action == Action::async_wait) {
    operation.first_async_entry = entry_of(async_ring_name, async_groups);
  }
  operation.bank_read_count = std::min(operation.bank_reads.size(), operands.bank_reads.size());
  bool has_more = operation.action == Action::async_wait;
  has_more |= fill<ScoreboardEntry>(operation.waits, operands.waits);
  has_more |= fill<ScoreboardEntry>({&operation.overwrite, 1}, operands.overwrites);
  has_more |= fill<ScoreboardEntry>({&operation.result, 1}, operands.results);
  has_more |= fill<BankRead>(operation.bank_reads, operands.bank_reads);
  if (has_more) operation.more = &more_operands_.emplace_back(std::move(operands));
  return operation;
}

void KernelCode::use_registers(const Instruction& instruction, MoreOperands& operands) {
  const auto add = [](std::vector<ScoreboardEntry>& entries, ScoreboardEntry entry) {
    if (std::ranges::find(entries, entry) == entries.end()) entries.push_back(entry);
  };
  for (const Register reg : instruction.reads) add(operands.waits, entry_of(reg));
  for (const Register reg : instruction.writes) {
    add(operands.results, entry_of(reg));
    if (std::ranges::find(instruction.reads, reg) == instruction.reads.end()) add(operands.overwrites, entry_of(reg));
  }
}

ScoreboardEntry KernelCode::entry_of(unsigned name, unsigned count) {
  std::optional<ScoreboardEntry>& entry = entries_.at(name);
  if (!entry) entry = std::exchange(entries_used_, entries_used_ + count);
  return *entry;
}

}  // namespace warpsim
