#include <algorithm>

#include "diagnostics/codes/rube.hpp"
#include "formats/rube/conventions.hpp"
#include "formats/rube/members.hpp"
#include "formats/rube/rube.hpp"
#include "io/folder.hpp"
#include "scene/limits.hpp"

namespace fx2dio::rube {
namespace {

bool is_editor_project(Node root) { return root["metaworld"].is_map(); }

/// b2dJson leaves these to the game, so an absent one takes Box2D's customary value.
void read_stepping(Members& world, Rules& rules) {
  const auto setting = [&](std::string_view key, double fallback, double least) {
    const Node node = world.get(key);
    const double value = world.number(node, fallback);
    if (value >= least && value <= limits::solver_setting) return value;
    world.values().out_of_range(node, fmt::format("from {} to {}", least, limits::solver_setting));
    return fallback;
  };
  rules.steps_per_second = setting("stepsPerSecond", rules.steps_per_second, 1);
  rules.velocity_iterations = setting("velocityIterations", rules.velocity_iterations, 0);
  rules.position_iterations = setting("positionIterations", rules.position_iterations, 0);
}

Rules read_rules(Members& world) {
  Rules rules;
  read_stepping(world, rules);
  rules.allow_sleep = world.flag("allowSleep");
  rules.auto_clear_forces = world.flag("autoClearForces");
  rules.warm_starting = world.flag("warmStarting");
  rules.continuous = world.flag("continuousPhysics");
  rules.stop_at_first_impact = world.flag("subStepping");
  return rules;
}

std::vector<std::string> read_bit_names(Members& world) {
  Members planes(world.get("collisionbitplanes"), world.values());
  std::vector<std::string> names;
  for (const Node name : world.values().sequence(planes.get("names"))) {
    names.push_back(world.values().text(name));
  }
  planes.finish();
  return names;
}

/// Keeps only the arrays that the writer could not derive again.
void read_mesh(Members& members, Image& image) {
  for (const MeshArray& plain : plain_mesh(image.corners)) {
    const Node array = members.values().sequence(members.get(plain.key));
    bool same = !image.corners.empty() && array.size() == plain.values.size();
    for (std::size_t i = 0; same && i < array.size(); ++i) {
      same = members.number(array.at(i)) == plain.values[i];
    }
    if (array && !same) keep_extra(array, image);
  }
}

Image read_image(Node node, const ValueReader& values, int body_count) {
  Members members(node, values);
  Image image;
  image.file = values.path(members.get("file"));
  image.body = std::max(members.integer("body", no_index), no_index);
  if (image.body >= body_count) {
    values.reporter().report<codes::dangling_image>(node["body"].location(), image.body,
                                                    body_count);
    image.body = no_index;
  }
  image.pose = {members.vector("center"), members.number("angle")};
  image.height = members.number("scale");
  image.aspect_scale = members.number("aspectScale", 1);
  image.opacity = members.number("opacity");
  image.render_order = members.number("renderOrder");
  image.flip = members.flag("flip");
  image.smooth = members.integer("filter", 1) != 0;
  image.tint = values.color(members.get("colorTint"));
  image.corners = members.vectors(members.get("corners"));
  if (!image.corners.empty()) image.corners.resize(4);
  read_mesh(members, image);
  members.finish_object(image);
  return image;
}

}  // namespace

bool recognises(const Document& document) {
  const Node root = document.root();
  const Node first_body = root["body"].at(0);
  const bool has_setting = root["allowSleep"] || root["stepsPerSecond"] || root["warmStarting"];
  const bool has_gravity = root["gravity"]["y"] || root["gravity"].number() == 0.0;
  const bool has_bodies = root["body"].is_sequence();
  const int signs = has_setting + has_gravity + has_bodies;
  return is_editor_project(root) || signs >= 2 || first_body["fixture"] ||
         (signs == 1 && root.size() == 1 && document.syntax() == Syntax::json);
}

Scene read(const Document& document, ReadContext& context) {
  const ValueReader values(context.reporter);
  const Node root = document.root();
  Scene scene;
  if (is_editor_project(root)) {
    context.reporter.report<codes::editor_project>(root["metaworld"].key_location());
    return scene;
  }

  Members world(root, values);
  scene.asset_folder = folder_of(document.source().name());
  scene.gravity = world.vector("gravity");
  scene.rules = read_rules(world);
  scene.bit_names = read_bit_names(world);
  scene.bodies.reserve(root["body"].size());
  world.for_each("body", [&](Node body) { scene.bodies.push_back(read_body(body, values)); });
  read_joints(world, scene);
  scene.images.reserve(root["image"].size());
  world.for_each("image", [&](Node image) {
    scene.images.push_back(read_image(image, values, static_cast<int>(scene.bodies.size())));
  });
  world.finish_object(scene);
  return scene;
}

}  // namespace fx2dio::rube
