#include "support/runs.hpp"
#include "support/scratch.hpp"

namespace warpsim {
namespace {

using testing::HasSubstr;

class DiffCommand : public testing::Test {
 protected:
  std::string stored(const std::string& name, const std::string& run) {
    return scratch_.write(name, typed("run " + run + " --json").out);
  }

  Scratch scratch_;
};

TEST_F(DiffCommand, SplitsTheChangeOfTimeAndNamesWhatWasFixed) {
  const std::string a = stored("a.json", "reduce-divergent"), b = stored("b.json", "reduce-shuffle");
  const nlohmann::json diff = nlohmann::json::parse(command_line({"diff", a, b, "--json"}).out),
                       kernel = diff["kernels"].at(0);
  const double before = json_of("run reduce-divergent")["seconds"], after = json_of("run reduce-shuffle")["seconds"];
  EXPECT_DOUBLE_EQ(diff["speedup"], before / after);
  double change = 0;
  for (const nlohmann::json& reason : kernel["issue_slots"])
    change += reason["b"].get<double>() - reason["a"].get<double>();
  EXPECT_NEAR(change / (after - before), 1, 1e-9);
  EXPECT_THAT(kernel["findings_gone"].at(0).get<std::string>(), HasSubstr("reduce-divergent.cu:10: divergence"));
  EXPECT_THAT(kernel["lines"].at(0)["name"].get<std::string>(), HasSubstr("reduce-divergent.cu:"));
}

TEST_F(DiffCommand, FailsOnlyOnASlowdownPastItsLimit) {
  const std::string fast = stored("a.json", "chain --set gpu.clock_mhz=1100"),
                    slow = stored("b.json", "chain --set gpu.clock_mhz=1000");
  const auto status = [](const std::string& a, const std::string& b, const char* limit) {
    return command_line({"diff", a, b, "--fail-above", limit}).status;
  };
  EXPECT_EQ(status(fast, slow, "9.9"), 1);
  EXPECT_EQ(status(fast, slow, "10.1"), 0);
  EXPECT_EQ(status(slow, fast, "0"), 0);
  EXPECT_EQ(status(fast, fast, "0"), 0);
  EXPECT_EQ(command_line({"diff", fast, slow}).status, 0);
}

TEST_F(DiffCommand, ReadsARunWithNoFindingsAndAKernelThatOnlyOneHas) {
  nlohmann::json run = json_of("run chain");
  const std::string one = scratch_.write("a.json", "\xEF\xBB\xBF" + run.dump());
  run.erase("findings");
  nlohmann::json extra = run["kernels"][0];
  run["listings"]["extra"] = run["listings"][extra["name"].get<std::string>()];
  extra["name"] = "extra";
  run["kernels"].push_back(extra);
  EXPECT_THAT(command_line({"diff", one, scratch_.write("b.json", run.dump())}).out, HasSubstr("extra: only in B"));
}

TEST_F(DiffCommand, RefusesWhatIsNotARun) {
  const std::string good = stored("a.json", "chain");
  for (const std::string& text :
       {std::string("{\n  \"a\": }"), std::string("[1]"), std::string(), typed("peak rtx3080 --json").out}) {
    const Outcome outcome = command_line({"diff", good, scratch_.write("b.json", text)});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("b.json: expected the JSON of a run"));
  }
}

}  // namespace

}  // namespace warpsim
