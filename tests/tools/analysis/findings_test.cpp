#include "tools/analysis/findings/findings.hpp"
#include "support/kernels.hpp"

namespace warpsim {
namespace {

using testing::HasSubstr;

nlohmann::json findings_of(const std::string& workload) { return json_of("run " + workload)["findings"]; }

Finding first_finding(const std::string& mix, const std::string& gpu = "rtx3080") {
  const std::vector<Finding> findings = find_findings(run_mix(mix, gpu));
  return findings.empty() ? Finding{.kind = "none"} : findings.front();
}

RunResult run_code(const std::string& code) {
  return simulate(load_machine("rtx3080"), *sass_workload("k.sass", code, {}));
}

TEST(Findings, EachRungOfALadderHasFirstWhatTheNextOneFixes) {
  const std::tuple<const char*, const char*, int> rungs[] = {
      {"matmul-naive", "uncoalesced", 8},     {"matmul-coalesced", "reuse", 8}, {"matmul-shared", "reuse", 16},
      {"reduce-divergent", "divergence", 10}, {"reduce-shared", "barrier", 9},  {"transpose-naive", "uncoalesced", 6}};
  for (const auto& [workload, kind, line] : rungs) {
    const nlohmann::json first = findings_of(workload).at(0);
    EXPECT_EQ(first["kind"], kind) << workload;
    EXPECT_EQ(first["file"], std::string(workload) + ".cu");
    EXPECT_EQ(first["line"], line) << workload;
  }
}

TEST(Findings, ACleanKernelHasNone) {
  for (const char* workload : {"vector-add", "transpose", "reduce-shuffle", "md5", "fp32", "game", "stencil"})
    EXPECT_EQ(findings_of(workload), nlohmann::json::array()) << workload;
}

TEST(Findings, GiveWhatAStrideCostsBesideWhatWouldDo) {
  for (const unsigned stride : {4, 8}) {
    const Finding global =
        first_finding(fmt::format("mix: {{load: 1}}, grid: 408, instructions: 8, memory: {{stride: {}}}", stride));
    EXPECT_EQ(std::tie(global.kind, global.actual, global.ideal), std::tuple("uncoalesced", 4.0 * stride, 4.0));
    const Finding shared = first_finding(
        fmt::format("mix: {{shared_load: 1}}, grid: 408, instructions: 64, memory: {{shared_stride: {}}}", stride));
    EXPECT_EQ(std::tie(shared.kind, shared.actual, shared.ideal), std::tuple("bank_conflict", 1.0 * stride, 1.0));
  }
}

TEST(Findings, AddUpTheCopiesOfAnUnrolledAccess) {
  EXPECT_NEAR(first_finding("mix: {load: 1}, grid: 408, instructions: 8, memory: {stride: 2}").cost, 0.5, 0.05);
}

// The unit takes 16 addresses a cycle, and so two cycles for any request.
TEST(Findings, LeaveOutAConflictThatCostsNothing) {
  EXPECT_EQ(first_finding("mix: {shared_load: 1}, grid: 408, instructions: 64, memory: {shared_stride: 2}").kind,
            "none");
}

TEST(Findings, NameWhatEachMixWasBuiltToShow) {
  const std::pair<const char*, const char*> mixes[] = {
      {"mix: {atomic: 1, fp32: 1}, grid: 136, instructions: 20, memory: {stride: 0, footprint_kib: 1}",
       "atomic_contention"},
      {"mix: {fp32: 1}, grid: 20000, block: 32, instructions: 8", "short_blocks"},
      {"mix: {fp32: 1}, grid: 69, block: 1024, instructions: 200", "tail"},
      {"mix: {fp32: 1}, grid: 1088, block: 8, instructions: 200", "partial_warps"},
      {"mix: {fp32: 9, fp64: 1}, grid: 408, instructions: 100", "fp64"}};
  for (const auto& [mix, kind] : mixes) EXPECT_EQ(first_finding(mix).kind, kind) << mix;
  EXPECT_EQ(first_finding("mix: {fp32: 9, fp64: 1}, grid: 864, instructions: 100", "a100").kind, "none");
  EXPECT_THAT(findings_of("few-warps").at(0)["text"].get<std::string>(),
              HasSubstr("8 warps an SM of 48, limited by 160 registers"));
}

TEST(Findings, LocalMemoryIsNotGlobal) {
  const RunResult run =
      run_code(".grid 408\n.block 256\n.stack 16\nSTL [R1], R0; STL [R1+4], R0; LDL R2, [R1+8]; MOV R3, R2; EXIT");
  const Finding first = find_findings(run).at(0);
  EXPECT_EQ(first.kind, "local_memory");
  EXPECT_EQ(first.actual, 3);
  EXPECT_EQ(run.activity.total.traffic[Traffic::local_sectors], 408 * 8 * 3 * 4);
}

TEST(Blame, AWaitIsAlsoSeenAtTheLoadThatCausedIt) {
  const RunResult run = run_code(
      ".block 32\n.arg f32[64]\nMOV R2, c[0x0][0x160]; MOV R3, c[0x0][0x164]; LDG.E R4, [R2]; MOV R6, R2; FADD R5, R4, "
      "R4; EXIT");
  const KernelListing& listing = run.listings.begin()->second;
  EXPECT_GT(listing.at(0x20).caused_wait, 300);
  EXPECT_EQ(listing.at(0x20).caused_wait, listing.at(0x40).counters.warp_cycles[Stall::long_scoreboard]);
  EXPECT_EQ(listing.at(0x30).caused_wait, 0);
}

TEST(Blame, AnInlinedIntrinsicIsChargedToTheUsersCall) {
  const RunResult run = run_code(R"(
      NOP
      //## File "/usr/local/cuda/bin/../targets/x86_64-linux/include/sm_30_intrinsics.hpp", line 84 inlined at "/me/sum.cuh", line 3
      //## File "/me/sum.cuh", line 3 inlined at "/me/k.cu", line 9
      //## File "/me/k.cu", line 9
      MOV R1, 1
      //## File "/me/include/own.cuh", line 5 inlined at "/me/k.cu", line 10
      //## File "/me/k.cu", line 10
      MOV R2, 1
      //## File "/me/k.cu", line 11
      EXIT)");
  const KernelListing& listing = run.listings.begin()->second;
  EXPECT_EQ(listing.at(0x10).source, "sum.cuh:3");
  EXPECT_EQ(listing.at(0x20).source, "own.cuh:5");
  EXPECT_EQ(listing.at(0x30).source, "k.cu:11");
}

}  // namespace

}  // namespace warpsim
