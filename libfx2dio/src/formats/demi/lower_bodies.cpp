// A moving body that does not fit one entity becomes several that are welded together. Each that
// bears a load has an equal share of the mass, at the body's own centre, which makes the welds as
// firm as they can be.
#include <algorithm>
#include <numeric>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/demi.hpp"
#include "formats/demi/links.hpp"
#include "formats/demi/passes.hpp"
#include "formats/demi/slots.hpp"
#include "geometry/density.hpp"
#include "geometry/mass.hpp"
#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"
#include "scene/labels.hpp"
#include "scene/solids.hpp"
#include "text/listing.hpp"

namespace fx2dio::demi {
namespace {

/// Of the mass's radius of gyration for its centre, and of the inertia for that.
constexpr double mass_tolerance = 0.002;
/// A dynamic entity keeps one of its four solid slots free for ballast.
constexpr std::size_t most_beside_ballast = 3;
/// Of a loaded entity's mass, for one that only carries sensors.
constexpr double sensor_weight = 0.005;
/// A smaller restitution gives a bounce of under a twentieth of the drop.
constexpr double visible_restitution = 0.22;

using Load = std::vector<Collider>;

Slots slots_of(const Load& load) {
  Slots taken;
  for (const Collider& collider : load)
    taken.set(slot_for(collider.shape, taken).value_or(edge_slot));
  return taken;
}

/// First fit. A load that has turned a kind of shape away is not offered that kind again.
std::vector<Load> packed(Load colliders, std::size_t most) {
  std::vector<Load> loads(1);
  std::vector<Slots> taken(1);
  std::array<std::size_t, collider_types.size()> first_open{};
  for (Collider& collider : colliders) {
    std::size_t& at = first_open[slot_for(collider.shape, {}).value_or(edge_slot)];
    for (;; ++at) {
      if (at == loads.size()) {
        loads.emplace_back();
        taken.emplace_back();
      }
      const auto slot = slot_for(collider.shape, taken[at]);
      if (!slot || loads[at].size() == most) continue;
      taken[at].set(*slot);
      loads[at].push_back(std::move(collider));
      break;
    }
  }
  return loads;
}

bool densities_give_mass(const Body& body) {
  const MassProperties got = mass_of_colliders(body);
  const MassProperties& wanted = body.mass;
  if (std::abs(got.mass - wanted.mass) > mass_tolerance * wanted.mass) return false;
  // A body that nothing can turn keeps its starting spin, and so shows its centre.
  if (body.fixed_rotation) {
    return body.angular_velocity == 0 ||
           distance(got.center, wanted.center) <= mass_tolerance * length(bounds_of(body).size());
  }
  return square(distance(got.center, wanted.center) / mass_tolerance) <=
             wanted.inertia / wanted.mass &&
         std::abs(got.inertia - wanted.inertia) <= mass_tolerance * wanted.inertia;
}

/// Returns whether the colliders' densities could be made to give the body's mass.
bool match_mass(Body& body) {
  if (densities_give_mass(body)) return true;
  match_density_to_mass(body);
  return densities_give_mass(body);
}

/// A disc or a square with the body's mass, centre and inertia, which meets nothing.
void add_ballast(Body& body) {
  constexpr double least_gyration = 0.005;  // m; a smaller polygon has no area in Box2D
  const double gyration = std::max(std::sqrt(body.mass.inertia / body.mass.mass), least_gyration);
  const double side = std::sqrt(6.0) * gyration;
  Collider ballast{.shape = Circle{body.mass.center, std::sqrt(2.0) * gyration},
                   .filter = {.category = 0, .mask = 0}};
  if (!slot_for(ballast.shape, slots_of(body.colliders))) {
    ballast.shape = polygon_of({{body.mass.center}, {side, side}});
  }
  ballast.density = body.mass.mass / area_of(ballast.shape);
  for (Collider& collider : body.colliders) collider.density = 0;
  body.colliders.push_back(std::move(ballast));
}

int add_piece(Scene& scene, Pieces& pieces, int body) {
  pieces[body].push_back(static_cast<int>(scene.bodies.size()));
  scene.bodies.push_back(empty_piece_of(scene.bodies[body]));
  return pieces[body].back();
}

/// Moves a distance joint's end to a new piece. A piece that can turn has its origin at the anchor,
/// since the engine's anchors do not turn.
void move_to_pin(Scene& scene, Pieces& pieces, int& body, Vec2& anchor) {
  body = add_piece(scene, pieces, body);
  Body& pin = scene.bodies[body];
  if (!is_dynamic(pin)) return;
  const Vec2 at = to_world(pin.pose, anchor);
  pin.velocity = velocity_at(pin, at);
  pin.pose.position = at;
  pin.mass.center -= std::exchange(anchor, {});
}

void place_distance_joint(Scene& scene, int index, Pieces& pieces, std::vector<bool>& owns_one,
                          Reporter& reporter) {
  Joint joint = scene.joints[index];
  double& length = std::get<Distance>(joint.kind).length;
  length = std::max(length, least_joint_length);
  for (const auto& [body, anchor] :
       {std::tie(joint.body_a, joint.anchor_a), std::tie(joint.body_b, joint.anchor_b)}) {
    const Body& holder = scene.bodies[body];
    if (anchor == Vec2{}) continue;
    if (inverse_inertia(holder) > 0) {
      move_to_pin(scene, pieces, body, anchor);
    } else if (holder.type != BodyType::fixed && holder.angular_velocity != 0) {
      reporter.report<codes::demi_joint_emulated>(
          joint, joint_label(scene, index), "hangs from an added body, which turns its anchor");
      move_to_crank(scene, Joint(joint), body, anchor);
      add_ballast(scene.bodies[body]);
    }
  }
  owns_one.resize(scene.bodies.size() + 1);
  const bool cheaper_at_b = !is_dynamic(scene.bodies[joint.body_b]);
  if (owns_one[joint.body_a] && (!owns_one[joint.body_b] || cheaper_at_b)) reverse(joint);
  if (owns_one[joint.body_a]) move_to_pin(scene, pieces, joint.body_a, joint.anchor_a);
  owns_one[joint.body_a] = true;
  scene.joints[index] = std::move(joint);
}

bool is_sensor(const Collider& collider) { return collider.surface.sensor; }

bool is_solid(const Collider& collider) { return !is_sensor(collider) && !is_ballast(collider); }

/// The first piece holds the body's joints, and one with neither solids nor sensors a rod.
bool bears_load(const Scene& scene, const std::vector<int>& pieces, int piece) {
  const Load& load = scene.bodies[piece].colliders;
  return piece == pieces.front() || std::ranges::any_of(load, is_solid) ||
         std::ranges::none_of(load, is_sensor);
}

/// Box2D stops a fall onto an unmoved body without heeding joints, so only the piece that hits
/// rebounds, and the others pull it down again.
void report_lost_bounces(const Scene& scene, const Pieces& pieces, Reporter& reporter) {
  const double of_terrain = bounciest_terrain(scene);
  for (int i = 0; i < std::ssize(pieces); ++i) {
    double restitution = of_terrain;
    int loaded = 0;
    for (const int piece : pieces[i]) {
      restitution = std::max(restitution, restitution_of(scene.bodies[piece]));
      loaded += bears_load(scene, pieces[i], piece) ? 1 : 0;
    }
    if (is_dynamic(scene.bodies[i]) && loaded > 1 && restitution >= visible_restitution)
      reporter.report<codes::demi_bounce_lost>(scene.bodies[i], body_label(scene, i));
  }
}

void share_mass(Scene& scene, const std::vector<int>& pieces) {
  std::vector<double> weights;
  weights.reserve(pieces.size());
  for (const int index : pieces)
    weights.push_back(bears_load(scene, pieces, index) ? 1 : sensor_weight);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const int index = pieces[i];
    Body& piece = scene.bodies[index];
    piece.mass.mass *= weights[i] / total;
    piece.mass.inertia *= weights[i] / total;
    add_ballast(piece);
    if (index == pieces.front()) continue;
    Joint weld{.kind = Weld{},
               .body_a = index,
               .body_b = pieces.front(),
               .anchor_a = piece.mass.center,
               .anchor_b = scene.bodies[pieces.front()].mass.center};
    weld.lineage = piece.lineage;
    scene.joints.push_back(std::move(weld));
  }
}

bool fits_without_ballast(Body& body) {
  return body.colliders.size() <= collider_types.size() &&
         packed(body.colliders, collider_types.size()).size() == 1 && match_mass(body);
}

void deal_colliders(Scene& scene, int index, Pieces& pieces) {
  Body& body = scene.bodies[index];
  if (body.colliders.size() < 2) return;
  if (is_dynamic(body)) {
    if (pieces[index].size() == 1 && fits_without_ballast(body)) return;
    std::stable_partition(body.colliders.begin(), body.colliders.end(), is_solid);
  }
  const std::size_t most = is_dynamic(body) ? most_beside_ballast : collider_types.size();
  std::vector<Load> loads = packed(std::move(body.colliders), most);
  for (std::size_t i = 0; i < loads.size(); ++i) {
    scene.bodies[i == 0 ? index : add_piece(scene, pieces, index)].colliders = std::move(loads[i]);
  }
}

void split_body(Scene& scene, int index, Pieces& pieces, Reporter& reporter) {
  deal_colliders(scene, index, pieces);
  Body& body = scene.bodies[index];
  const bool dynamic = is_dynamic(body);
  if (pieces[index].size() > 1) {
    reporter.report<codes::demi_body_split>(
        body, body_label(scene, index), counted(pieces[index].size(), "entity"),
        dynamic ? ", welded, each with a collider that only gives mass" : "");
    if (dynamic) share_mass(scene, pieces[index]);
  } else if (dynamic && !match_mass(body)) {
    if (is_part(body)) reporter.report<codes::demi_ballast>(body, body_label(scene, index));
    add_ballast(body);
  }
}

}  // namespace

Body empty_piece_of(Body& body) {
  Load colliders = std::exchange(body.colliders, {});  // there may be thousands not to copy
  Body piece = body;
  body.colliders = std::move(colliders);
  piece.visuals.clear();
  piece.properties.clear();
  if (piece.lineage.role == Role::original) piece.lineage.role = Role::piece;
  return piece;
}

Pieces split_bodies(Scene& scene, Lowering& lowering) {
  const int count = static_cast<int>(scene.bodies.size());
  Pieces pieces(count);
  for (int i = 0; i < count; ++i) {
    Body& body = scene.bodies[i];
    if (is_dynamic(body) && body.mass.inertia == 0) body.fixed_rotation = true;
    pieces[i] = {i};
  }
  std::vector<bool> owns_distance_joint;
  for (int i = 0, joints = static_cast<int>(scene.joints.size()); i < joints; ++i) {
    if (!std::holds_alternative<Distance>(scene.joints[i].kind)) continue;
    place_distance_joint(scene, i, pieces, owns_distance_joint, lowering.reporter);
  }
  for (int i = 0; i < count; ++i) split_body(scene, i, pieces, lowering.reporter);
  report_lost_bounces(scene, pieces, lowering.reporter);
  return pieces;
}

}  // namespace fx2dio::demi
