#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/files.hpp"

namespace fx2dio::testing {
namespace {

/// A bouncy body of two fixtures over a floor, which the rules of thumb get wrong.
constexpr std::string_view stamp = R"({"gravity": {"x": 0, "y": -10}, "body": [
  {"fixture": [{"polygon": {"vertices": {"x": [9, 9, -9, -9], "y": [-1, 0, 0, -1]}}}]},
  {"type": 2, "awake": true, "position": {"x": 0, "y": 3},
   "massData-mass": 1.1, "massData-center": {"x": 0, "y": 0.19}, "massData-I": 0.45, "fixture": [
    {"restitution": 0.5, "polygon": {"vertices": {"x": [1, 1, -1, -1], "y": [-0.2, 0.2, 0.2, -0.2]}}},
    {"restitution": 0.5,
     "polygon": {"vertices": {"x": [0.15, 0.15, -0.15, -0.15], "y": [0.2, 1.2, 1.2, 0.2]}}}]}]})";

TEST(ConvertSearch, GivesTheSameBytesOnAnyNumberOfCores) {
  const Scratch folder;
  folder.write("in.json", stamp);
  ASSERT_EQ(folder.run("fx2d-convert in.json all.yml --report report.json").status, 0);
  ASSERT_THAT(folder.read("report.json"), ::testing::HasSubstr("\"chosen\""));
  ASSERT_EQ(folder.run("FX2DIO_THREADS=1 fx2d-convert in.json one.yml").status, 0);
  EXPECT_EQ(folder.read("one.yml"), folder.read("all.yml"));
}

}  // namespace
}  // namespace fx2dio::testing
