#include <fmt/format.h>

#include "sim/memory/l2/fills.hpp"
#include "support/kernels.hpp"
#include "tools/analysis/bottleneck.hpp"
#include "tools/run/metrics.hpp"

namespace warpsim {
namespace {

Metrics metrics_of(const RunResult& run) { return {run.machine, run.activity}; }

// One warp's chain of dependent loads, once the caches are warm.
double load_latency(const std::string& memory, const std::vector<std::string>& settings) {
  const auto cycles = [&](unsigned loads) {
    const std::string yaml =
        fmt::format("mix: {{load: 1}}, ilp: 1, grid: 1, block: 8, instructions: {}, memory: {{{}}}", loads, memory);
    return static_cast<double>(run_mix(yaml, "rtx3080", settings).activity.cycles);
  };
  return (cycles(3000) - cycles(2000)) / 1000;
}

TEST(Latency, IsTheSumOfTheLevelsThatALoadPasses) {
  const std::vector<std::string> round = {
      "gpu.clock_mhz=1000", "l1.latency=30",  "interconnect.clock_mhz=1000", "interconnect.latency=20",
      "l2.clock_mhz=500",   "l2.latency=50",  "l2.miss_cycles=10",           "dram.latency_ns=200",
      "l1.holds_shared=no", "l1.size_kib=16", "dram.refresh_ns=0",           "interconnect.reply_bytes_per_cycle=64"};
  EXPECT_EQ(load_latency("footprint_kib: 4", round), 30);
  EXPECT_EQ(load_latency("footprint_kib: 128, stride: 4", round), 30 + 2 * 20 + 100 + 2);  // the last of four sectors
  EXPECT_NEAR(load_latency("stride: 2", round), 30 + 2 * 20 + 100 + 2 * 10 + 200, 1);
}

const std::string stream = "mix: {load: 1}, grid: 816, block: 256, instructions: 48, memory: {bytes: 8}";

TEST(Dram, BandwidthDoesNotFollowTheCoreClock) {
  const RunResult usual = run_mix(stream, "rtx3080"), slow = run_mix(stream, "rtx3080", {"gpu.clock_mhz=1200"});
  EXPECT_NEAR(slow.seconds() / usual.seconds(), 1, 0.02);
  EXPECT_NEAR(run_mix(stream, "rtx3080", {"dram.bandwidth_gbs=380"}).seconds() / usual.seconds(), 2, 0.06);
  EXPECT_EQ(metrics_of(usual).dram_bytes, 816 * 256 * 48 * 8);
  EXPECT_LT(metrics_of(usual).dram_utilisation, 1);
}

TEST(Dram, LatencyRisesWithLoad) {
  const RunResult idle = run_mix("mix: {load: 1}, grid: 1, block: 32, instructions: 48", "rtx3080");
  EXPECT_GT(*metrics_of(run_mix(stream, "rtx3080")).miss_latency, 2 * *metrics_of(idle).miss_latency);
}

// Each lane reads a sector from a row of its own, which takes the time of `dram.row_open_bytes`.
const std::string scattered = "mix: {load: 1}, grid: 204, block: 256, instructions: 4, memory: {stride: 256}";
constexpr unsigned scattered_reads = 204 * 256 * 4;

TEST(Dram, ScatteredReadsGoAtTheRateOfOpeningRows) {
  for (const unsigned bytes : {192, 384}) {
    const RunResult run =
        run_mix(scattered, "rtx3080", {fmt::format("dram.row_open_bytes={}", bytes), "dram.row_bytes=512"});
    // Those of the last reads in flight, 512 from each SM, are not counted.
    EXPECT_NEAR(run.activity.total.traffic[Traffic::dram_read_rows], scattered_reads, 68 * 512);
    EXPECT_NEAR(scattered_reads * bytes / run.seconds() / 760.3e9, 1, 0.05);
    EXPECT_EQ(find_bottleneck(run.machine, run.activity).name, "scattered DRAM access");
  }
  const RunResult streamed = run_mix(stream, "rtx3080");
  EXPECT_EQ(find_bottleneck(streamed.machine, streamed.activity).name, "DRAM bandwidth");
}

TEST(Dram, ABankOpensARowOnceInItsCycleTime) {
  const RunResult run = run_mix(
      scattered, "rtx3080",
      {"dram.banks=1", "dram.row_bytes=512", "dram.refresh_ns=0", "dram.row_hold_ns=30", "dram.precharge_ns=15"});
  EXPECT_NEAR(run.seconds() / (scattered_reads / 20.0 * 45e-9), 1, 0.05);  // on 20 channels
}

TEST(Dram, ReorderingOpensFewerRows) {
  const auto rows = [](unsigned depth) {
    return run_mix(stream, "rtx3080", {fmt::format("dram.queue_depth={}", depth)})
        .activity.total.traffic[Traffic::dram_read_rows];
  };
  EXPECT_LT(rows(64), rows(1));
}

TEST(Dram, CheckBitsAreSharedByTheAccessesThatAreQueuedTogether) {
  const auto bytes = [](const std::string& reads) {
    return metrics_of(run_mix("mix: {load: 1}, grid: 1, " + reads, "rtx3080", {"dram.check_bytes=32"})).dram_bytes;
  };
  EXPECT_EQ(bytes("block: 32, instructions: 4, memory: {bytes: 16}"), 4 * (512 + 32));
  EXPECT_EQ(bytes("block: 32, instructions: 16, ilp: 1"), 16 * (128 + 32));
}

TEST(Dram, ALineIsWrittenBackWithItsNeighbours) {
  const TrafficCounts traffic =
      run_mix("mix: {store: 1}, grid: 256, block: 256, instructions: 32", "rtx3080").activity.total.traffic;
  EXPECT_LE(traffic[Traffic::dram_write_rows], traffic[Traffic::dram_write_bytes] / 512.0 * 1.1);
}

TEST(L1, ItsLimitOnMissesCapsBandwidthByLittlesLaw) {
  const RunResult run =
      run_mix("mix: {load: 1}, grid: 1, block: 1024, instructions: 100", "rtx3080", {"l1.misses_in_flight=8"});
  EXPECT_NEAR(run.activity.cycles / (3200 / 8.0 * *metrics_of(run).miss_latency), 1, 0.02);
}

TEST(L2, KeepsWhatFitsAndWritesBackWhatDoesNot) {
  const std::string stores = "mix: {store: 1}, grid: 256, block: 256, instructions: 16";  // 4 MiB
  EXPECT_EQ(metrics_of(run_mix(stores, "rtx3080", {"l2.size_kib=20480"})).dram_bytes, 0);
  for (const unsigned ways : {16, 4}) {
    const RunResult run =
        run_mix(stores, "rtx3080", {"l2.size_kib=1024", "l2.slices=8", fmt::format("l2.dirty_ways={}", ways)});
    // A line that is written back takes its neighbours along, so rather fewer than the most stay dirty.
    const double most_dirty = (1 << 20) / 16.0 * ways, dirty = (4 << 20) - metrics_of(run).dram_bytes;
    EXPECT_LE(dirty, most_dirty);
    EXPECT_GT(dirty, 0.8 * most_dirty);
  }
}

TEST(L2, TheFarPartitionCostsItsLatencyForHalfTheAddresses) {
  const auto latency = [](unsigned far) {
    return load_latency("stride: 32", {"l2.partitions=2", "l2.clock_mhz=1710", fmt::format("l2.far_latency={}", far)});
  };
  EXPECT_NEAR(latency(200) - latency(0), 100, 2);
}

TEST(L2, AStoreToPartOfASectorTakesItsMergeTime) {
  const std::vector<std::string> one_slice = {"l2.slices=1", "l2.clock_mhz=1710", "l2.partial_write_cycles=4"};
  const auto cycles_a_sector = [&](unsigned stride) {
    const RunResult run =
        run_mix(fmt::format("mix: {{store: 1}}, grid: 16, instructions: 32, memory: {{stride: {}}}", stride), "rtx3080",
                one_slice);
    return static_cast<double>(run.activity.cycles) / run.activity.total.traffic[Traffic::global_sectors];
  };
  EXPECT_NEAR(cycles_a_sector(1), 5 / 4.0, 0.05);  // a header for each line
  EXPECT_NEAR(cycles_a_sector(4), 4, 0.05);
}

// A line that has just entered keeps the number 0, which comes round again.
TEST(L2, AHomeNeverTakesItsCopysFillForItsOwn) {
  Fills fills;
  for (std::uint64_t earlier = 1; earlier < bit(Fills::kept_bits); ++earlier) {
    fills.arrive(fills.start({earlier, 0}, no_fill, Tick()), Tick());
    fills.forget_those_over(Tick());
  }
  const FillId copy = fills.start({7, 0}, no_fill, Tick());
  EXPECT_EQ(fills.find({7, 0}, 0), copy);
  EXPECT_EQ(fills.find({7, 1}, 0), no_fill);
}

// RRZE-HPC/gpu-benches, gpu-strides, on an A100: cycles for a load of floats at each stride.
TEST(L1, TagBanksCostWhatHardwareMeasures) {
  for (const auto& [stride, measured] : {std::pair(14, 4.0), {22, 6.1}, {30, 8.0}}) {
    const RunResult run = run_mix(
        fmt::format("mix: {{load: 1}}, grid: 1, instructions: 200, memory: {{stride: {}, footprint_kib: 64}}", stride),
        "a100");
    const TrafficCounts& traffic = run.activity.total.traffic;
    EXPECT_NEAR(1.0 * traffic[Traffic::lsu_ticks] / Tick::per_cycle / traffic[Traffic::global_requests], measured,
                0.1 * measured);
  }
}

TEST(Coalescing, CountsSectorsAndBankPasses) {
  const auto traffic = [](const std::string& kind, const std::string& memory) {
    const std::string yaml =
        fmt::format("mix: {{{}: 1}}, grid: 1, block: 32, instructions: 1, memory: {{{}}}", kind, memory);
    return run_mix(yaml, "rtx3080").activity.total.traffic;
  };
  for (const auto& [stride, sectors] : {std::pair(0, 1), {1, 4}, {2, 8}, {8, 32}, {32, 32}}) {
    EXPECT_EQ(traffic("load", fmt::format("stride: {}", stride))[Traffic::global_sectors], sectors);
  }
  for (const auto& [stride, passes] : {std::pair(0, 1), {1, 1}, {2, 2}, {32, 32}, {33, 1}}) {
    EXPECT_EQ(traffic("shared_load", fmt::format("shared_stride: {}", stride))[Traffic::shared_passes], passes);
  }
}

// 64 warps run the code at an address in R2 that they all share, with their lanes' numbers in R0.
KernelRun run_on_one_address(const std::string& code, std::vector<std::string> settings = {}) {
  settings.emplace_back("l2.clock_mhz=1710");
  return run_sass(
      ".grid 8\n.block 256\n.arg f32[64]\nS2R R0, SR_LANEID; MOV R2, c[0x0][0x160]; MOV R3, c[0x0][0x164]\n" + code +
          "\nEXIT",
      settings);
}

// ptheywood/atomicAddBench measures 3.3 to 3.7 cycles for each float.
TEST(Atomics, OnOneAddressAreServedOneAfterAnother) {
  const auto cycles_a_lane = [](const std::string& atomic) {
    const auto twice = static_cast<double>(run_on_one_address(atomic + "\n" + atomic).cycles);
    return (twice - static_cast<double>(run_on_one_address(atomic).cycles)) / (8 * 256);
  };
  EXPECT_NEAR(cycles_a_lane("RED.E.ADD [R2], R0"), 1, 0.01);
  EXPECT_NEAR(cycles_a_lane("RED.E.ADD.F32 [R2], R0"), 3, 0.03);
}

TEST(Stores, ToOneLineAreMergedOnTheirWayToL2) {
  const auto sectors = [](unsigned cycles) {
    return run_on_one_address("STG.E [R2], R0", {fmt::format("l1.store_merge_cycles={}", cycles)})
        .counters.traffic[Traffic::l2_write_sectors];
  };
  EXPECT_EQ(sectors(0), 64);
  EXPECT_EQ(sectors(1000), 8);  // one from each SM
}

TEST(Stores, OfScatteredBytesTakeThreePassesForTwoSectors) {
  const auto cycles = [](const std::string& store) {
    const std::string code =
        ".arg f32[128]\nS2R R0, SR_TID.X; IMAD.WIDE R2, R0, 16, c[0x0][0x160]; " + store + " [R2], R0; EXIT";
    return run_sass(".block 32\n" + code).counters.traffic[Traffic::lsu_ticks] / Tick::per_cycle;
  };
  EXPECT_EQ(cycles("STG.E"), 4);
  EXPECT_EQ(cycles("STG.E.U8"), 16 * 3 / 2);
}

TEST(Stores, KeepMergingWhileTheirWayIsBlocked) {
  const std::string fields =
      ".grid 1\n.block 1024\n.arg f32[4096]\nS2R R0, SR_TID.X; IMAD.WIDE R2, R0, 16, c[0x0][0x160]\n"
      "STG.E [R2], R0; STG.E [R2+4], R0; STG.E [R2+8], R0; STG.E [R2+12], R0; EXIT";
  const auto sectors = [&](unsigned in_flight) {
    return run_sass(fields, {"l1.store_merge_cycles=0", fmt::format("l1.stores_in_flight={}", in_flight)})
        .counters.traffic[Traffic::l2_write_sectors];
  };
  EXPECT_LT(sectors(1), 2 * 1024 * 16 / 32);  // each of the four stores touches every sector
}

TEST(Stores, ToLocalMemoryAreFoundInL1WhateverLanesMadeThem) {
  const TrafficCounts traffic =
      run_sass(".block 1\nMOV R2, 0; STL [R2], R2; LDL R3, [R2]; MOV R4, R3; EXIT").counters.traffic;
  EXPECT_EQ(traffic[Traffic::l1_hit_sectors], 1);
}

TEST(Atomics, WhoseResultIsDroppedDoNotHoldTheWarp) {
  const auto drain = [](const std::string& atomic) {
    return run_on_one_address(atomic).counters.warp_cycles[Stall::drain];
  };
  EXPECT_EQ(drain("ATOMG.E.ADD PT, RZ, [R2], R0"), drain("RED.E.ADD [R2], R0"));
  EXPECT_GT(drain("ATOMG.E.ADD PT, R4, [R2], R0"), 64 * 200);
}

// Nsight Compute shows no miss among the 8 million sectors that a transpose writes on an RTX A4500.
TEST(Stores, HitInL2) {
  const TrafficCounts traffic = run_mix("mix: {store: 1}, grid: 4, instructions: 8", "rtx3080").activity.total.traffic;
  EXPECT_EQ(traffic[Traffic::l2_hit_sectors], traffic[Traffic::global_sectors]);
}

}  // namespace
}  // namespace warpsim
