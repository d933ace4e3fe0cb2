#include <algorithm>
#include <set>

#include "diagnostics/codes/reskate.hpp"
#include "formats/reskate/fit.hpp"
#include "formats/reskate/raster.hpp"
#include "formats/reskate/reskate.hpp"
#include "geometry/mass.hpp"
#include "geometry/shapes.hpp"
#include "lowering/offset.hpp"
#include "scene/edit.hpp"
#include "scene/find.hpp"
#include "scene/labels.hpp"
#include "scene/motion.hpp"
#include "text/listing.hpp"

namespace fx2dio::reskate {
namespace {

bool is_sensor(const Collider& collider) { return collider.surface.sensor; }

bool can_be_made(const Body& body) {
  return body.type == BodyType::dynamic && !std::ranges::all_of(body.colliders, is_sensor);
}

std::set<int> chosen_bodies(const Scene& scene, Lowering& lowering) {
  std::set<int> chosen;
  for (const std::string& word : lowering.options.bodies) {
    const std::vector<int> found = find_bodies(scene, word);
    if (found.empty()) {
      lowering.reporter.report<codes::reskate_bad_choice>({}, no_such_body(scene, word));
    }
    for (const int index : found) {
      chosen.insert(index);
      if (can_be_made(scene.bodies[index])) continue;
      lowering.reporter.report<codes::reskate_bad_choice>(
          scene.bodies[index],
          body_label(scene, index) + " is not a dynamic body with a solid shape");
    }
  }
  for (int i = 0; lowering.options.bodies.empty() && i < std::ssize(scene.bodies); ++i) {
    if (scene.bodies[i].active && can_be_made(scene.bodies[i])) chosen.insert(i);
  }
  return chosen;
}

void check_count(const Scene& scene, const std::set<int>& chosen, Lowering& lowering) {
  if (chosen.empty()) {
    lowering.reporter.report<codes::reskate_body_count>({}, "the scene has none");
  } else if (chosen.size() > max_bodies) {
    const int ninth = *std::next(chosen.begin(), max_bodies);
    lowering.reporter.report<codes::reskate_body_count>(
        scene.bodies[ninth],
        fmt::format("{} is the ninth of {}", body_label(scene, ninth), chosen.size()));
  }
}

void report_losses(const Body& body, const std::string& label, Reporter& reporter) {
  std::vector<std::string> lost;
  const auto lose = [&](bool present, const char* what) {
    if (present) lost.emplace_back(what);
  };
  lose(has_velocity(body), "the velocity");
  lose(body.linear_damping != 0 || body.angular_damping != 0, "the damping");
  lose(body.gravity_scale != 1, "the gravity scale");
  lose(inverse_inertia(body) == 0, "the locked rotation");
  lose(std::ranges::any_of(body.colliders, is_sensor), "the sensors");
  if (!lost.empty()) reporter.report<codes::reskate_left_out>(body, listing(lost), label);
}

/// The solid shapes as seen from `frame`, with lines as the thinnest capsules.
std::vector<Shape> solids_of(const Body& body, const Pose& frame) {
  std::vector<Shape> solids;
  for (const Collider& collider : body.colliders) {
    if (is_sensor(collider)) continue;
    const Shape shape = transformed(collider.shape, to_local(frame, body.pose));
    const Core core(shape);
    if (!is_line(shape)) solids.push_back(shape);
    for (std::size_t i = 0; is_line(shape) && i < core.segment_count(); ++i) {
      solids.emplace_back(Capsule{core.segment(i)[0], core.segment(i)[1], radius_range.lower});
    }
  }
  return solids;
}

/// At the centre of mass, along the principal axes that lie nearest the body's own.
Pose principal_frame(const Body& body) {
  Pose frame{world_center(body), body.pose.angle};
  const Spread spread = spread_of(solids_of(body, frame));
  constexpr double raster_noise = 0.005;
  if (std::abs(spread.xy) > raster_noise * (spread.xx + spread.yy)) {
    frame.angle += std::atan(2 * spread.xy / (spread.xx - spread.yy)) / 2;
  }
  return frame;
}

/// For a body whose rotation was locked: that of its mass spread evenly over its shapes.
double even_inertia(std::span<const Shape> solids, double mass) {
  MassProperties whole;
  for (const Shape& solid : solids) whole = combined(whole, mass_of(solid));
  if (whole.mass == 0) return 0;
  return mass * (whole.inertia / whole.mass + dot(whole.center, whole.center));
}

/// The moments about x and y. The level's own moment, about z, is shared between them as the area
/// is spread, and each gains that of the capsules' thickness.
Vec2 moments_in_plane(const MassProperties& mass, const Spread& spread,
                      std::span<const Capsule> capsules) {
  double thickness = 0;  // the mean of z squared
  double area = 0;
  for (const Capsule& capsule : capsules) {
    thickness += area_of(capsule) * square(capsule.radius) / 5;
    area += area_of(capsule);
  }
  const auto moment = [&](double across) {
    return std::clamp(
        mass.inertia * across / (spread.xx + spread.yy) + mass.mass * thickness / area,
        inertia_range.lower, inertia_range.upper);
  };
  return {moment(spread.yy), moment(spread.xx)};
}

bool within_limits(const Body& body, std::span<const Shape> solids, const std::string& label,
                   Reporter& reporter) {
  const std::size_t errors = reporter.error_count();
  const auto check = [&](const char* what, double value, const char* unit, Range range) {
    if (value >= range.lower && value <= range.upper) return;
    reporter.report<codes::reskate_out_of_range>(body, label, what, value, unit, range.lower,
                                                 range.upper);
  };
  double reach = 0;
  for (const Shape& solid : solids) {
    const Core core(solid);
    for (const Vec2 point : core.points()) {
      reach = std::max({reach, std::abs(point.x), std::abs(point.y)});
    }
    if (!core.filled()) check("a radius", core.radius(), "m", radius_range);
  }
  check("a mass", body.mass.mass, "kg", mass_range);
  check("an inertia", body.mass.inertia, "kg m^2", inertia_range);
  check("a reach from its centre", reach, "m", {0, max_reach});
  check("a distance from the origin", length(body.pose.position), "m", {0, max_distance});
  return reporter.error_count() == errors;
}

void make_of_capsules(Body& body, const std::string& label, Reporter& reporter) {
  const Pose frame = principal_frame(body);
  const std::vector<Shape> solids = solids_of(body, frame);
  if (inverse_inertia(body) == 0) body.mass.inertia = even_inertia(solids, body.mass.mass);
  body.pose = frame;
  body.mass.center = {};
  if (!within_limits(body, solids, label, reporter)) return;

  const Fit fit = fit_capsules(solids);
  reporter.report<codes::reskate_fit>(body, label, counted(fit.capsules.size(), "capsule"),
                                      100 * fit.area_error, fit.outline_error);
  body.properties = {{"moments", moments_in_plane(body.mass, spread_of(solids), fit.capsules)}};
  Collider pattern;
  for (const Collider& collider : body.colliders) {
    if (!is_sensor(collider)) pattern.covers.push_back(collider.lineage.source);
  }
  body.colliders.assign(fit.capsules.size(), pattern);
  for (std::size_t i = 0; i < fit.capsules.size(); ++i) body.colliders[i].shape = fit.capsules[i];
}

}  // namespace

void lower(Scene& scene, Lowering& lowering) {
  Reporter& reporter = lowering.reporter;
  const std::set<int> chosen = chosen_bodies(scene, lowering);
  if (!reporter.failed()) check_count(scene, chosen, lowering);
  if (reporter.failed()) return;

  reporter.report<codes::reskate_world>({}, chosen.size(), counted(scene.bodies.size(), "body"));
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    const Joint& joint = scene.joints[i];
    if (!chosen.contains(joint.body_a) && !chosen.contains(joint.body_b)) continue;
    reporter.report<codes::reskate_left_out>(
        joint, joint_label(scene, i),
        body_label(scene, chosen.contains(joint.body_a) ? joint.body_a : joint.body_b));
  }
  scene.joints.clear();
  scene.images.clear();
  apply_offset(scene, lowering);

  std::vector<bool> doomed(scene.bodies.size(), true);
  for (const int index : chosen) {
    doomed[index] = false;
    const std::string label = body_label(scene, index);
    report_losses(scene.bodies[index], label, reporter);
    make_of_capsules(scene.bodies[index], label, reporter);
    if (scene.bodies[index].name.empty()) scene.bodies[index].name = label;
  }
  remove_bodies(scene, doomed);
}

}  // namespace fx2dio::reskate
