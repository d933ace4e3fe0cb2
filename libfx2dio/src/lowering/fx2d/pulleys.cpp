#include <algorithm>

#include "lowering/fx2d/linkage.hpp"

namespace fx2dio::to_fx2d {

// Each body hangs by a rod from a runner that slides along its side of the rope. A wedge that
// slides across both ties the two runners' travels in the pulley's ratio.
void Linkage::build(const Pulley& kind) {
  const std::array<int, 2> bodies{a_, b_};
  const std::array<Vec2, 2> anchors{on_a_, on_b_};
  const std::array<Vec2, 2> grounds{kind.ground_a, kind.ground_b};
  const std::array<double, 2> reaches{distance(on_a_, grounds[0]), distance(on_b_, grounds[1])};
  if (std::min(reaches[0], reaches[1]) < shortest_span) return dropped();
  report_gap(reaches[0] - kind.length_a + kind.ratio * (reaches[1] - kind.length_b), "m");
  const std::array<double, 2> gains{1, -1 / kind.ratio};
  const std::array<double, 2> masses = end_masses(on_a_, on_b_);
  const std::array<Vec2, 2> down{normalized(on_a_ - grounds[0]), normalized(on_b_ - grounds[1])};
  const Vec2 bisector = down[0] + (dot(down[0], down[1]) < 0 ? -1 : 1) * down[1];
  const Vec2 across = perpendicular(normalized(bisector));

  const int frame = rig_.add_anchor(midpoint(grounds[0], grounds[1]));
  const double light = std::min(masses[0], masses[1]) / 2;
  const int wedge = rig_.add_link("wedge", frame, rig_.origin(frame), light, 0);
  rig_.slider(frame, wedge, across);
  for (std::size_t side = 0; side < 2; ++side) {
    a_ = rig_.add_link("runner", frame, grounds[side], light, 0);
    b_ = bodies[side];
    const double reach = reaches[side];
    rig_.slider(frame, a_, down[side], {true, -reach, fx2d::default_travel});
    rig_.slider(wedge, a_, normalized(gains[side] * down[side] - across));
    const int link = rig_.split_off_link("rod", b_, anchors[side], masses[side], 0);
    rig_.scene().bodies[link].mass.inertia = masses[side] * square(reach) / 2;
    rig_.pin(a_, link, grounds[side]);
    rig_.pin(link, b_, anchors[side]);
  }
  approximated("is now two rods on coupled sliders, which swing at their starting length");
}

}  // namespace fx2dio::to_fx2d
