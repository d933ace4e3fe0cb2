#include "lowering/box2d/lower.hpp"

#include <algorithm>
#include <unordered_map>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/demi.hpp"
#include "formats/demi/passes.hpp"
#include "scene/extent.hpp"
#include "text/listing.hpp"
#include "text/number.hpp"

namespace fx2dio::demi {
namespace {

void scale_gravity(Scene& scene, Reporter& reporter) {
  if (scene.gravity.x != 0) {
    reporter.report<codes::demi_sideways_gravity>(scene, number_text(scene.gravity.x));
  }
  for (Body& body : scene.bodies) body.gravity_scale *= scene.gravity.y / gravity.y;
  scene.gravity = gravity;
}

void report_losses(const Scene& scene, Lowering& lowering) {
  std::size_t properties = scene.properties.size();
  for (const Joint& joint : scene.joints) properties += joint.properties.size();
  for (const Body& body : scene.bodies) {
    properties += std::ranges::count_if(body.properties, [](const Property& property) {
      return property.name != "name" && property.name != "tags" && property.name != "color";
    });
    for (const Collider& collider : body.colliders) properties += collider.properties.size();
  }

  const Rules& rules = scene.rules;
  const Rules own;
  const double step = 1 / rules.steps_per_second;
  const bool keeps_rate = names_project(lowering.options.output)
                              ? step >= timestep_range.lower && step <= timestep_range.upper
                              : rules.steps_per_second == own.steps_per_second;
  std::vector<std::string> lost;
  if (!scene.images.empty()) lost.push_back(counted(scene.images.size(), "image"));
  if (properties > 0) lost.push_back(counted(properties, "custom property"));
  if (!keeps_rate) lost.push_back(number_text(rules.steps_per_second) + " steps a second");
  if (rules.velocity_iterations != own.velocity_iterations ||
      rules.position_iterations != own.position_iterations) {
    lost.emplace_back("the solver's iteration counts");
  }
  if (!lost.empty()) lowering.reporter.report<codes::demi_left_out>(scene, listing(lost));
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
  std::vector<Body*> repeats;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    Body& body = scene.bodies[i];
    const int number = body.lineage.source == no_index ? static_cast<int>(i) : body.lineage.source;
    body.name = body.name.empty() ? fmt::format("body_{}", number) : safe_id(body.name);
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
  lower_to_box2d(scene, lowering);
  report_losses(scene, lowering);
  scene.images.clear();
  scale_gravity(scene, lowering.reporter);
  replace_joints(scene, lowering);
  simplify_outlines(scene, lowering);
  const Split split = split_bodies(scene, lowering);
  assign_joints(scene, split, lowering);
  replace_groups(scene, split, lowering);
  make_ids(scene);
  // The shapes that stand in for an inertia are as large as it asks.
  check_extent(scene, lowering.reporter);
}

}  // namespace fx2dio::demi
