#include "oracle/oracle_sm.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "sim/config/fallbacks.hpp"

namespace warpsim::oracle {
namespace {

constexpr unsigned first_counter = 1000, first_copy_group = 2000, copy_groups = 16;

bool has_queue(const Machine& machine, OpClass op_class) {
  return std::ranges::any_of(machine.pipes,
                             [&](const Pipe& pipe) { return pipe.takes(op_class) && pipe.queue_depth > 0; });
}

Stall wait_for(const Machine& machine, OpClass writer) {
  switch (writer) {
    case OpClass::global_memory:
    case OpClass::rt: return Stall::long_scoreboard;
    case OpClass::shared_memory:
    case OpClass::sfu:
    case OpClass::convert:
    case OpClass::convert64:
    case OpClass::special:
    case OpClass::constant: return Stall::short_scoreboard;
    default: return has_queue(machine, writer) ? Stall::short_scoreboard : Stall::wait;
  }
}

void count_lanes(const Warp& warp, const Step& step) {
  Counters& counters = warp.counters();
  ++counters.warp_instructions;
  const bool can_tell = warp.block->launch->kernel->info().tells_predication || step.active == 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const auto in = [&](LaneMask mask) { return (mask >> lane & 1) != 0; };
    if (in(step.active)) {
      ++counters.thread_instructions;
    } else if (!in(step.alive)) {
      ++counters.idle_lanes[in(warp.threads) ? IdleLane::exited : IdleLane::partial_warp];
    } else {
      ++counters.idle_lanes[!can_tell          ? IdleLane::masked
                            : in(step.on_path) ? IdleLane::predication
                                               : IdleLane::divergence];
    }
  }
}

}  // namespace

std::vector<Launch*> Sm::cycle(Cycle now) {
  for (ThreadBlock& block : blocks_) {
    if (block.arrival == now) start(block, now);
  }
  lsu.cycle(now);
  const std::size_t count = partitions_.size(), first = (now * now * 0x9E3779B97F4A7C15 >> 32) * count >> 32;
  const bool backwards = std::popcount(now) % 2 == 1;
  for (std::size_t turn = 0; turn < count; ++turn)
    run_partition(partitions_[(first + (backwards ? count - turn : turn)) % count], now);
  std::vector<Launch*> ended;
  blocks_.remove_if([&](const ThreadBlock& block) {
    if (block.arrival > now || !warps_of(block).empty()) return false;
    std::erase_if(barriers_, [&](const auto& entry) { return entry.first.first == &block; });
    ended.push_back(block.launch);
    return true;
  });
  return ended;
}

void Sm::start(ThreadBlock& block, Cycle now) {
  if (std::exchange(newest_launch_, block.launch) != block.launch) {
    lsu.l1.reset(block.launch->occupancy.carveout_kib);
    fetcher_.on_launch(block.launch->code);
  }
  const unsigned threads = block.launch->kernel->info().block.count();
  for (unsigned index = 0; index * warp_size < threads; ++index) {
    const InstructionIndex first = block.program->first_instruction(index);
    if (first == warp_finished) continue;
    unsigned emptiest = 0, slot = 0;
    for (unsigned each = 0; each < partitions_.size(); ++each) {
      if (partitions_[each].warps.size() < partitions_[emptiest].warps.size()) emptiest = each;
    }
    while (partitions_[emptiest].warps.contains(slot)) ++slot;
    partitions_[emptiest].warps[slot] = {
        &block, index, emptiest, slot, ++partitions_[emptiest].births, first_lanes(threads - index * warp_size), first};
    fetch(partitions_[emptiest].warps[slot], now);
  }
}

void Sm::run_partition(Partition& partition, Cycle now) {
  std::erase_if(partition.warps,
                [&](const auto& entry) { return entry.second.finished && !dependence(entry.second, now); });
  if (partition.warps.empty()) return;
  slots_with_a_warp += machine_.sm.issue_width;

  std::map<unsigned, Stall> states;
  std::vector<unsigned> eligible;
  for (const auto& [slot, warp] : partition.warps) {
    states[slot] = obstacle(warp, now, now < partition.held_until).value_or(Stall::not_selected);
    if (states[slot] == Stall::not_selected) eligible.push_back(slot);
  }
  if (!eligible.empty()) states[pick(partition, eligible)] = Stall::selected;
  for (const auto& [slot, state] : states) ++partition.warps[slot].counters().warp_cycles[state];

  const auto [slot, state] = *std::ranges::min_element(states, {}, [](const auto& entry) { return entry.second; });
  Warp& nearest = partition.warps[slot];
  std::optional<Stall> stop = state == Stall::selected ? std::nullopt : std::optional(state);
  for (unsigned issued = 0; issued < machine_.sm.issue_width; ++issued) {
    if (stop) {
      ++nearest.counters().idle_slots[*stop];
    } else {
      issue(partition, nearest, now);
      stop = obstacle(nearest, now, partition.held_until > now + 1);
    }
  }
}

const ControlBits* Sm::control_of(const Instruction& instruction) const {
  return instruction.control && machine_.sm.dependences == Dependences::control_bits ? &*instruction.control : nullptr;
}

std::optional<Stall> Sm::dependence(const Warp& warp, Cycle now) const {
  if (*warp.hold_until > now) return warp.hold;
  if (latest(warp.fetched) > now) return Stall::no_instructions;
  if (latest(warp.constants) > now) return Stall::imc_miss;
  if (warp.finished) return latest(warp.results) > now ? std::optional(Stall::drain) : std::nullopt;

  const Instruction& instruction = warp.instruction();
  const OpClass reader = pipe_work(machine_, instruction).op_class;
  std::optional<Stall> slowest = warp.next_issue > now ? std::optional(Stall::wait) : std::nullopt;
  const auto need = [&](unsigned name, bool only_if_late) {
    if (!warp.writes.contains(name)) return;
    const auto& [writer, done] = warp.writes.at(name);
    const bool late = wait_for(machine_, writer) != Stall::wait;
    bool same_pipe = false;
    for (const Pipe& pipe : machine_.pipes) same_pipe |= pipe.takes(writer) && pipe.takes(reader);
    const Cycle ready = latest(done) + (late || same_pipe ? 0 : machine_.sm.cross_pipe_cycles);
    if (ready > now && (late || !only_if_late))
      slowest = std::max(slowest.value_or(Stall::wait), wait_for(machine_, writer));
  };
  if (const ControlBits* control = control_of(instruction)) {
    for (unsigned counter = 0; counter < ControlBits::counters; ++counter) {
      if (control->wait_mask >> counter & 1) need(first_counter + counter, false);
    }
  } else {
    for (const Register reg : instruction.reads) need(reg, false);
    for (const Register reg : instruction.writes) need(reg, true);
  }
  if (instruction.action == Action::async_wait) {
    for (unsigned age = instruction.open_groups + 1; age < copy_groups; ++age) {
      need(first_copy_group + (warp.commits - age) % copy_groups, false);
    }
  }
  return slowest;
}

std::optional<Stall> Sm::obstacle(const Warp& warp, Cycle now, bool held) {
  if (const auto waiting = dependence(warp, now)) return waiting;
  if (held) return Stall::dispatch_stall;
  const OpClass op_class = pipe_work(machine_, warp.instruction()).op_class;
  if (is_memory(op_class)) {
    if (lsu.has_room(warp.partition)) return std::nullopt;
    return op_class == OpClass::shared_memory ? Stall::mio_throttle : Stall::lg_throttle;
  }
  for (const Pipe& pipe : machine_.pipes) {
    if (pipe.takes(op_class) && accepts(pipe, warp.partition, now)) return std::nullopt;
  }
  return has_queue(machine_, op_class) ? Stall::tex_throttle : Stall::math_pipe_throttle;
}

bool Sm::accepts(const Pipe& pipe, unsigned partition, Cycle now) {
  if (pipe.queue_depth == 0) return port_of(pipe, partition) < to_ticks(now + 1);
  std::vector<Cycle>& starts = partitions_[partition].starts[&pipe];
  std::erase_if(starts, [&](Cycle start) { return start <= now; });
  return starts.size() < pipe.queue_depth;
}

void Sm::fetch(Warp& warp, Cycle now) {
  if (!warp.block->launch->kernel->info().has_machine_code) return;
  const Instruction& next = warp.instruction();
  if (const unsigned line = next.address / 128; std::exchange(warp.code_line, line) != line)
    std::ranges::copy(fetcher_.instruction(warp.block->launch->code + line * 128, warp.requester(), now),
                      std::back_inserter(warp.fetched));
  if (!next.constant || next.op_class == OpClass::constant) return;
  if (const unsigned line = *next.constant / 64; std::exchange(warp.constant_line, line) != line)
    std::ranges::copy(fetcher_.constant(false, *next.constant, warp.requester(), now),
                      std::back_inserter(warp.constants));
}

// Gives the cycles that the L1.5 adds to the result. The warp itself waits for L2.
Cycle Sm::load_constants(Warp& warp, const MemoryAccess& access, Cycle now) {
  if (!warp.block->launch->kernel->info().has_machine_code) return 0;
  std::vector<unsigned> addresses;
  if (warp.instruction().constant) addresses.push_back(*warp.instruction().constant);
  for (const LineAccess line : warp.instruction().indexes_constants ? access.lines() : std::span<const LineAccess>()) {
    if ((line.sectors() & 0b0011) != 0) addresses.push_back(line.line() * 128);
    if ((line.sectors() & 0b1100) != 0) addresses.push_back(line.line() * 128 + 64);
  }
  Cycle ready = now;
  for (const unsigned address : addresses) {
    const auto [from_l15, from_l2] = fetcher_.constant(true, address, warp.requester(), now);
    ready = std::max(ready, *from_l15);
    warp.constants.push_back(from_l2);
  }
  return ready - now;
}

unsigned Sm::pick(Partition& partition, const std::vector<unsigned>& eligible) const {
  const std::string& policy = machine_.policies.at("sm.scheduler");
  const auto first_from = [](unsigned slot, const std::vector<unsigned>& slots) {
    const auto found = std::ranges::lower_bound(slots, slot);
    return found == slots.end() ? slots.front() : *found;
  };
  if (policy == "gto" || policy == "gty") {
    const auto birth = [&](unsigned slot) { return partition.warps[slot].birth; };
    const unsigned oldest = std::ranges::min(eligible, {}, birth);
    auto chosen = std::ranges::find(eligible, partition.greedy_birth.value_or(0), birth);
    if (chosen == eligible.end()) {
      chosen = policy == "gto" || partition.births - birth(oldest) >= 16
                   ? std::ranges::min_element(eligible, {}, birth)
                   : std::ranges::max_element(eligible, {}, birth);
    }
    partition.greedy_birth = birth(*chosen);
    return *chosen;
  }
  std::vector<unsigned> candidates = eligible;
  if (policy == "two-level") {
    const unsigned size = machine_.sm.scheduler_group;
    partition.group = first_from(partition.group * size, eligible) / size;
    std::erase_if(candidates, [&](unsigned slot) { return slot / size != partition.group; });
  }
  const unsigned chosen = first_from(partition.turn, candidates);
  partition.turn = chosen + 1;
  return chosen;
}

Cycle Sm::read_banks(Partition& partition, const Warp& warp, Cycle now) const {
  const Machine::Registers& file = machine_.registers;
  const Instruction& instruction = warp.instruction();
  Cycle finished = now + file.read_window;
  std::set<unsigned> read;
  for (unsigned position = 0; position < instruction.operands.size(); ++position) {
    const BankOperand& operand = instruction.operands[position];
    for (unsigned reg = operand.first; reg < operand.first + operand.registers; ++reg) {
      if (!read.insert(reg).second) continue;
      const std::pair place(position, reg % file.banks), content(warp.slot, reg);
      if (!partition.reuse.contains(place) || partition.reuse[place] != content) {
        Tick& free = partition.bank_free[reg % file.banks];
        free = std::max(free, to_ticks(now)) + to_ticks(1) / file.reads_per_cycle;
        finished = std::max(finished, cycle_after(free));
      }
      partition.reuse.erase(place);
      if (file.reuse_cache && operand.reuse && std::ranges::count(instruction.writes, reg) == 0)
        partition.reuse[place] = content;
    }
  }
  return finished - (now + file.read_window);
}

// When it enters its pipe, and when its result is ready.
std::pair<Cycle, Cycle> Sm::occupy_pipe(const Warp& warp, unsigned turns, Cycle now) {
  const auto [op_class, work] = pipe_work(machine_, warp.instruction());
  const Pipe* chosen = nullptr;
  for (const Pipe& pipe : machine_.pipes) {
    if (pipe.takes(op_class) && (!chosen || !accepts(*chosen, warp.partition, now))) chosen = &pipe;
  }
  Tick& free = port_of(*chosen, warp.partition);
  const Tick start = std::max(free, to_ticks(now));
  const Tick duration = SmClock::cycles(turns * work / (chosen->lanes * machine_.sm.alu_clock_ratio));
  free = start + duration + SmClock::cycles(chosen->gap);
  if (chosen->queue_depth > 0) partitions_[warp.partition].starts[chosen].push_back(cycle_of(start));
  warp.block->launch->pipe_busy[chosen - machine_.pipes.data()][general_class(op_class)] += duration;
  return {cycle_of(start), cycle_of(start) + std::max<Cycle>(chosen->latency, cycle_after(duration))};
}

void Sm::issue(Partition& partition, Warp& warp, Cycle now) {
  const Instruction& instruction = warp.instruction();
  const OpClass op_class = pipe_work(machine_, instruction).op_class;
  const ControlBits* control = control_of(instruction);
  StepDetail detail{};
  const Step step = warp.block->program->issue(warp.index, now, detail);
  count_lanes(warp, step);
  const Cycle overrun = read_banks(partition, warp, now);
  const Cycle wide = instruction.op_class == OpClass::imad_wide ? machine_.sm.wide_multiply_cycles : 0;
  partition.held_until = now + 1 + overrun + wide;
  warp.next_issue = now + wide + (control ? std::max<unsigned>(control->stall, 1 + control->yield) : 0);
  std::erase_if(warp.results, [&](const Promise& done) { return *done <= now; });
  warp.results.push_back(promise(now + 1));

  const bool arrives = instruction.action == Action::barrier && detail.barrier && step.next != warp_finished;
  std::function<void(Cycle)> on_served;
  if (arrives) on_served = [this, &warp, arrival = *detail.barrier](Cycle time) { arrive(warp, arrival, time); };
  const bool is_free =
      instruction.action == Action::barrier ||
      (machine_.ideal_memory && (instruction.action != Action::atomic || detail.access.space == Space::shared));
  if (!is_memory(op_class) || arrives || (step.active != 0 && !is_free)) {
    const bool loads_constants = op_class == OpClass::constant && step.active != 0;
    const unsigned turns = loads_constants && instruction.indexes_constants ? detail.access.passes : 1;
    auto [start, result] = occupy_pipe(warp, turns, now);
    if (loads_constants) result += load_constants(warp, detail.access, now);
    const Promise done = promise(is_memory(op_class) ? never : result + overrun);
    const Promise sources_read = promise(is_memory(op_class) ? never : partition.held_until);
    if (is_memory(op_class))
      lsu.add(warp.partition,
              {warp.block->launch, warp.at, warp.slot, detail.access, start + 1, sources_read, done, on_served});
    const auto write = [&](unsigned name, const Promise& when) {
      warp.writes[name].last_writer = op_class;
      warp.writes[name].done.push_back(when);
    };
    if (control && control->write_counter) write(first_counter + *control->write_counter, done);
    if (control && control->read_counter) write(first_counter + *control->read_counter, sources_read);
    for (const Register reg : control ? std::vector<Register>() : instruction.writes) write(reg, done);
    if (instruction.action == Action::async_copy) write(first_copy_group + warp.commits % copy_groups, done);
    if (instruction.action == Action::fence || instruction.action == Action::block_fence) {
      std::tie(warp.hold, warp.hold_until) = std::pair(Stall::membar, done);
    }
    warp.results.push_back(done);
  }

  warp.finished = step.next == warp_finished;
  if (instruction.action == Action::async_commit) ++warp.commits;
  if (instruction.action == Action::branch) {
    std::tie(warp.hold, warp.hold_until) = std::pair(Stall::branch_resolving, promise(now + machine_.sm.branch_cycles));
    if (step.active != 0) warp.fetched = {promise(*warp.hold_until + machine_.sm.refetch_cycles)};
  }
  if (instruction.action == Action::sleep) {
    const Tick duration = SmClock(machine_.gpu.clock_mhz).nanoseconds(detail.sleep_ns);
    std::tie(warp.hold, warp.hold_until) = std::pair(Stall::sleeping, promise(now + cycle_after(duration)));
  }
  if (arrives && detail.barrier->waits)
    std::tie(warp.hold, warp.hold_until) = std::pair(Stall::barrier, promise(never));
  if (!warp.finished) {
    warp.at = step.next;
    fetch(warp, now);
  }
  release_barriers(*warp.block, now);
}

void Sm::arrive(Warp& warp, const BarrierArrival& arrival, Cycle now) {
  Barrier& barrier = barriers_[{warp.block, arrival.id}];
  barrier = {barrier.arrived + 1, arrival.warps};
  if (arrival.waits) warp.barrier = arrival.id;
  release_barriers(*warp.block, now);
}

void Sm::release_barriers(const ThreadBlock& block, Cycle now) {
  const std::vector<Warp*> warps = warps_of(block);
  const auto running = static_cast<unsigned>(std::ranges::count(warps, false, &Warp::finished));
  std::erase_if(barriers_, [&](const auto& entry) {
    const auto& [key, barrier] = entry;
    if (key.first != &block || barrier.arrived < (barrier.expected != 0 ? barrier.expected : running)) return false;
    for (Warp* warp : warps) {
      if (warp->barrier != key.second) continue;
      warp->barrier.reset();
      *warp->hold_until = now + machine_.sm.barrier_cycles;
    }
    return true;
  });
}

std::vector<Warp*> Sm::warps_of(const ThreadBlock& block) {
  std::vector<Warp*> warps;
  for (Partition& partition : partitions_) {
    for (auto& [slot, warp] : partition.warps) {
      if (warp.block == &block) warps.push_back(&warp);
    }
  }
  return warps;
}

}  // namespace warpsim::oracle
