#include <algorithm>

#include "diagnostics/codes/demi.hpp"
#include "diagnostics/codes/input.hpp"
#include "formats/demi/components.hpp"
#include "geometry/polygons.hpp"
#include "scene/limits.hpp"

namespace fx2dio::demi {
namespace {

/// Neighbouring tiles of one row, in pixels from the map's lower left corner.
struct Run {
  std::string name;
  std::string layer;
  Vec2 center;
  Vec2 size;
};

void add_runs(Node layer, Vec2 tile, Vec2 map, std::vector<Run>& runs, const ValueReader& values) {
  const Node tiles = values.sequence(values.required(layer, "tiles", "a tilemap layer"));
  if (!tiles) return;
  if (static_cast<double>(tiles.size()) != map.x * map.y || tiles.size() == 0) {
    return values.wrong_type(tiles, fmt::format("a list of {} by {} tiles", map.x, map.y));
  }
  const std::string name = values.text(layer["name"]);
  const std::string collision_layer = values.text(layer["collision_layer"], "world");
  const auto columns = static_cast<std::size_t>(map.x);
  for (std::size_t row = 0; row * columns < tiles.size(); ++row) {
    for (std::size_t end = 0; end < columns && runs.size() <= limits::bodies; ++end) {
      const std::size_t start = end;
      while (end < columns && values.integer(tiles.at(row * columns + end)) > 0) ++end;
      if (end == start) continue;
      runs.push_back({fmt::format("{}/{}/{}", name, row, start),
                      collision_layer,
                      {(start + end) / 2.0 * tile.x, (map.y - row - 0.5) * tile.y},
                      {(end - start) * tile.x, tile.y}});
    }
  }
}

std::vector<Run> runs_of(Node tilemap, const ValueReader& values) {
  const auto counts = [&](std::string_view key, double least) {
    const Vec2 pair = values.pair(values.required(tilemap, key, "a tilemap"));
    return Vec2{std::max(std::trunc(pair.x), least), std::max(std::trunc(pair.y), least)};
  };
  const Vec2 tile = counts("tile_size", 1);
  const Vec2 map = counts("map_size", 0);
  std::vector<Run> runs;
  for (const Node layer : values.sequence(tilemap["layers"])) {
    if (values.boolean(layer["collision"])) add_runs(layer, tile, map, runs, values);
  }
  return runs;
}

/// Unlike a body, a tilemap follows its parents.
Vec2 world_position(const Entities& entities, int index, const ValueReader& values) {
  Reporter unheard = Reporter::errors_only();  // each transform is reported with its own entity
  const ValueReader quiet(unheard);
  Vec2 position;
  for (std::size_t depth = 0; index != no_index; ++depth) {
    const Entity& entity = entities.all()[index];
    Component fields(entity.components(), "Transform2D", quiet);
    if (!fields) break;
    if (depth == limits::nesting_depth) {
      values.reporter().report<codes::demi_bad_reference>(
          fields["parent"].location(), "the entity", entity.id,
          fmt::format("is its own ancestor, or has over {} ancestors", limits::nesting_depth));
      break;
    }
    const Transform transform = read_transform(fields);
    position = to_world(transform.pose, transform.scaled(position));
    index = entities.parent_of(entity);
  }
  return position;
}

Body body_of(const Run& run, const Entity& entity, Vec2 origin, double pixels, Location location) {
  Body body{.pose = {origin + run.center / pixels}};
  body.name = entity.id + '/' + run.name;
  body.location = location;
  Collider& collider = body.colliders.emplace_back();
  collider.shape = polygon_of({{}, run.size / pixels});
  collider.surface = default_surface;
  collider.density = 1;
  collider.layer = run.layer;
  collider.location = location;
  return body;
}

}  // namespace

void read_tilemaps(const Entities& entities, Project& project, Scene& scene,
                   const ValueReader& values) {
  std::map<std::uint32_t, std::vector<Run>> runs_by_file;
  for (int i = 0; i < std::ssize(entities.all()); ++i) {
    const Entity& entity = entities.all()[i];
    Component fields(entity.components(), "Tilemap2D", values);
    const Node reference = fields["asset"];
    const Node tilemap = reference ? project.asset(reference) : Node();
    if (!tilemap) continue;

    const auto [runs, fresh] = runs_by_file.try_emplace(tilemap.location().file);
    if (fresh) runs->second = runs_of(tilemap, values);
    if (scene.bodies.size() + runs->second.size() > limits::bodies) {
      return values.reporter().report<codes::limit_exceeded>(
          reference.location(), "the number of bodies", limits::bodies);
    }
    const double pixels = fields.number("pixels_per_unit", 16, {0.01, unlimited});
    const Vec2 origin = world_position(entities, i, values);
    for (const Run& run : runs->second) {
      scene.bodies.push_back(body_of(run, entity, origin, pixels, reference.location()));
    }
  }
}

}  // namespace fx2dio::demi
