#include "support/random_cases.hpp"

#include <fmt/format.h>

#include <random>
#include <utility>

#include "frontends/emulator/opcodes/table.hpp"
#include "frontends/replay/replay_kernel.hpp"
#include "sim/config/build_machine.hpp"

namespace warpsim {
namespace {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  unsigned operator()(unsigned least, unsigned most) { return least + engine_() % (most - least + 1); }
  bool one_in(unsigned count) { return (*this)(1, count) == 1; }
  std::uint32_t bits() { return engine_(); }
  template <typename T>
  T of(std::initializer_list<T> options) {
    return options.begin()[(*this)(0, options.size() - 1)];
  }

 private:
  std::mt19937 engine_;
};

Instruction random_instruction(Dice& dice, bool with_control_bits) {
  Instruction instruction =
      describe_opcode(
          dice.one_in(2)
              ? dice.of({"FFMA", "FFMA", "IADD3", "IMAD"})
              : dice.of({"MUFU",        "HFMA2",       "DFMA",     "HMMA.884",  "UMOV",   "S2R",       "LDC",
                         "BRA",         "BAR",         "BAR",      "LDG",       "LDG.CG", "LDG.128",   "STG",
                         "ATOMG",       "RED",         "LDS",      "STS",       "ATOMS",  "LDL",       "STL",
                         "MEMBAR",      "MEMBAR.CTA",  "LDGSTS",   "LDGDEPBAR", "DEPBAR", "LDG.NA",    "LDG.EF",
                         "LDG.LTC256B", "STG.U8",      "CCTL.PF1", "CCTL.PF2",  "SHFL",   "NANOSLEEP", "RED.F32",
                         "RED.F64",     "F2F.F64.F32", "SHF",      "IMAD.WIDE"}))
          .instruction;
  constexpr unsigned last_register = 11;
  for (unsigned position = dice(0, 3); position-- > 0;) {
    instruction.reads.push_back(dice(0, last_register));
    instruction.operands[position] = {static_cast<std::uint8_t>(instruction.reads.back()),
                                      static_cast<std::uint8_t>(dice.one_in(6) ? 2 : 1), dice.one_in(2)};
  }
  for (unsigned count = dice(0, 2); count > 0; --count) instruction.writes.push_back(dice(0, last_register));
  instruction.open_groups = dice(0, 2);
  if (dice.one_in(4)) instruction.constant = dice(0, 1) * constant_bank_bytes + dice(0, 3000);
  instruction.indexes_constants = instruction.op_class == OpClass::constant && dice.one_in(2);
  if (with_control_bits) {
    const auto counter = [&] { return dice.one_in(3) ? std::optional<std::uint8_t>(dice(0, 5)) : std::nullopt; };
    instruction.control = {static_cast<std::uint8_t>(dice(0, 6)), dice.one_in(4), counter(), counter(),
                           static_cast<std::uint8_t>(dice(0, 63) & dice.bits())};
  }
  return instruction;
}

class RandomBlocks final : public BlockSource {
 public:
  RandomBlocks(unsigned seed, std::string name, bool with_eviction_hints) : dice_(seed) {
    info_ = {std::move(name), {dice_(1, 10)}, {dice_(1, 200)}, dice_(8, 60), dice_(0, 3) * 4096, dice_.one_in(2)};
    info_.has_machine_code = dice_.one_in(2);
    const bool with_control_bits = dice_.one_in(2);
    for (unsigned count = dice_(1, 24); code_.size() < count;) {
      code_.push_back(random_instruction(dice_, with_control_bits));
      if (!with_eviction_hints && code_.back().l1_policy == L1Policy::evict_first)
        code_.back().l1_policy = L1Policy::keep;
      code_.back().address = (code_.size() - 1) * 80;
    }
  }

  const KernelInfo& info() const override { return info_; }

  std::unique_ptr<RecordedBlock> next_block(std::vector<Instruction>& new_instructions) override {
    if (!std::exchange(code_given_, true)) new_instructions.insert(new_instructions.end(), code_.begin(), code_.end());
    auto block = std::make_unique<RecordedBlock>(info_.needs().warps());
    for (unsigned warp = 0; warp < info_.needs().warps(); ++warp) {
      block->begin_warp(warp);
      LaneMask alive = first_lanes(info_.block.x - warp * warp_size);
      for (unsigned step = 0, steps = dice_(0, 30); step < steps; ++step) {
        const auto some_of = [&](LaneMask lanes) {
          return dice_.one_in(5) ? lanes & dice_.bits() & dice_.bits() : lanes;
        };
        if (dice_.one_in(8)) alive = some_of(alive);
        const LaneMask on_path = some_of(alive);
        add_step(*block, dice_.one_in(4) ? dice_(0, code_.size() - 1) : step % code_.size(), some_of(on_path), on_path,
                 alive);
      }
      block->end_warp();
    }
    return block;
  }

 private:
  void add_step(RecordedBlock& block, InstructionIndex index, LaneMask active, LaneMask on_path, LaneMask alive) {
    const Instruction& instruction = code_[index];
    block.add_step(index, active, on_path, alive);
    if (is_memory(instruction.op_class) && active != 0) {
      const Space space = instruction.op_class == OpClass::shared_memory ? Space::shared
                          : instruction.text.ends_with('L')              ? Space::local
                                                                         : Space::global;
      MemoryAccess access;
      coalesce({space, instruction.access_bytes,
                instruction.action == Action::atomic || instruction.action == Action::reduction,
                instruction.action == Action::store},
               active, dice_(0, 300) * 48, dice_.of({0, 1, 1, 1, 2, 9}) * instruction.access_bytes, access);
      block.add_access(access);
    } else if (instruction.indexes_constants && active != 0) {
      const ConstantAddress addresses[] = {dice_(0, 100), dice_(101, 200), dice_(201, 5000)};
      MemoryAccess access;
      coalesce_constants(std::span(addresses).first(dice_(1, 3)), access);
      block.add_access(access);
    } else if (instruction.action == Action::sleep) {
      block.add_sleep(dice_(0, 40));
    } else if (instruction.action == Action::barrier) {
      // Only barrier 0 is waited at, and by every warp, so that none can deadlock.
      const BarrierArrival arrival = dice_.one_in(4) ? BarrierArrival{1, dice_(0, 3), false} : BarrierArrival{};
      block.add_barrier(dice_.one_in(8) ? std::nullopt : std::optional(arrival));
    }
  }

  Dice dice_;
  KernelInfo info_;
  std::vector<Instruction> code_;
  bool code_given_ = false;
};

class RandomWorkload final : public Workload {
 public:
  RandomWorkload(unsigned seed, bool with_eviction_hints) : seed_(seed), with_eviction_hints_(with_eviction_hints) {}

  std::string name() const override { return "random"; }

  void run(Device& device) const override {
    Dice dice(seed_);
    device.pass_through_l2(0, dice(0, 8000));
    device.map_host_memory(4096, dice(0, 1) * 600);
    std::vector<LaunchId> earlier;
    for (unsigned count = dice(1, 3); earlier.size() < count;) {
      if (dice.one_in(3)) device.synchronize();
      auto kernel = replay(
          std::make_unique<RandomBlocks>(dice.bits(), fmt::format("kernel {}", earlier.size()), with_eviction_hints_));
      const LaunchId launch =
          device.launch(std::move(kernel), {std::span(earlier).first(dice(0, earlier.size())), dice(0, 50)});
      earlier.push_back(launch);
    }
    device.synchronize();
  }

 private:
  unsigned seed_;
  bool with_eviction_hints_;
};

}  // namespace

unsigned random_case_count() {
  const char* more = std::getenv("WARPSIM_RANDOM_CASES");
  return more ? std::stoi(more) : 60;
}

Machine random_machine(unsigned seed) {
  Dice dice(~seed);
  std::vector<std::string> settings;
  const auto set = [&](std::string_view key, auto value) { settings.push_back(fmt::format("{}={}", key, value)); };
  const auto maybe = [&](std::string_view key, auto value) {
    if (dice.one_in(2)) set(key, value);
  };
  set("gpu.sms", dice(1, 3));
  set("gpu.clock_mhz", dice(900, 2000));
  set("gpu.kernel_launch_us", dice(1, 20) / 1000.0);
  set("gpu.block_launch_cycles", dice(1, 60));
  set("gpu.blocks_per_cycle", dice.of({0.1, 0.7, 1.0, 3.0}));
  set("sm.scheduler", dice.of({"lrr", "gto", "gty", "two-level"}));
  set("sm.scheduler_group", dice(1, 4));
  set("sm.max_warps", dice(7, 24));
  set("interconnect.latency", dice(1, 10));
  set("l2.latency", dice(1, 30));
  set("l2.size_kib", dice(8, 24));
  set("l2.slices", 2 * dice(1, 2));
  set("l2.partitions", dice(1, 2));
  set("l2.far_latency", dice(0, 40));
  set("dram.write_batch", dice(1, 8));
  set("gpu.warp_launch_cycles", dice(0, 20) / 4.0);
  set("dram.latency_ns", dice(0, 60));
  set("dram.banks", dice(1, 16));
  set("dram.row_open_bytes", dice(0, 300));
  set("dram.channels", dice(1, 3));
  set("dram.bandwidth_gbs", dice(60, 400));
  set("gpu.host_latency_ns", dice(0, 50));
  set("fetch.l15_latency", dice(0, 20));
  set("fetch.l15_kib", dice(1, 4));
  set("fetch.instruction_kib", dice(1, 2));
  set("fetch.preload_kib", dice(0, 1));
  set("fetch.prefetch_lines", dice(0, 3));
  set("fetch.preloads_parameters", dice.one_in(2));
  set("l1.store_merge_cycles", dice(0, 40));
  set("l2.dirty_ways", dice(0, 16));
  set("l2.fills_partial_sectors", dice.one_in(2));
  set("dram.queue_depth", dice(1, 8));
  set("dram.row_bytes", 512 * dice(1, 4));
  set("dram.check_bytes", 32 * dice(0, 1));
  set("sm.wide_multiply_cycles", dice(0, 3));
  set("l2.miss_cycles", dice(0, 50));
  set("dram.refresh_ns", 30 * dice(0, 2));
  set("ideal_memory", dice.one_in(10));
  maybe("sm.partitions", dice(1, 5));
  maybe("sm.issue_width", dice(1, 3));
  maybe("sm.max_blocks", dice(1, 4));
  maybe("sm.dependences", dice.of({"scoreboard", "control_bits"}));
  maybe("sm.cross_pipe_cycles", dice(0, 3));
  maybe("sm.branch_cycles", dice(1, 8));
  maybe("sm.refetch_cycles", dice(0, 80));
  maybe("sm.barrier_cycles", dice(1, 3));
  maybe("registers.banks", dice(1, 4));
  maybe("registers.read_window", dice(1, 3));
  maybe("registers.reads_per_cycle", dice(1, 3));
  maybe("lsu.queue_depth", dice(1, 3));
  maybe("lsu.lanes", dice(8, 100));
  maybe("lsu.bytes_per_cycle", dice(50, 400));
  maybe("shared.latency", dice(1, 4));
  maybe("l1.latency", dice(1, 4));
  maybe("l1.misses_in_flight", dice(1, 12));
  maybe("l1.stores_in_flight", dice(1, 12));
  maybe("l1.replacement", dice.of({"fifo", "random"}));
  maybe("l2.replacement", dice.of({"fifo", "random"}));
  Machine machine =
      load_machine(dice.of({"gtx480", "gtx460", "gtx680", "gtx1080", "v100", "rtx2080", "rtx3080"}), settings);
  for (Pipe& pipe : machine.pipes) {
    if (dice.one_in(4)) pipe.lanes = dice(5, 70);
    if (dice.one_in(4)) pipe.latency = dice(1, 70);
    if (dice.one_in(4) && !is_memory(pipe.classes.front())) pipe.queue_depth = dice(1, 3);
    if (dice.one_in(8)) pipe.gap = dice(1, 9) / 2.0;
  }
  return machine;
}

std::unique_ptr<Workload> random_workload(unsigned seed, bool with_eviction_hints) {
  return std::make_unique<RandomWorkload>(seed, with_eviction_hints);
}

}  // namespace warpsim
