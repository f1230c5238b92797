#include "sim/sm/partition.hpp"

#include "base/error.hpp"
#include "base/hot.hpp"

namespace warpsim {
namespace {

void count_lanes(const Warp& warp, const Step& step, Counters& counters) {
  counters.warp_instructions += 1;

  if (step.active == all_lanes) return;
  // With no lane active, even a trace shows predication: a warp never takes a path that has no threads.
  const bool cause_known = step.active == 0 || warp.code->info().tells_predication;
  auto& idle = counters.idle_lanes;
  idle[IdleLane::partial_warp] += std::popcount(~warp.threads);
  idle[IdleLane::exited] += std::popcount(warp.threads & ~step.alive);
  idle[cause_known ? IdleLane::divergence : IdleLane::masked] += std::popcount(step.alive & ~step.on_path);
  idle[cause_known ? IdleLane::predication : IdleLane::masked] += std::popcount(step.on_path & ~step.active);
}

}  // namespace

Partition::Partition(const Shared& shared, unsigned index)
    : machine_(shared.machine),
      lsu_(shared.lsu),
      fetch_(shared.fetch),
      memory_queue_(lsu_.queue(index)),
      scheduler_(*shared.schedulers.of_partition[index]),
      recorder_(shared.recorder),
      tells_issues_(shared.schedulers.hear_issues),
      warps_(divide_up(machine_.sm.max_warps, machine_.sm.partitions)),
      index_(index),
      issue_width_(machine_.sm.issue_width),
      banks_(machine_.registers),
      pipes_(machine_, index, shared.ports) {}

void Partition::start_warp(ResidentBlock& block, unsigned index, LaneMask threads, Tally& tally, Cycle now) {
  const InstructionIndex first = block.launch().program->first_instruction(index);
  if (first == warp_finished) return;
  charge_idle_slots(now);
  const unsigned slot = std::countr_one(resident_);
  resident_ |= bit(slot);
  Warp& warp = warps_[slot];
  warp.scoreboard.clear();
  warp = {.program = block.launch().program.get(),
          .at = first,
          .slot = static_cast<std::uint8_t>(slot),
          .index = static_cast<std::uint8_t>(index),
          .scoreboard = std::move(warp.scoreboard),
          .code = block.launch().code,
          .block = &block,
          .partition = this,
          .threads = threads};
  warp.bind(tally);
  block.add(warp);
  scheduler_.on_start(slot);
  if (recorder_) recorder_->on_start(warp, index_);
  fetch_.fetch_next(warp, now);
  enter_state(warp, warp.wait_at(now), now);
  next_event_ = now;
}

WARPSIM_HOT void Partition::step(Cycle now) {
  charge_idle_slots(now);
  if (recorder_) [[unlikely]]
    show_warps(now, 0);
  for (const unsigned slot : SetBits(alarms_.take(now))) wake(warps_[slot], now);
  const bool held = now < held_until_;
  const WarpSet eligible = held ? 0 : offer_slot(now);
  if (recorder_) [[unlikely]]
    show_warps(now + 1, held ? ready_warps() : eligible);
  if (held) {
    hold_issue_stage(now);
  } else if (eligible != 0) {
    use_slot(eligible, now);
  }
  plan_next_event(now);
}

Cycle Partition::accepts_at(OpClass op_class) const {
  if (is_memory(op_class)) return memory_queue_.full() ? never : 0;
  return pipes_.free_at(op_class);
}

// The warps whose operands and pipe are ready.
WarpSet Partition::offer_slot(Cycle now) {
  WarpSet eligible = 0;
  for (const unsigned index : SetBits(ready_classes_)) {
    const auto op_class = static_cast<OpClass>(index);
    const bool accepted = accepts_at(op_class) <= now;
    eligible |= accepted ? ready_[op_class] : 0;
    offers_[op_class] += accepted;
  }
  return eligible;
}

void Partition::use_slot(WarpSet eligible, Cycle now) {
  const unsigned slot = scheduler_.pick({eligible, eligible & ready_[OpClass::global_memory], now});
  if (slot >= warp_slots || (eligible & bit(slot)) == 0) [[unlikely]]
    return waste_slot(eligible, slot, now);
  issue_from(warps_[slot], now);
}

[[gnu::noinline]] void Partition::waste_slot(WarpSet eligible, unsigned picked, Cycle now) {
  constexpr std::uint64_t most_declines = 100'000'000;
  if (picked != WarpScheduler::nobody)
    throw InputError("sm.scheduler: {} picked slot {}, which is not eligible", machine_.policies.at("sm.scheduler"),
                     picked);
  const bool has_issued_since = declines_after_ != held_until_;
  if (has_issued_since) declines_ = 0;
  declines_after_ = held_until_;
  if (++declines_ > most_declines)
    throw ProgramFault("deadlock: {} has picked no warp {} times in a row", machine_.policies.at("sm.scheduler"),
                       most_declines);
  warps_[std::countr_zero(eligible)].counters->idle_slots[Stall::not_selected] += issue_width_;
  charged_until_ = now + 1;
}

void Partition::issue_from(Warp& warp, Cycle now) {
  leave_ready_state(warp, now);
  for (unsigned slots = issue_width_;;) {
    issue(warp, now);
    if (--slots == 0) break;
    // Dual issue takes the same warp's next instruction, if that could go in this very cycle.
    Wait wait = warp.wait_at(now);
    if (wait.until <= now && held_until_ > now + 1) wait = {Stall::dispatch_stall, held_until_};
    if (wait.until <= now) wait = {warp.next->throttle, accepts_at(warp.next->op_class)};
    if (wait.until > now) {
      warp.counters->idle_slots[wait.reason] += slots;
      break;
    }
  }
  charged_until_ = now + 1;
  enter_state(warp, warp.wait_at(now + 1), now + 1);
}

void Partition::issue(Warp& warp, Cycle now) {
  const Operation& operation = *warp.next;
  StepDetail& detail = memory_queue_.spare().detail;
  const Step step = warp.program->issue(warp.index, now, detail);
  count_lanes(warp, step, *warp.counters);

  const Cycle overrun = banks_.read(warp.slot, operation, now);
  held_until_ = now + 1 + overrun + operation.issue_hold;
  warp.issue_gap_end = now + operation.issue_gap + operation.issue_hold;
  warp.last_result = std::max(warp.last_result, now + 1);

  const bool arrives = operation.action == Action::barrier && detail.barrier && step.next != warp_finished;
  const auto dispatch = [&](std::uint32_t work) {
    const Pipes::Dispatch taken = pipes_.dispatch(operation.op_class, work, now, warp.pipe_busy);
    if (recorder_) [[unlikely]]
      recorder_->on_issue(warp, step, detail.access, taken, now);
    return taken;
  };
  if (!is_memory(operation.op_class)) {
    const bool loads_constants = operation.op_class == OpClass::constant && step.active != 0;
    // Lanes that name different constants are served in turn.
    const unsigned turns =
        loads_constants && warp.instruction().indexes_constants ? std::max<unsigned>(1, detail.access.passes) : 1;
    Cycle result = dispatch(turns * operation.work).result + overrun;
    if (loads_constants) result += fetch_.load_constants(warp, detail.access, now) - now;
    operation.for_each_result([&](ScoreboardEntry entry) { warp.scoreboard[entry].write(operation, result); });
    if (operation.read_counter != never_read) warp.scoreboard[operation.read_counter].write(operation, held_until_);
    warp.last_result = std::max(warp.last_result, result);
  } else if (arrives || (step.active != 0 && lsu_.takes_access(operation, detail.access))) {
    const Cycle leaves_queue = cycle_of(dispatch(operation.work).busy_from) + 1;
    lsu_.enqueue(memory_queue_, warp, leaves_queue);
  } else if (recorder_) {
    recorder_->on_issue(warp, step, detail.access, std::nullopt, now);
  }
  if (arrives) scheduler_.on_barrier(warp.slot);
  if (operation.action != Action::compute) act(warp, operation, step, detail, now);
  if (tells_issues_) [[unlikely]] {
    const Instruction& instruction = warp.instruction();
    scheduler_.on_issue({warp.slot, step.active, instruction.address, op_class_names[instruction.op_class], now});
  }
  warp.go_to(step.next);
  if (!warp.finished) return fetch_.fetch_next(warp, now);
  scheduler_.on_finish(warp.slot);
  warp.block->on_finish(now);
}

void Partition::act(Warp& warp, const Operation& operation, const Step& step, StepDetail& detail, Cycle now) {
  if (operation.action == Action::branch) {
    warp.hold = {Stall::branch_resolving, now + machine_.sm.branch_cycles};
    if (step.active != 0) warp.fetched_at = warp.hold.until + machine_.sm.refetch_cycles;
  } else if (operation.action == Action::async_commit) {
    ++warp.async_group;
  } else if (operation.action == Action::sleep) {
    const Tick duration = SmClock(machine_.gpu.clock_mhz).nanoseconds(std::exchange(detail.sleep_ns, 0));
    warp.hold = {Stall::sleeping, now + cycle_after(duration)};
  }
}

void Partition::wake(Warp& warp, Cycle now) {
  warp.counters->warp_cycles[warp.state] += now - warp.state_since;
  in_state_[warp.state] &= ~bit(warp.slot);
  // That is the last kind of wait, so nothing else can be left.
  if (warp.state == Stall::wait) return become_ready(warp, now);
  const Wait wait = warp.wait_at(now);
  if (warp.finished && wait.until <= now) {
    resident_ &= ~bit(warp.slot);
    warp.block->on_leave(warp, now);
  } else {
    enter_state(warp, wait, now);
  }
}

void Partition::enter_state(Warp& warp, const Wait& wait, Cycle now) {
  if (wait.until <= now && !warp.finished) return become_ready(warp, now);
  warp.state = wait.reason;
  warp.state_since = now;
  in_state_[wait.reason] |= bit(warp.slot);
  set_alarm(warp, std::max(wait.until, now));
}

void Partition::become_ready(Warp& warp, Cycle now) {
  const OpClass op_class = warp.next->op_class;
  warp.state = warp.next->throttle;
  warp.state_since = now;
  warp.offers_before = offers_[op_class];
  warp.holds_before = holds_;
  in_state_[warp.state] |= bit(warp.slot);
  ready_[op_class] |= bit(warp.slot);
  ready_classes_ |= only(op_class);
}

void Partition::leave_ready_state(Warp& warp, Cycle now) {
  const OpClass op_class = warp.next->op_class;
  const std::uint64_t passed_over = offers_[op_class] - warp.offers_before - 1;
  const std::uint64_t held = holds_ - warp.holds_before;
  auto& cycles = warp.counters->warp_cycles;
  cycles[Stall::selected] += 1;
  cycles[Stall::not_selected] += passed_over;
  cycles[Stall::dispatch_stall] += held;
  cycles[warp.state] += now - warp.state_since - passed_over - held;

  in_state_[warp.state] &= ~bit(warp.slot);
  ready_[op_class] &= ~bit(warp.slot);
  const bool was_the_last = ready_[op_class] == 0;
  ready_classes_ &= ~(was_the_last * only(op_class));
}

void Partition::set_alarm(Warp& warp, Cycle time) {
  warp.parked = time == never;
  if (warp.parked) return;
  alarms_.set(warp.slot, time);
  next_event_ = std::min(next_event_, time);
}

// No warp has changed state since charged_until_, so all those slots have one reason.
void Partition::charge_idle_slots(Cycle now) {
  const Cycle idle = now - std::exchange(charged_until_, now);
  if (idle == 0 || resident_ == 0) return;
  auto reason = Stall::math_pipe_throttle;
  while (in_state_[reason] == 0) reason = static_cast<Stall>(static_cast<unsigned>(reason) + 1);
  warps_[std::countr_zero(in_state_[reason])].counters->idle_slots[reason] += idle * issue_width_;
}

// Tells the recorder of the cycles since it was last told. Nothing but the issue stage keeps the `offered` waiting.
[[gnu::noinline]] void Partition::show_warps(Cycle until, WarpSet offered) {
  const Cycle from = std::exchange(shown_until_, until);
  if (!recorder_->overlaps(from, until)) return;
  const Stall passed_over = from < held_until_ ? Stall::dispatch_stall : Stall::not_selected;
  for (const unsigned slot : SetBits(resident_)) {
    const Warp& warp = warps_[slot];
    recorder_->on_state(warp, (offered & bit(slot)) != 0 ? passed_over : warp.state, std::max(from, warp.state_since),
                        until);
  }
}

void Partition::hold_issue_stage(Cycle now) {
  const WarpSet ready = ready_warps();
  if (ready == 0) return;
  ++holds_;
  warps_[std::countr_zero(ready)].counters->idle_slots[Stall::dispatch_stall] += issue_width_;
  charged_until_ = now + 1;
}

void Partition::plan_next_event(Cycle now) {
  Cycle can_issue = ready_classes_ != 0 && held_until_ > now + 1 ? 0 : never;
  for (const unsigned op_class : SetBits(ready_classes_)) {
    can_issue = std::min(can_issue, accepts_at(static_cast<OpClass>(op_class)));
  }
  next_event_ = std::min(alarms_.next_time(), std::max(can_issue, now + 1));
}

}  // namespace warpsim
