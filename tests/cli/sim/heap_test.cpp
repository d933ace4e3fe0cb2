#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/files.hpp"

namespace fx2dio::testing {
namespace {

std::string balls_at_one_spot(int count) {
  std::string level = R"({"gravity": {"x": 0, "y": -10}, "body": [)";
  for (int i = 0; i < count; ++i) {
    level += R"({"type": 2, "awake": true, "fixture": [{"circle": {"center": 0, "radius": 1}}]},)";
  }
  level.back() = ']';
  return level + "}";
}

TEST(Heap, OfTooManyPairsIsRefusedAndNeverCalledEquivalent) {
  const Scratch folder;
  folder.write("heap.json", balls_at_one_spot(1100));
  const RunResult run = folder.run("fx2d-sim heap.json");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, ::testing::HasSubstr("[heap-too-large]"));
  ASSERT_EQ(folder.run("fx2d-convert heap.json heap.yml").status, 0);
  EXPECT_NE(folder.run("fx2d-verify heap.json heap.yml").status, 0);
}

}  // namespace
}  // namespace fx2dio::testing
