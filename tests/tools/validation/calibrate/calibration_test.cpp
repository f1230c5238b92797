// `calibrate` on made-up measurements, whose parameters are worked out beside each test.
#include "base/files.hpp"
#include "support/runs.hpp"
#include "support/scratch.hpp"

namespace warpsim {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string probe_results = R"(probes: 1
device: {name: 'Board #2: "mine"', compute_capability: 8.6, sms: 68, l2_kib: 5120, memory_gib: 9.8, pin_gbs: 760}
clock: {mhz: 2000}
fp32: {lanes_per_sm: 124.1, latency_cycles: 4.02}
int32: {lanes_per_sm: 63.5, latency_cycles: 4}
imad: {lanes_per_sm: 63.5, latency_cycles: 4}
sfu: {lanes_per_sm: 15.9, latency_cycles: 17.8}
fp16: {lanes_per_sm: 63.5, latency_cycles: 6}
fp64: {lanes_per_sm: 1.95, latency_cycles: 52}
shared: {latency_cycles: 23, bytes_per_cycle: 126}
l1: {latency_cycles: 30, bytes_per_cycle: 121, capacity_kib: 110}
l2: {latency_cycles: 270, read_gbs: 2000, capacity_kib: 4800, atomics_per_ns: 0.5}
dram: {latency_cycles: 570, read_gbs: 684}
launch: {kernel_ns: 2200, blocks_per_ns: 1, lone_warp_ns: 200, lone_full_block_ns: 262}
)";

std::string with(const std::string& old_text, const std::string& new_text) {
  return std::string(probe_results).replace(probe_results.find(old_text), old_text.size(), new_text);
}

class Calibrate : public testing::Test {
 protected:
  Outcome run(const std::string& text, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"calibrate", scratch_.write("probes.yaml", text)});
    return command_line(options);
  }

  // On a base whose L2 and crossbar run at 1 GHz, so that their cycles are nanoseconds.
  std::string config(const std::string& text, const std::string& more = "") {
    const std::string base = scratch_.write("base.yaml",
                                            "extends: rtx3080\ninterconnect: {clock_mhz: 1000, latency: 10}\n"
                                            "l2: {clock_mhz: 1000, slices: 40}\ndram.efficiency: 0.9\n" +
                                                more);
    const Outcome outcome = run(text, {"--gpu", base, "--out", scratch_.path("mine.yaml")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return scratch_.path("mine.yaml");
  }

  Scratch scratch_;
};

TEST_F(Calibrate, EachParameterIsItsProbeLessTheRestOfThePath) {
  const Machine machine = load_machine(config(probe_results));
  EXPECT_EQ(machine.name, "Board #2: \"mine\"");
  EXPECT_EQ(machine.lanes_per_sm(OpClass::fp32), 128);
  EXPECT_EQ(machine.lanes_per_sm(OpClass::fp64), 2);
  EXPECT_EQ(machine.l1.size_kib, 110 + 8U);                 // the least carve-out that holds the driver's 1 KiB
  EXPECT_EQ(machine.l2.latency, (270 - 30) / 2 - 2 * 10U);  // less L1, in nanoseconds, less two crossings
  EXPECT_EQ(machine.l2.bytes_per_cycle, 2000 / 40);
  EXPECT_EQ(machine.l2.atomic_cycles, 2);
  EXPECT_EQ(machine.dram.latency_ns, (570 - 270) / 2 - 80);
  EXPECT_EQ(machine.dram.efficiency, 0.9);
  EXPECT_EQ(machine.gpu.warp_launch_cycles, 3.5);  // 124 cycles for 31 warps, less 32 threads on 64 lanes
  EXPECT_EQ(machine.gpu.block_launch_cycles, 400 - 4U);
  EXPECT_EQ(machine.gpu.blocks_per_cycle, 0.5);
  EXPECT_EQ(machine.gpu.kernel_launch_us, 1.85);  // less 240 cycles to L2 and 60 to the L1.5, for parameters
}

TEST_F(Calibrate, HalfOfAllMissesAlsoCrossToTheOtherPartition) {
  EXPECT_EQ(load_machine(config(probe_results, "l2.partitions: 2\nl2.far_latency: 100\n")).dram.latency_ns,
            150 - 80 - 50);
}

TEST_F(Calibrate, Fp32NoFasterThanImadLeavesNoSecondPipe) {
  const Machine machine = load_machine(config(with("124.1", "63.7")));
  EXPECT_EQ(machine.lanes_per_sm(OpClass::fp32), 64);
  EXPECT_EQ(machine.lanes_per_sm(OpClass::imad), 64);
}

// 8 SMs with 25 blocks each, for 200 ns a block, take one a nanosecond however fast the dispatcher is.
TEST_F(Calibrate, FullSmsSayNothingOfTheDispatcher) {
  const std::string file = config(with("sms: 68", "sms: 8"), "sm.max_blocks: 25\ngpu.blocks_per_cycle: 3\n");
  EXPECT_EQ(load_machine(file).gpu.blocks_per_cycle, 3);
}

TEST_F(Calibrate, SourcesSayWhatWasMeasured) {
  const Description description = Description::load(config(probe_results));
  EXPECT_THAT(description.find("dram.efficiency")->source, HasSubstr("684 GB/s"));
  EXPECT_EQ(description.find("gpu.sms")->source, "the driver");
}

TEST_F(Calibrate, APinRateBelowWhatWasReadIsNotBelieved) {
  const std::string file = config(with("pin_gbs: 760", "pin_gbs: 0"));
  EXPECT_EQ(load_machine(file).dram.bandwidth_gbs, 760);
  EXPECT_THAT(read_file(file, 1), HasSubstr("# Reads ran faster"));
}

TEST_F(Calibrate, TheBaseIsThePresetOfTheSameGenerationAndSize) {
  EXPECT_THAT(run(probe_results).out, HasSubstr("extends: rtx3080\n"));
  EXPECT_THAT(run(with("8.6", "7.5")).out, HasSubstr("extends: rtx2080ti\n"));
  EXPECT_THAT(run(with("8.6", "12.0")).out, HasSubstr("compute capability 12.0 and the base 9.0"));
}

TEST_F(Calibrate, BadMeasurementsAreRefusedWithTheirCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"extends: rtx3080\n", "probes.yaml:1: expected the output of probes/probes.cu"},
      {with("probes: 1", "probes: 2"), "probes.yaml:1: these are probes of version 2"},
      {probe_results.substr(0, probe_results.find("launch")), "expected \"launch\""},
      {with("2000}", "inf}"), "probes.yaml:3: mhz: expected a number"},
      {with("570", "200"), "(probes, 200 cycles a miss, less L2) do not fit rtx3080: dram.latency_ns"}};
  for (const auto& [text, message] : cases) {
    const Outcome outcome = run(text);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(Calibrate, TheMeasurementsAreNeverOverwritten) {
  EXPECT_THAT(run(probe_results, {"--out", scratch_.path("probes.yaml")}).err, HasSubstr("is an input"));
  EXPECT_THAT(read_file(scratch_.path("probes.yaml"), 1), StartsWith("probes: 1"));
}

}  // namespace
}  // namespace warpsim
