// The probes, run in simulation on a machine that differs from its preset, must lead back to that machine.
#include "base/document.hpp"
#include "cuda/program/fixture.hpp"
#include "support/runs.hpp"
#include "support/scratch.hpp"

namespace warpsim {
namespace {

struct Change {
  std::string key;
  double value, tolerance;
};

class SlowProbes : public WithToolkit {
 protected:
  static void expect_round_trip(const std::string& preset, const std::vector<Change>& changes) {
    const Scratch scratch;
    std::string board = "extends: " + preset + "\n";
    for (const Change& change : changes) board += fmt::format("{}: {}\n", change.key, change.value);
    const ProgramRun probes =
        run_source(WARPSIM_SOURCE_DIR "/probes/probes.cu", {"--quick"}, scratch.write("board.yaml", board));
    ASSERT_EQ(probes.fault, "");
    const Outcome outcome = command_line(
        {"calibrate", scratch.write("probes.yaml", probes.output), "--gpu", preset, "--out", scratch.path("fit.yaml")});
    ASSERT_EQ(outcome.status, 0) << outcome.err;

    const Description fitted = Description::load(scratch.path("fit.yaml")), base = Description::load(preset);
    for (const auto& [key, value, tolerance] : changes) {
      const auto in = [&key = key](const Description& each) { return each.find(key)->value.number(0, 1e9); };
      EXPECT_NEAR(in(fitted), value, tolerance) << key << '\n' << probes.output;
      EXPECT_GT(std::abs(in(base)-value), tolerance) << key << " would pass if it were copied from " << preset;
    }
    // The config takes L2's size from the driver, so the probe's own figure is checked apart.
    const Value file = parse_document(probes.output, "probes");
    const double l2_kib = load_machine(scratch.path("board.yaml")).l2.size_kib;
    EXPECT_NEAR(file.find("l2")->find("capacity_kib")->number(0, 1e9), l2_kib, l2_kib / 32);
  }
};

TEST_F(SlowProbes, GiveBackAChangedTuring) {
  expect_round_trip("rtx2080", {{"gpu.sms", 30, 0},
                                {"gpu.clock_mhz", 1395, 1},
                                {"pipes.fma.lanes", 8, 0},
                                {"pipes.alu.lanes", 4, 0},
                                {"pipes.sfu.lanes", 8, 0},
                                {"pipes.sfu.latency", 27, 0},
                                {"pipes.fp16.lanes", 8, 0},
                                {"pipes.fp64.lanes", 4, 0},
                                {"pipes.fp64.latency", 71, 0},
                                {"shared.latency", 37, 0},
                                {"lsu.bytes_per_cycle", 32, 0},
                                {"l1.latency", 45, 0},
                                {"l1.size_kib", 80, 2},
                                {"l2.size_kib", 2048, 0},
                                {"l2.latency", 201, 1},
                                {"l2.bytes_per_cycle", 12, 0.4},
                                {"l2.atomic_cycles", 3.5, 0.05},
                                {"dram.size_gib", 5, 0},
                                {"dram.bandwidth_gbs", 300, 0},
                                {"dram.efficiency", 0.7, 0.01},
                                {"dram.latency_ns", 222, 2},
                                {"gpu.warp_launch_cycles", 11, 1},
                                {"gpu.block_launch_cycles", 610, 10},
                                {"gpu.blocks_per_cycle", 0.125, 0.003},
                                {"gpu.kernel_launch_us", 7.5, 0.02}});
}

// Its two FP32 pipes are told apart by IMAD, which only one of them takes.
TEST_F(SlowProbes, GiveBackAChangedAmpere) {
  expect_round_trip("rtx3080", {{"gpu.sms", 40, 0},
                                {"gpu.clock_mhz", 2010, 1},
                                {"pipes.fmaheavy.lanes", 4, 0},
                                {"pipes.fmalite.lanes", 8, 0.3},
                                {"pipes.alu.lanes", 8, 0},
                                {"pipes.sfu.lanes", 2, 0},
                                {"pipes.sfu.latency", 33, 0},
                                {"pipes.fp16.lanes", 4, 0},
                                {"pipes.fp64.lanes", 1, 0},
                                {"pipes.fp64.latency", 90, 0},
                                {"shared.latency", 15, 0},
                                {"lsu.bytes_per_cycle", 64, 0},
                                {"l1.latency", 21, 0},
                                {"l1.size_kib", 168, 4},
                                {"l2.size_kib", 3840, 0},
                                {"l2.latency", 70, 1},
                                {"l2.bytes_per_cycle", 20, 0.6},
                                {"l2.atomic_cycles", 5, 0.05},
                                {"l2.float_atomic_cycles", 7, 0.1},
                                {"sm.barrier_cycles", 35, 0},
                                {"fetch.l15_latency", 90, 1},
                                {"gpu.host_latency_ns", 1250, 5},
                                {"dram.size_gib", 7, 0},
                                {"dram.bandwidth_gbs", 500, 0},
                                {"dram.efficiency", 0.78, 0.01},
                                {"dram.latency_ns", 75, 2},
                                {"gpu.warp_launch_cycles", 7, 1},
                                {"gpu.block_launch_cycles", 140, 10},
                                {"gpu.blocks_per_cycle", 0.4, 0.01},
                                {"gpu.kernel_launch_us", 0.6, 0.02}});
}

}  // namespace
}  // namespace warpsim
