#include "parallel/parallel_for.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace fx2dio {
namespace {

TEST(ParallelFor, NestedLoopsVisitEachIndexOnce) {
  std::vector<int> visits(600);
  parallel_for(20, [&](std::size_t row) {
    parallel_for(30, [&](std::size_t column) { ++visits[row * 30 + column]; });
  });
  EXPECT_EQ(visits, std::vector<int>(600, 1));
}

TEST(ParallelFor, RethrowsTheFirstFailureByIndex) {
  std::string caught;
  try {
    parallel_for(50, [](std::size_t index) {
      if (index >= 7) throw std::runtime_error(std::to_string(index));
    });
  } catch (const std::runtime_error& error) {
    caught = error.what();
  }
  EXPECT_EQ(caught, "7");
}

}  // namespace
}  // namespace fx2dio
