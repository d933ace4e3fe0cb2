#include "support/converted.hpp"

#include <algorithm>
#include <stdexcept>

#include "fx2dio/convert.hpp"
#include "support/levels.hpp"
#include "verify/following.hpp"

namespace fx2dio::testing {

using namespace comparison;

Converted::Converted(const Scene& source, const ConvertOptions& options)
    : source_(source), conversion_(convert(source, options)) {
  if (!conversion_) throw std::runtime_error(conversion_.diagnostics.back().message);
  scene_ = scene_from(text());
}

bool Converted::reports(std::string_view code) const {
  return std::ranges::any_of(conversion_.diagnostics,
                             [&](const Diagnostic& each) { return each.code->name == code; });
}

int Converted::entity_named(const std::string& name) const {
  return static_cast<int>(std::ranges::find(scene_.bodies, name, &Body::name) -
                          scene_.bodies.begin());
}

int Converted::entity_of(int body) const {
  return entity_named(conversion_.report.bodies.at(body).new_names.at(0));
}

Pose Converted::motion_of(int body, int steps) const {
  const std::vector<double> times{0, steps / scene_.rules.steps_per_second};
  const Vec2 center = world_center(source_.bodies[body]) + conversion_.report.offset;
  return path_of(run_scene(scene_, {}, times).recording, entity_of(body), center).at(1);
}

::testing::AssertionResult Converted::follows(double seconds) const {
  const std::vector<double> times = sample_times(seconds);
  const Recording expected = run_scene(source_, {}, times).recording;
  const Recording actual = run_scene(scene_, {}, times).recording;
  for (const Mapping& body : conversion_.report.bodies) {
    const Vec2 center = world_center(source_.bodies[body.source]);
    for (const std::string& name : body.new_names) {
      const auto gaps =
          gaps_between(path_of(expected, body.source, center),
                       path_of(actual, entity_named(name), center + conversion_.report.offset), {});
      const auto stray = std::ranges::find_if(gaps, [](const Gap& gap) { return gap.share() > 1; });
      if (stray == gaps.end()) continue;
      return ::testing::AssertionFailure()
             << name << " is off by " << stray->distance << " m and " << stray->angle << " rad at "
             << times[stray - gaps.begin()] << " s";
    }
  }
  return ::testing::AssertionSuccess();
}

}  // namespace fx2dio::testing
