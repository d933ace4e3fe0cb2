#include "lowering/box2d/lower.hpp"

#include <algorithm>
#include <unordered_map>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/demi.hpp"
#include "formats/demi/passes.hpp"
#include "formats/extent.hpp"
#include "lowering/waking.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"
#include "text/number.hpp"

namespace fx2dio::demi {
namespace {

void scale_gravity(Scene& scene, Reporter& reporter) {
  if (scene.gravity.x != 0) {
    reporter.report<codes::demi_sideways_gravity>(scene, number_text(scene.gravity.x));
  }
  const double scale = scene.gravity.y / gravity.y;
  if (scale != 1) reporter.report<codes::demi_gravity_scaled>(scene, number_text(scale + 0.0));
  for (Body& body : scene.bodies) body.gravity_scale *= scale;
  scene.gravity = gravity;
}

void limit_restitution(Scene& scene, Reporter& reporter) {
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    double most = 0;
    for (Collider& collider : scene.bodies[i].colliders) {
      most = std::max(most, collider.surface.restitution);
      collider.surface.restitution = std::clamp(collider.surface.restitution, 0.0, 1.0);
    }
    if (most <= 1) continue;
    reporter.report<codes::demi_bounce_limited>(scene.bodies[i], body_label(scene, i),
                                                number_text(most));
  }
}

/// Box2D 2.3 wakes a body that is merely near another, which starts most levels saved asleep.
void wake_sleepers(Scene& scene, const JointedPairs& apart) {
  const std::vector<int> undisturbed = undisturbed_sleepers(scene, apart);
  for (Body& body : scene.bodies) body.awake = body.awake || is_dynamic(body);
  for (const int body : undisturbed) scene.bodies[body].awake = false;
}

/// Cold joints give way by the square of the step, so a project with joints gets a shorter one, if
/// the engine can afford that: it searches all its entities for each contact in each step.
void adopt_engine_rules(Scene& scene, const Rules& source, Lowering& lowering) {
  constexpr double firm_rate = 240;           // steps a second
  constexpr std::size_t most_pairs = 50'000;  // of a moving body and a collider
  const double source_rate = source.steps_per_second;
  scene.rules = engine_rules;
  double& rate = scene.rules.steps_per_second;
  if (names_project(lowering.options.output)) {
    rate = std::clamp(source_rate, 1 / timestep_range.upper, 1 / timestep_range.lower);
    std::size_t colliders = 0;
    for (const Body& body : scene.bodies) colliders += body.colliders.size();
    const bool affordable =
        colliders * std::ranges::count_if(scene.bodies, is_dynamic) <= most_pairs;
    if (!source.quirks.joints_start_cold && !scene.joints.empty() && affordable)
      rate = std::max(rate, firm_rate);
  }
  if (rate == source_rate) return;
  for (Joint& joint : scene.joints) {
    auto* motor = std::get_if<MotorJoint>(&joint.kind);
    if (motor == nullptr) continue;
    motor->correction_factor = std::min(motor->correction_factor * source_rate / rate, 1.0);
  }
  lowering.reporter.report<codes::demi_step_changed>(scene, number_text(rate),
                                                     number_text(source_rate));
}

void report_losses(const Scene& scene, Reporter& reporter) {
  std::size_t properties = scene.properties.size();
  for (const Joint& joint : scene.joints) properties += joint.properties.size();
  for (const Body& body : scene.bodies) {
    properties += std::ranges::count_if(body.properties, [](const Property& property) {
      return property.name != "name" && property.name != "tags" && property.name != "color";
    });
    for (const Collider& collider : body.colliders) properties += collider.properties.size();
  }

  const Rules& rules = scene.rules;
  std::vector<std::string> lost;
  if (!scene.images.empty()) lost.push_back(counted(scene.images.size(), "image"));
  if (properties > 0) lost.push_back(counted(properties, "custom property"));
  if (rules.velocity_iterations != engine_rules.velocity_iterations ||
      rules.position_iterations != engine_rules.position_iterations) {
    lost.emplace_back("the solver's iteration counts");
  }
  if (!lost.empty()) reporter.report<codes::demi_left_out>(scene, listing(lost));
}

/// The engine's validator searches the raw text for quotes, "id" and schemes such as "asset://".
std::string safe_id(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\' || c == ':'; }, '_');
  return name == "id" ? "id_" : name;
}

/// The first to have a name keeps it.
void make_ids(Scene& scene) {
  std::unordered_map<std::string, int> last_number;
  last_number.reserve(scene.bodies.size());
  std::vector<Body*> repeats;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    Body& body = scene.bodies[i];
    const int number = body.lineage.source == no_index ? static_cast<int>(i) : body.lineage.source;
    body.name = body.name.empty() ? fmt::format("body_{}", number) : safe_id(std::move(body.name));
    if (!last_number.try_emplace(body.name, 1).second) repeats.push_back(&body);
    for (Collider& collider : body.colliders) collider.layer = safe_id(collider.layer);
  }
  for (Body* body : repeats) {
    const std::string stem = body->name;
    do {
      body->name = fmt::format("{}_{}", stem, ++last_number[stem]);
    } while (!last_number.try_emplace(body->name, 1).second);
  }
  // A joint has no name of its own: game code finds it on its entity.
  for (Joint& joint : scene.joints) joint.name = scene.bodies[joint.body_a].name;
  if (!scene.layers) return;
  for (Layer& layer : *scene.layers) {
    layer.name = safe_id(layer.name);
    for (std::string& other : layer.collides_with) other = safe_id(other);
  }
}

}  // namespace

void lower(Scene& scene, Lowering& lowering) {
  const Rules source = scene.rules;
  lower_to_box2d(scene, lowering);
  report_losses(scene, lowering.reporter);
  scene.images.clear();
  const JointedPairs apart(scene);
  if (!source.quirks.only_touch_wakes) wake_sleepers(scene, apart);
  adopt_engine_rules(scene, source, lowering);
  if (!source.quirks.joints_start_cold) report_overloads(scene, lowering.reporter);

  replace_springs(scene, source.steps_per_second, lowering);
  replace_joints(scene, lowering);
  close_loops(scene, lowering);
  scale_gravity(scene, lowering.reporter);
  limit_restitution(scene, lowering.reporter);
  simplify_outlines(scene, lowering);
  const Pieces pieces = split_bodies(scene, lowering);
  assign_joints(scene, pieces, part_terrain(scene, pieces, apart), lowering);
  replace_groups(scene, pieces, apart, lowering);
  make_ids(scene);
  // The shapes that stand in for an inertia are as large as it asks.
  check_extent(scene, lowering.reporter);
}

}  // namespace fx2dio::demi
