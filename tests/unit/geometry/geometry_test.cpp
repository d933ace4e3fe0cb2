#include <gtest/gtest.h>

#include <random>
#include <set>

#include "geometry/mass.hpp"
#include "geometry/polygons.hpp"
#include "geometry/proximity.hpp"

namespace fx2dio {
namespace {

TEST(Mass, MatchesClosedForms) {
  const MassProperties box = mass_of(polygon_of({{{3, 1}, 0.4}, {2, 1}}), 5);
  EXPECT_NEAR(box.mass, 10, 1e-12);
  EXPECT_NEAR(box.center.x, 3, 1e-12);
  EXPECT_NEAR(box.inertia, 10 * (4 + 1) / 12.0, 1e-12);

  // A 2 by 1 box and two half discs, whose centres lie 4r / (3 pi) beyond its ends.
  const MassProperties capsule = mass_of(Capsule{{-1, 0}, {1, 0}, 0.5});
  const double disc = pi / 4;
  EXPECT_NEAR(capsule.mass, 2 + disc, 1e-12);
  EXPECT_NEAR(capsule.inertia, 2 * 5 / 12.0 + disc * (0.125 + 1 + 4 / (3 * pi)), 1e-12);
}

TEST(Polygons, HullDropsInnerAndCollinearPoints) {
  const auto hull = convex_hull({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}, {0, 0}});
  EXPECT_EQ(hull, (std::vector<Vec2>{{0, 0}, {2, 0}, {2, 2}, {0, 2}}));
  EXPECT_TRUE(is_strictly_convex(hull));
}

TEST(Polygons, AStarIsNotConvex) {
  std::vector<Vec2> star(5);
  for (int i = 0; i < 5; ++i) star[i] = rotated({1, 0}, i * 4 * pi / 5);
  EXPECT_FALSE(is_strictly_convex(star));
}

TEST(Polygons, RectanglesAreRecognisedAtAnyAngle) {
  const auto found = as_rectangle(polygon_of({{{1, 2}, pi / 2 + 0.1}, {4, 1}}).vertices);
  ASSERT_TRUE(found);
  EXPECT_NEAR(found->pose.angle, 0.1, 1e-12);
  EXPECT_NEAR(found->size.x, 1, 1e-12);
  EXPECT_FALSE(as_rectangle(std::vector<Vec2>{{0, 0}, {2, 0}, {3, 1}, {1, 1}}));
}

TEST(Proximity, GivesGapsAndDepths) {
  const Polygon box = polygon_of({{}, {2, 2}});
  EXPECT_NEAR(separation(box, Circle{{4, 5}, 1}), 4, 1e-12);
  EXPECT_NEAR(separation(box, polygon_of({{{1.75, 0}}, {2, 2}})), -0.25, 1e-12);
  EXPECT_NEAR(signed_distance(box, {0.5, 0}), -0.5, 1e-12);
  EXPECT_NEAR(separation(Edge{{0, 0}, {1, 0}}, Edge{{3, 0}, {4, 0}}), 2, 1e-12);
}

TEST(Proximity, FindsExactlyTheOverlappingBoxes) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(0, 20);
  std::vector<Bounds> boxes(200);
  for (Bounds& box : boxes) {
    box.include(Vec2{place(random), place(random)});
    box = box.grown(place(random) / 20);
  }
  std::set<std::pair<int, int>> found;
  for_each_overlap(boxes, [&](int a, int b) { return found.emplace(a, b).second; });
  for (int a = 0; a < 200; ++a) {
    for (int b = a + 1; b < 200; ++b)
      EXPECT_EQ(found.contains({a, b}), boxes[a].overlaps(boxes[b]));
  }
}

}  // namespace
}  // namespace fx2dio
