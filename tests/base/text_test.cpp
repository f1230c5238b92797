#include "base/text.hpp"

#include <gtest/gtest.h>

namespace warpsim {
namespace {

TEST(Names, IgnoreCaseSpacesAndHyphens) { EXPECT_EQ(loose_name("RTX 2080-Ti"), "rtx2080ti"); }

TEST(Names, SwappedLettersSuggestTheIntendedWord) {
  const std::vector<std::string> valid = {"fp16", "fp32", "fp64", "int32"};
  EXPECT_EQ(unknown_word("class", "fp23", valid), R"(unknown class "fp23"; did you mean "fp32"?)");
}

TEST(Names, NothingIsSuggestedThatIsNotNear) {
  std::vector<std::string> valid = {"sm.refetch_cycles", "l1.latency"};
  EXPECT_EQ(unknown_word("key", "l1.prefetcher", valid),
            R"(unknown key "l1.prefetcher"; expected one of: sm.refetch_cycles, l1.latency)");
  valid.resize(50, "gpu.sms");
  EXPECT_EQ(unknown_word("key", "l1.prefetcher", valid), R"(unknown key "l1.prefetcher")");
}

TEST(Numbers, MustFillTheText) {
  EXPECT_EQ(parse_number(" 1.5e3 "), 1500);
  for (const char* text : {"", "1,5", "12 GB", "nan", "inf"}) EXPECT_FALSE(parse_number(text)) << text;
}

}  // namespace
}  // namespace warpsim
