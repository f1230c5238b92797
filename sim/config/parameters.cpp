#include "sim/config/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "sim/config/policy_kinds.hpp"

namespace warpsim {
namespace {

// A field of Machine, or of one of its sections.
template <typename Section, typename T>
struct Field {
  Section Machine::*section;
  T Section::*member;

  auto& operator()(auto& machine) const { return machine.*section.*member; }
};

// The values that a parameter accepts, and how one is read.
struct Range {
  double least, most;

  Accepts describe(double /*field*/) const { return numbers(least, most); }
  Accepts describe(unsigned /*field*/) const { return whole_numbers(least, most); }
  Accepts describe(const std::vector<unsigned>& /*field*/) const { return list_of(whole_numbers(least, most)); }
  void read(const Value& value, double& field) const { field = value.number(least, most); }
  void read(const Value& value, unsigned& field) const { field = value.whole_number(least, most); }
  void read(const Value& value, std::vector<unsigned>& field) const {
    for (const Value& item : value.list()) read(item, field.emplace_back());
    if (field.empty()) value.fail(value.key + ": expected at least one number");
    std::ranges::sort(field);
  }
};

struct Flag {
  static Accepts describe(bool /*field*/) { return {Accepts::Type::flag}; }
  static void read(const Value& value, bool& field) { field = value.flag(); }
};

struct Text {
  static Accepts describe(const std::string& /*field*/) { return {}; }
  static void read(const Value& value, std::string& field) { field = value.text(); }
};

struct OneOf {
  std::vector<std::string> options;

  Accepts describe(const auto& /*field*/) const { return one_of(options); }
  Accepts describe(const std::vector<OpClass>& /*field*/) const { return list_of(one_of(options)); }
  template <typename Enum>
  void read(const Value& value, Enum& field) const {
    field = static_cast<Enum>(value.choice(options));
  }
  void read(const Value& value, std::vector<OpClass>& field) const {
    for (const Value& item : value.list()) read(item, field.emplace_back());
  }
};

template <typename Owner, typename Access, typename Reader>
Parameter<Owner> make(const char* key, Access field, const Reader& reader, const char* meaning) {
  using T = std::remove_reference_t<std::invoke_result_t<Access, Owner&>>;
  Parameter<Owner> parameter{key, meaning, reader.describe(T{}),
                             [=](const Value& value, Owner& owner) { reader.read(value, std::invoke(field, owner)); }};
  if constexpr (std::is_arithmetic_v<T>)
    parameter.number = [=](const Owner& owner) { return std::invoke(field, owner); };
  return parameter;
}

template <typename Owner>
Parameter<Owner> optional(Parameter<Owner> parameter) {
  parameter.required = false;
  return parameter;
}

using M = Machine;
using Table = std::vector<Parameter<Machine>>;

// Adds the parameters of one section to the table.
template <typename Section>
struct Rows {
  Table& table;
  Section Machine::*section;

  template <typename T, typename Reader>
  void operator()(const char* key, T Section::*member, const Reader& reader, const char* meaning) const {
    table.push_back(make<Machine>(key, Field<Section, T>{section, member}, reader, meaning));
  }
};

constexpr Range clock_mhz{1, 100'000};
constexpr Range delay{0, 100'000};
constexpr Range latency{1, 100'000};
constexpr Range width{0.01, 65'536};

void add_gpu(Table& table) {
  const Rows<M::Gpu> add{table, &M::gpu};
  add("gpu.compute_capability", &M::Gpu::compute_capability, Range{1, 99}, "What CUDA programs are compiled for");
  add("gpu.sms", &M::Gpu::sms, Range{1, 4096}, "Streaming multiprocessors");
  add("gpu.clock_mhz", &M::Gpu::clock_mhz, clock_mhz, "The SM clock; `cycles` are of this clock unless said otherwise");
  add("gpu.base_clock_mhz", &M::Gpu::base_clock_mhz, delay, "The SM clock under `--like-ncu`; 0 leaves it as it is");
  add("gpu.block_launch_cycles", &M::Gpu::block_launch_cycles, latency, "From the choice of an SM to a block's start");
  add("gpu.warp_launch_cycles", &M::Gpu::warp_launch_cycles, delay,
      "Added for each of its warps; an SM sets up one at a time");
  add("gpu.blocks_per_cycle", &M::Gpu::blocks_per_cycle, Range{0.001, 1024}, "Rate of the block dispatcher");
  add("gpu.kernel_launch_us", &M::Gpu::kernel_launch_us, Range{0, 1e6},
      "Gap before a kernel, kept apart from `cycles`");
  add("gpu.profiled_launch_cycles", &M::Gpu::profiled_launch_cycles, delay,
      "What Nsight Compute's Duration has besides `cycles`");
  add("gpu.integrated", &M::Gpu::integrated, Flag{}, "The host's memory is the GPU's own DRAM");
  add("gpu.host_latency_ns", &M::Gpu::host_latency_ns, delay, "Added by a kernel's access to mapped host memory");
  add("gpu.host_link_gbs", &M::Gpu::host_link_gbs, Range{0.01, 1e6},
      "Rate of copies and of accesses to host memory, each way");
  add("gpu.watchdog_cycles", &M::Gpu::watchdog_cycles, Range{0, 1e18},
      "Emulated code is stopped if no block ends in this many cycles, summed over the SMs in use; 0 is no limit");
}

void add_sm(Table& table) {
  const Rows<M::Sm> add{table, &M::sm};
  add("sm.partitions", &M::Sm::partitions, Range{1, max_partitions}, "Warp schedulers in an SM");
  add("sm.issue_width", &M::Sm::issue_width, Range{1, 4}, "Instructions that a scheduler issues from one warp a cycle");
  add("sm.scheduler_group", &M::Sm::scheduler_group, Range{1, 64}, "Warps in a group of the two-level scheduler");
  add("sm.reconvergence", &M::Sm::reconvergence, OneOf{{"stack", "independent"}}, "How emulated lanes part and rejoin");
  add("sm.dependences", &M::Sm::dependences, OneOf{{"scoreboard", "control_bits"}},
      "What holds an instruction back; code with no control bits always uses the scoreboard");
  add("sm.alu_clock_ratio", &M::Sm::alu_clock_ratio, Range{1, 8}, "Clocks of the pipes in one SM cycle");
  add("sm.max_warps", &M::Sm::max_warps, Range{1, max_partitions * max_warps_per_partition}, "Resident warps");
  add("sm.max_blocks", &M::Sm::max_blocks, Range{1, 1024}, "Resident blocks");
  add("sm.max_block_threads", &M::Sm::max_block_threads, Range{1, 2048}, "Threads in a block");
  add("sm.cross_pipe_cycles", &M::Sm::cross_pipe_cycles, Range{0, 64}, "Added latency of a result for another pipe");
  add("sm.branch_cycles", &M::Sm::branch_cycles, latency, "From a branch to the warp's next instruction");
  add("sm.refetch_cycles", &M::Sm::refetch_cycles, delay, "Added when the branch is taken");
  add("sm.barrier_cycles", &M::Sm::barrier_cycles, latency, "From the last arrival at a barrier to its release");
  add("sm.wide_multiply_cycles", &M::Sm::wide_multiply_cycles, Range{0, 64},
      "For which a multiply with a 64-bit product holds up the issue stage");
}

void add_registers(Table& table) {
  using R = M::Registers;
  const Rows<R> add{table, &M::registers};
  add("registers.per_sm", &R::per_sm, Range{32, 1 << 26}, "32-bit registers in an SM");
  add("registers.per_block", &R::per_block, Range{32, 1 << 26}, "The most that one block may have");
  add("registers.per_thread", &R::per_thread, Range{1, 256}, "The most that one thread may have");
  add("registers.allocation_unit", &R::allocation_unit, Range{1, 8192}, "A warp's registers round up to this");
  add("registers.launch_warps", &R::launch_warps, Range{1, 64},
      "A block's warps round up to this when checked against registers.per_block");
  add("registers.banks", &R::banks, Range{1, max_register_banks}, "Banks in a partition; register n is in n mod banks");
  add("registers.reads_per_cycle", &R::reads_per_cycle, Range{1, 16}, "Warp-wide operands that a bank gives a cycle");
  add("registers.read_window", &R::read_window, Range{1, 64}, "Cycles to read operands in, before issue stalls");
  add("registers.reuse_cache", &R::reuse_cache, Flag{}, "An operand read again in its position skips the bank");
}

void add_sm_memory(Table& table) {
  const Rows<M::Lsu> lsu{table, &M::lsu};
  lsu("lsu.queue_depth", &M::Lsu::queue_depth, Range{1, 64}, "Memory instructions that a partition queues");
  lsu("lsu.lanes", &M::Lsu::lanes, width, "Addresses a cycle that the SM's load/store unit takes");
  lsu("lsu.bytes_per_cycle", &M::Lsu::bytes_per_cycle, Range{1, 65'536},
      "Of L1 and shared memory; a pass is 128 bytes");

  const Rows<M::Shared> shared{table, &M::shared};
  shared("shared.carveouts_kib", &M::Shared::carveouts_kib, Range{0, 65'536}, "The sizes that shared memory can take");
  shared("shared.max_block_kib", &M::Shared::max_block_kib, Range{0, 65'536}, "The most that one block may have");
  shared("shared.allocation_unit", &M::Shared::allocation_unit, Range{1, 65'536}, "A block's bytes round up to this");
  shared("shared.reserved_bytes", &M::Shared::reserved_bytes, Range{0, 65'536}, "Taken by the driver for each block");
  shared("shared.bank_bytes", &M::Shared::bank_bytes, Range{4, 8}, "The width of each of its 32 banks: 4 or 8");
  shared("shared.latency", &M::Shared::latency, latency, "From a load to its use, with no conflict");

  const Rows<M::L1> l1{table, &M::l1};
  l1("l1.size_kib", &M::L1::size_kib, Range{0, 65'536}, "Capacity in an SM");
  l1("l1.holds_shared", &M::L1::holds_shared, Flag{}, "Shared memory is carved out of that capacity");
  l1("l1.ways", &M::L1::ways, Range{1, 64}, "Lines in a set");
  l1("l1.latency", &M::L1::latency, latency, "From a load to its use, on a hit");
  l1("l1.tag_banks", &M::L1::tag_banks, Range{1, max_tag_banks}, "Each looks up one line a cycle; a power of two");
  l1("l1.fill_bytes", &M::L1::fill_bytes, Range{32, 128}, "Fetched on a miss: 32, 64 or 128");
  l1("l1.caches_global", &M::L1::caches_global, Flag{}, "If false, only local memory is cached");
  l1("l1.misses_in_flight", &M::L1::misses_in_flight, Range{1, 65'536}, "Lines that an SM may be waiting for");
  l1("l1.stores_in_flight", &M::L1::stores_in_flight, Range{1, 65'536}, "Lines written and not yet acknowledged by L2");
  l1("l1.store_merge_cycles", &M::L1::store_merge_cycles, delay,
     "A store waits this long for others to its line to join it");
}

void add_fetch(Table& table) {
  using F = M::Fetch;
  const Rows<F> add{table, &M::fetch};
  constexpr Range kib{1, 65'536};
  add("fetch.instruction_kib", &F::instruction_kib, kib, "An SM's instruction cache");
  add("fetch.prefetch_lines", &F::prefetch_lines, Range{0, 64}, "Lines of 8 instructions that it fetches ahead");
  add("fetch.constant_kib", &F::constant_kib, kib, "Each of its constant caches: one for operands, and one for LDC");
  add("fetch.l15_kib", &F::l15_kib, kib, "The L1.5, which holds instructions and constants for those");
  add("fetch.l15_latency", &F::l15_latency, delay, "Of a hit in the L1.5");
  add("fetch.l15_shared_by", &F::l15_shared_by, Range{1, 4096},
      "SMs that share one; each pays its share of a miss's time in L2");
  add("fetch.l15_bytes_per_cycle", &F::l15_bytes_per_cycle, width, "From the L1.5 to one SM");
  add("fetch.preload_kib", &F::preload_kib, Range{0, 65'536}, "Of a kernel's code that its launch loads into the L1.5");
  add("fetch.preloads_parameters", &F::preloads_parameters, Flag{}, "It loads the parameters too");
}

void add_memory_system(Table& table) {
  using I = M::Interconnect;
  const Rows<I> link{table, &M::interconnect};
  link("interconnect.clock_mhz", &I::clock_mhz, clock_mhz, "The crossbar's clock");
  link("interconnect.latency", &I::latency, latency, "Each way, in its own cycles");
  link("interconnect.request_bytes_per_cycle", &I::request_bytes_per_cycle, width, "From each SM, in its own cycles");
  link("interconnect.reply_bytes_per_cycle", &I::reply_bytes_per_cycle, width, "To each SM, in its own cycles");

  const Rows<M::L2> l2{table, &M::l2};
  l2("l2.clock_mhz", &M::L2::clock_mhz, clock_mhz, "L2's clock");
  l2("l2.base_clock_mhz", &M::L2::base_clock_mhz, delay,
     "That under `--like-ncu`; with 0, it falls as the SM clock does");
  l2("l2.size_kib", &M::L2::size_kib, Range{1, 1 << 21}, "Capacity of all slices");
  l2("l2.slices", &M::L2::slices, Range{1, 4096}, "Slices, over which addresses are hashed");
  l2("l2.partitions", &M::L2::partitions, Range{1, 8}, "Groups of slices; an SM reads through one, which keeps copies");
  l2("l2.far_latency", &M::L2::far_latency, delay, "Added by a trip to another partition and back, in its own cycles");
  l2("l2.ways", &M::L2::ways, Range{1, 64}, "Lines in a set");
  l2("l2.latency", &M::L2::latency, latency, "Of a hit, in its own cycles");
  l2("l2.miss_cycles", &M::L2::miss_cycles, delay, "Added by a miss besides dram.latency_ns, in its own cycles");
  l2("l2.bytes_per_cycle", &M::L2::bytes_per_cycle, width, "Of each slice, in its own cycles");
  l2("l2.partial_write_cycles", &M::L2::partial_write_cycles, Range{0.01, 10'000},
     "To merge a store into part of a sector, in its own cycles");
  constexpr Range cycles{0.01, 10'000};
  l2("l2.atomic_cycles", &M::L2::atomic_cycles, cycles, "Between integer atomics on one address, in its own cycles");
  l2("l2.float_atomic_cycles", &M::L2::float_atomic_cycles, cycles, "And between floating-point ones");
  l2("l2.atomic_sector_cycles", &M::L2::atomic_sector_cycles, cycles,
     "For the atomics on one sector's different addresses");
  l2("l2.fp64_atomic_sector_cycles", &M::L2::fp64_atomic_sector_cycles, cycles, "And if they add doubles");
  l2("l2.fills_partial_sectors", &M::L2::fills_partial_sectors, Flag{},
     "A sector that is partly written is read before its write-back, for ECC");
  l2("l2.profiler_kib", &M::L2::profiler_kib, Range{0, 1 << 21},
     "Of its own that Nsight Compute leaves dirty when it empties L2");
  l2("l2.dirty_ways", &M::L2::dirty_ways, Range{0, 64},
     "Lines of a set that may be dirty; beyond that the oldest is written back");
}

void add_dram(Table& table) {
  const Rows<M::Dram> dram{table, &M::dram};
  dram("dram.bandwidth_gbs", &M::Dram::bandwidth_gbs, Range{0.1, 1e6}, "Pin bandwidth; it sets the memory clock");
  dram("dram.size_gib", &M::Dram::size_gib, Range{0.01, 4096}, "What CUDA programs can allocate");
  dram("dram.channels", &M::Dram::channels, Range{1, 4096}, "Channels, over which addresses are hashed");
  dram("dram.latency_ns", &M::Dram::latency_ns, delay, "Added by a miss in L2, with no load");
  dram("dram.efficiency", &M::Dram::efficiency, Range{0.01, 1},
       "The share of that rate at which data crosses the bus while it is busy");
  dram("dram.min_access_bytes", &M::Dram::min_access_bytes, Range{32, 1024},
       "L2 fetches this much on a miss, and a smaller write takes as long");
  dram("dram.banks", &M::Dram::banks, Range{1, 1024}, "In a channel; each holds one row open");
  dram("dram.row_open_bytes", &M::Dram::row_open_bytes, Range{0, 65'536},
       "A channel can open a row in the time that its pins take for this many bytes");
  dram("dram.turnaround_ns", &M::Dram::turnaround_ns, delay, "Lost in turning the bus from reads to writes and back");
  dram("dram.write_batch", &M::Dram::write_batch, Range{1, 4096}, "Lines written for each such turn");
  dram("dram.queue_depth", &M::Dram::queue_depth, Range{1, 1024},
       "Reads, and writes, among which a channel's scheduler picks; with 1 it keeps their order");
  dram("dram.row_bytes", &M::Dram::row_bytes, Range{512, 65'536}, "In a row of a bank");
  dram("dram.activate_ns", &M::Dram::activate_ns, delay, "From opening a row to using it (tRCD)");
  dram("dram.row_hold_ns", &M::Dram::row_hold_ns, delay, "From opening a row until it may be closed (tRAS)");
  dram("dram.row_idle_ns", &M::Dram::row_idle_ns, delay, "A row that nothing has wanted for this long is closed");
  dram("dram.precharge_ns", &M::Dram::precharge_ns, delay, "To close a row (tRP)");
  dram("dram.write_recovery_ns", &M::Dram::write_recovery_ns, delay, "From a write until its row may be closed (tWR)");
  dram("dram.refresh_ns", &M::Dram::refresh_ns, delay, "To refresh one bank (tRFCpb); 0 is no refresh");
  dram("dram.refresh_interval_ns", &M::Dram::refresh_interval_ns, Range{1, 1e9},
       "Between one bank's refreshes (tREFI)");
  dram("dram.check_bytes", &M::Dram::check_bytes, Range{0, 512},
       "Of ECC that cross the bus for each 512 bytes, where it has no pins of its own");
}

void add_policies(Table& table) {
  for (const PolicyKind& kind : policy_kinds()) {
    for (const PolicyKind::Key& key : kind.keys) {
      const auto field = [&key](Machine& machine) -> std::string& { return machine.policies[key.name]; };
      table.push_back(make<M>(key.name, field, Text{}, fmt::format("{}: a policy or a plug-in", key.meaning).c_str()));
    }
  }
}

void add_power(Table& table) {
  using P = M::Power;
  constexpr Range amount{0, 1e6};
  const Rows<P> add{table, &M::power};
  add("power.rated_watts", &P::rated_watts, amount, "The board's rating, for display only");
  add("power.limit_watts", &P::limit_watts, amount,
      "The SM clock is lowered until mean power fits this; 0 is no limit");
  add("power.other_modes", &P::other_modes, Text{}, "Presets of the board's other power modes, which `peak` lists");
  add("power.reference_mhz", &P::reference_mhz, clock_mhz, "The SM clock at whose voltage the energies are given");
  add("power.voltage_slope", &P::voltage_slope, Range{0, 4}, "Percent of voltage for each percent of SM clock");
  add("power.voltage_floor", &P::voltage_floor, Range{0.1, 1}, "The lowest voltage, as a share of the reference's");
  add("power.sm_watts", &P::sm_watts, amount, "Leakage and clock tree of an SM, busy or not");
  add("power.watts_per_gbs", &P::watts_per_gbs, amount, "Idle memory and the rest of the board, by pin bandwidth");
  add("power.fma_pj", &P::fma_pj, amount, "One lane's FFMA, with its issue and operands; 0 gives no energy estimate");
  add("power.dram_pj_per_byte", &P::dram_pj_per_byte, amount, "Moving a byte between DRAM and L2");

  const Rows<M::Costs> costs{table, &M::costs};
  costs("costs.issue", &M::Costs::issue, amount, "Energy to issue a warp instruction, in units of power.fma_pj");
  for (const OpClass op_class : all_of<OpClass>()) {
    if (!is_general(op_class)) continue;
    const auto field = [=](auto& machine) -> auto& { return machine.costs.work[op_class]; };
    table.push_back(make<M>(fmt::format("costs.{}", op_class_names[op_class]).c_str(), field, amount,
                            "Of each active lane of the class, or each multiply-add of a matrix"));
  }
  costs("costs.l1_pass", &M::Costs::l1_pass, amount, "Of 128 bytes through L1 or shared memory");
  costs("costs.l2_sector", &M::Costs::l2_sector, amount, "Of 32 bytes between L2 and an SM");
}

void add_accelerator(Table& table) {
  const Rows<M::Accelerator> add{table, &M::accelerator};
  add("accelerator.name", &M::Accelerator::name, Text{}, "Fixed-function engines beside the GPU; never simulated");
  add("accelerator.int8_tops", &M::Accelerator::int8_tops, Range{0, 1e6}, "Their dense INT8 rate, all together");
}

}  // namespace

const std::vector<Parameter<Machine>>& machine_parameters() {
  static const Table parameters = [] {
    Table table = {make<M>("name", &M::name, Text{}, "The board's name"),
                   make<M>("architecture", &M::architecture, Text{}, "The architecture's name, for display only")};
    add_gpu(table);
    add_sm(table);
    add_registers(table);
    add_sm_memory(table);
    add_fetch(table);
    add_memory_system(table);
    add_dram(table);
    add_policies(table);
    const std::size_t required = table.size();
    add_power(table);
    add_accelerator(table);
    for (Parameter<M>& parameter : std::span(table).subspan(required)) parameter.required = false;
    table.push_back(optional(make<M>("ideal_memory", &M::ideal_memory, Flag{},
                                     "A what-if: every access takes one cycle, but for atomics that return a value")));
    return table;
  }();
  return parameters;
}

const std::vector<Parameter<Pipe>>& pipe_parameters() {
  static const std::vector<Parameter<Pipe>> parameters = {
      make<Pipe>("classes", &Pipe::classes, OneOf{{op_class_names.begin(), op_class_names.end()}},
                 "The instruction classes that it takes"),
      make<Pipe>("lanes", &Pipe::lanes, Range{0, 65'536},
                 "Threads a clock, or multiply-adds a clock for tensor classes; 0 removes the pipe"),
      make<Pipe>("latency", &Pipe::latency, latency, "From issue to a dependent issue; memory has its own latencies"),
      optional(make<Pipe>("shared_by", &Pipe::shared_by, Range{1, max_partitions},
                          "Partitions that share one such pipe (default 1)")),
      optional(make<Pipe>("port", &Pipe::port, Text{}, "Pipes that name the same port are never busy together")),
      optional(make<Pipe>("queue_depth", &Pipe::queue_depth, Range{0, max_pipe_queue},
                          "Instructions that each partition may queue for it (default 0)")),
      optional(
          make<Pipe>("gap", &Pipe::gap, Range{0, 1000}, "Cycles that it loses after each instruction (default 0)")),
  };
  return parameters;
}

std::vector<Key> machine_file_keys() {
  std::vector<Key> keys = {
      {"extends", {}, "The preset or file to start from"},
      {"sources", {Accepts::Type::anything}, "For keys or sections, where their figures come from"}};
  for (const auto& each : machine_parameters()) keys.push_back({each.key, each.accepts, each.meaning});
  for (const auto& each : pipe_parameters())
    keys.push_back({fmt::format("pipes.{}.{}", Key::any_name, each.key), each.accepts, each.meaning});
  keys.push_back({std::string(policy_prefix) + Key::any_name, numbers(-largest_policy_value, largest_policy_value),
                  "A parameter of a plug-in"});
  return keys;
}

}  // namespace warpsim
