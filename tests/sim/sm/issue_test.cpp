#include <fmt/format.h>

#include <random>

#include "sim/policy/policies.hpp"
#include "support/kernels.hpp"
#include "tools/run/metrics.hpp"

namespace warpsim {
namespace {

// Cycles for each instruction of one partition, with the start and the end of the run taken out.
double cycles_a_step(const std::string& yaml, unsigned warps, const std::string& gpu,
                     std::vector<std::string> settings = {}) {
  settings.emplace_back("gpu.sms=1");
  const auto cycles = [&](unsigned instructions) {
    const std::string shape = fmt::format(", grid: 1, block: {}, instructions: {}", 128 * warps, instructions);
    return static_cast<double>(run_mix(yaml + shape, gpu, settings).activity.cycles);
  };
  return (cycles(1632) - cycles(816)) / (816 * warps);
}

TEST(DependentFfma, TakesFourCyclesAStepOnTuringAndAmpere) {
  for (const char* gpu : {"rtx2080", "rtx3080"}) {
    EXPECT_EQ(run_mix("mix: {fp32: 1}, grid: 1, block: 32, ilp: 1, instructions: 1000", gpu).activity.cycles, 4000);
  }
}

TEST(DependentChain, TakesFiveCyclesAStepAcrossPipes) {
  EXPECT_EQ(cycles_a_step("mix: {fp32: 1, int32: 1}, ilp: 1", 1, "rtx2080"), 5);
}

TEST(Turing, IntegerWorkIsFreeUntilItMatchesFp32) {
  EXPECT_NEAR(cycles_a_step("mix: {fp32: 1}", 4, "rtx2080"), 2, 0.01);
  EXPECT_NEAR(cycles_a_step("mix: {fp32: 1, int32: 1}", 4, "rtx2080"), 1, 0.01);
}

// f FP32, m IMAD and a ALU instructions need an issue slot each, and two cycles of a 16-lane pipe. A
// scheduler does not look ahead, so FP32 sometimes takes the pipe that the next IMAD needs.
TEST(Pipes, RandomMixesComeCloseToTheirArithmeticBoundAndNeverBeatIt) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 12; ++trial) {
    const unsigned f = random() % 9, m = random() % (17 - f), a = 17 - f - m;
    const std::string mix = fmt::format("mix: {{fp32: {}, imad: {}, int32: {}}}", f, m, a);
    for (const auto& [gpu, bound] : {std::pair("rtx2080", std::max({17U, 2 * (f + m), 2 * a})),
                                     std::pair("rtx3080", std::max({17U, 2 * m, 2 * a}))}) {
      const double cycles = 17 * cycles_a_step(mix, 8, gpu);
      EXPECT_GE(cycles, bound * 0.99) << mix << gpu;
      EXPECT_LE(cycles, bound * 1.2) << mix << gpu;
    }
  }
}

TEST(Pipes, ANarrowPipeShowsItsGapAtTheInstructionThatWaits) {
  const RunResult run = run_mix("mix: {fp32: 1}, grid: 1, block: 32, ilp: 4, instructions: 400", "rtx2080");
  EXPECT_EQ(run.listings.at("test").at(0x10).counters.idle_slots[Stall::math_pipe_throttle], 100);
}

TEST(Pipes, SharingAPortMakesFp32AndInt32TakeTurns) {
  const std::vector<std::string> whitepaper = {"pipes.alu.port=fmaheavy"};
  EXPECT_NEAR(cycles_a_step("mix: {imad: 1, int32: 1}", 8, "rtx3080"), 1, 0.01);
  EXPECT_NEAR(cycles_a_step("mix: {imad: 1, int32: 1}", 8, "rtx3080", whitepaper), 2, 0.01);
}

TEST(DualIssue, NeedsIndependentInstructionsInOneWarp) {
  const std::vector<std::string> wide = {"sm.issue_width=2", "pipes.fmalite.lanes=32", "pipes.fmaheavy.lanes=32"};
  EXPECT_NEAR(cycles_a_step("mix: {fp32: 1}, ilp: 8", 8, "rtx3080", wide), 0.5, 0.01);
  EXPECT_NEAR(cycles_a_step("mix: {fp32: 1}, ilp: 1", 8, "rtx3080", wide), 1, 0.01);
}

// Huerta et al., arXiv 2503.20481, section 3.
TEST(RegisterBanks, TwoSourcesInABankCostOneBubbleAndThreeCostTwo) {
  for (const unsigned conflicts : {0, 1, 2}) {
    EXPECT_NEAR(cycles_a_step(fmt::format("mix: {{fp32: 1}}, bank_conflicts: {}", conflicts), 1, "rtx3080"),
                1 + conflicts, 0.01);
  }
}

TEST(Lanes, AFiveThreadBlockUsesFiveOfThirtyTwo) {
  const RunResult run = run_mix("mix: {fp32: 1}, grid: 1, block: 5, instructions: 10", "rtx3080");
  EXPECT_EQ(Metrics(run.machine, run.activity).lane_utilisation, 5.0 / 32);
  EXPECT_EQ(run.activity.total.idle_lanes[IdleLane::partial_warp], 270);
}

TEST(Barrier, HoldsEveryWarpForItsLatency) {
  const auto cycles = [](unsigned latency) {
    return run_mix("mix: {fp32: 9, barrier: 1}, grid: 1, block: 512, instructions: 100", "rtx3080",
                   {fmt::format("sm.barrier_cycles={}", latency)})
        .activity.cycles;
  };
  EXPECT_EQ(cycles(130) - cycles(30), 10 * 100);
}

// One warp's cycles for one more of the statements.
Cycle cost_of(const std::string& statements, const std::vector<std::string>& settings = {}, unsigned threads = 32) {
  const auto cycles = [&](unsigned repeats) {
    std::string code = fmt::format(".block {}\n.shared 4096\nS2R R0, SR_TID.X; SHF.L.U32 R1, R0, 7, RZ\n", threads);
    for (unsigned each = 0; each < repeats; ++each) code += statements + "\n";
    return run_sass(code + "EXIT", settings).cycles;
  };
  return (cycles(48) - cycles(16)) / 32;
}

TEST(Barrier, WaitsForTheStoresBeforeIt) {
  EXPECT_EQ(cost_of("STS [R1], R0; BAR.SYNC 0", {"sm.barrier_cycles=20"}), 1 + 32 + 20);  // all lanes in one bank
}

// CUDA C++ Programming Guide: 16 threads a cycle pass __syncthreads() on compute capability 8.x.
TEST(Barrier, TakesATurnOfTheLoadStoreUnit) {
  EXPECT_NEAR(cost_of("BAR.SYNC 0", {"sm.barrier_cycles=1"}, 1024), 1024 / 16.0, 2);
}

TEST(WideMultiply, HoldsUpTheIssueStage) {
  const auto cost = [](unsigned cycles) {
    return cost_of("IMAD.WIDE R2, R0, R0, RZ; MOV R4, R0; MOV R5, R0; MOV R6, R0",
                   {fmt::format("sm.wide_multiply_cycles={}", cycles)});
  };
  EXPECT_EQ(cost(7) - cost(2), 5);
}

std::vector<unsigned> picks(const std::string& policy, const std::vector<WarpSet>& offers) {
  const Machine machine = load_machine("rtx3080", {"sm.scheduler=" + policy, "sm.scheduler_group=2"});
  const auto scheduler = std::move(Policies(machine).sm_schedulers().of_partition[0]);
  for (const unsigned slot : {1, 0, 3, 2}) scheduler->on_start(slot);
  std::vector<unsigned> picked;
  picked.reserve(offers.size());
  for (const WarpSet eligible : offers) picked.push_back(scheduler->pick({eligible}));
  return picked;
}

TEST(Schedulers, FollowTheirRules) {
  using testing::ElementsAre;
  const std::vector<WarpSet> offers = {0b1111, 0b1111, 0b1111, 0b1001, 0b1100, 0b1111};
  EXPECT_THAT(picks("lrr", offers), ElementsAre(0, 1, 2, 3, 2, 3));
  EXPECT_THAT(picks("gto", offers), ElementsAre(1, 1, 1, 0, 3, 3));
  EXPECT_THAT(picks("Greedy-Then-Youngest", offers), ElementsAre(2, 2, 2, 3, 3, 3));
  EXPECT_THAT(picks("two-level", offers), ElementsAre(0, 1, 0, 0, 2, 3));
}

TEST(Schedulers, YoungestFirstLetsNoWarpStarveForEver) {
  const auto scheduler = std::move(Policies(load_machine("rtx3080")).sm_schedulers().of_partition[0]);
  scheduler->on_start(0);
  for (unsigned later = 1; later <= 20; ++later) {
    scheduler->on_start(1);
    EXPECT_EQ(scheduler->pick({0b11}), later < 16 ? 1 : 0);
  }
}

}  // namespace
}  // namespace warpsim
