#include <fmt/format.h>

#include "frontends/mix/loop_body.hpp"
#include "support/runs.hpp"

namespace warpsim {
namespace {

using testing::HasSubstr;

TEST(Mix, IssuesExactlyItsInstructionsInProportion) {
  const Activity run =
      run_mix("mix: {fp32: 100, int32: 36}, grid: 3, block: 64, instructions: 1360", "rtx3080").activity;
  EXPECT_EQ(run.by_class[OpClass::fp32].warp_instructions, 6 * 1000);
  EXPECT_EQ(run.by_class[OpClass::int32].warp_instructions, 6 * 360);
  EXPECT_EQ(run.total.warp_instructions, 6 * 1360);
}

TEST(Mix, EveryPrefixIsWithinOneOfItsShare) {
  double floats = 0, seen = 0;
  for (const Instruction& each : loop_body(parse_mix("mix: {fp32: 0.61, int32: 0.27, sfu: 0.12}", "").phases[0])) {
    floats += each.op_class == OpClass::fp32;
    EXPECT_NEAR(floats, 0.61 * ++seen, 1);
  }
  EXPECT_EQ(seen, 100);
}

TEST(Mix, PathsTakeTurnsWithTheirShareOfLanes) {
  const Counters total = run_mix(
                             "mix: {fp32: 1}, grid: 1, block: 32, repeat: 3, phases: [{instructions: 10}, "
                             "{instructions: 20, paths: 4}, {instructions: 6, active_lanes: 16}]",
                             "rtx3080")
                             .activity.total;
  EXPECT_EQ(total.warp_instructions, 3 * (10 + 4 * 20 + 6));
  EXPECT_EQ(total.thread_instructions, 3 * (10 * 32 + 20 * 32 + 6 * 16));
  EXPECT_EQ(total.idle_lanes[IdleLane::divergence], total.idle_lanes.sum());
}

TEST(Mix, PathsSplitTheLanesThatANarrowBlockHas) {
  EXPECT_EQ(run_mix("mix: {fp32: 1}, grid: 1, block: 8, paths: 4, instructions: 10", "rtx3080")
                .activity.total.warp_instructions,
            40);
  EXPECT_THAT(refusal([] { run_mix("mix: {fp32: 1}, active_lanes: 2, paths: 4", "rtx3080"); }), HasSubstr("4 paths"));
}

TEST(Mix, WithNoFootprintNoPhaseMeetsAnothersData) {
  const RunResult run =
      run_mix("mix: {load: 1}, grid: 4, instructions: 20, phases: [{}, {memory: {bytes: 16}}]", "rtx3080");
  EXPECT_EQ(run.activity.total.traffic[Traffic::dram_read_bytes], 4 * 256 * 20 * (4 + 16));
}

TEST(Mix, IlpIsTheNumberOfLoadsInFlight) {
  const auto cycles = [](unsigned ilp) {
    const std::string yaml =
        fmt::format("mix: {{load: 1, fp32: 1}}, grid: 1, block: 32, instructions: 400, ilp: {}", ilp);
    return static_cast<double>(run_mix(yaml, "rtx3080").activity.cycles);
  };
  EXPECT_NEAR(cycles(1) / cycles(4), 4, 0.15);
}

TEST(Mix, RandomAddressesDependOnTheSeedAlone) {
  const auto run = [](unsigned seed) {
    return run_mix(fmt::format("mix: {{load: 1}}, grid: 2, instructions: 9, seed: {}, "
                               "memory: {{pattern: random, footprint_kib: 64}}",
                               seed),
                   "rtx3080")
        .activity;
  };
  EXPECT_TRUE(run(1) == run(1));
  EXPECT_FALSE(run(1) == run(2));
}

TEST(Mix, EveryClassRunsOnEveryGeneration) {
  const std::string all =
      fmt::format("mix: {{{}: 1}}, grid: 2, block: 40, instructions: 38", fmt::join(mix_class_names, ": 1, "));
  for (const char* gpu : {"gtx480", "gtx680", "gtx1080", "v100", "rtx4090", "h100-pcie"}) {
    EXPECT_EQ(run_mix(all, gpu).activity.total.thread_instructions, 2 * 40 * 38) << gpu;
  }
}

TEST(MixFile, ReadsAsPeopleSaveIt) {
  const Mix mix =
      parse_mix("\xEF\xBB\xBFName: Shader\r\n\r\nGRID: 7  \r\nMix:\r\n  FP32: 100\r\n  Shared-Load: 3\r\n", "");
  EXPECT_EQ(mix.name, "Shader");
  EXPECT_EQ(mix.grid, 7);
  EXPECT_EQ(mix.phases.at(0).weights[MixClass::shared_load], 3);
}

TEST(MixFile, ErrorsGiveTheLineAndTheCure) {
  const auto error = [](const char* text) { return refusal([&] { parse_mix(text, "shader.yaml"); }); };
  EXPECT_EQ(error("grid: 1\nmix: {fp23: 1}"), R"(shader.yaml:2: unknown class "fp23"; did you mean "fp32"?)");
  EXPECT_THAT(error("mix: {fp32: 1}\nblocks: 4"), HasSubstr(R"(2: unknown key "blocks"; did you mean "block"?)"));
  EXPECT_THAT(error("mix: {fp32: 1}\nilp: 0"), HasSubstr("the nearest valid value is 1"));
  EXPECT_THAT(error("mix: {fp32: 1, FP32: 2}"), HasSubstr("given twice"));
  EXPECT_THAT(error("mix: {fp32: 0}"), HasSubstr("weight above 0"));
  EXPECT_THAT(error("grid: 1"), HasSubstr("expected \"mix\""));
}

}  // namespace
}  // namespace warpsim
