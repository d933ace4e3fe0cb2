#include "verify/motion/terrain_probes.hpp"

#include <algorithm>
#include <map>

#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "verify/random.hpp"

namespace fx2dio::comparison {
namespace {

// Lengths are in m at scale 1.
constexpr double ball_radius = 0.2;
constexpr double standoff = 0.6;
constexpr double throw_speed = 3;      // m/s; it lands well above any bounce threshold
constexpr double throw_slant = 0.4;    // rad from the face's normal, so that friction tells
constexpr double throw_seconds = 0.6;  // time enough to land and rebound
constexpr std::size_t most_viewpoints = 24;
constexpr int most_attempts = 96;
constexpr int rays_in_a_fan = 16;
constexpr double ray_length = 30;

/// A random point of the part's outline, and the way out from it.
std::pair<Vec2, Vec2> point_on(const Part& part, Random& random) {
  const Core core(part.shape);
  const auto [from, to] = core.segment(random.below(core.segment_count()));
  Vec2 outward = from == to ? random.direction() : -perpendicular(normalized(to - from));
  if (!core.filled()) outward = random.sign() * outward;
  return {from + random.between(0.2, 0.8) * (to - from) + core.radius() * outward, outward};
}

bool is_clear(const Context& context, const Parts& parts, Vec2 point) {
  const double room = 2 * ball_radius * context.scale;
  bool clear = true;
  for (const int side : sides) {
    parts.trees[side].for_each_within(Bounds{point, point}.grown(room), [&](int index) {
      const Part& near = parts.of[side][index];
      return clear = clear && (near.substance != Substance::solid ||
                               signed_distance(near.shape, point) > room);
    });
    clear = clear && room_to_walls(context.scene(side), point - context.offset(side)) > room;
  }
  return clear;
}

Body ball_at(const Context& context, int side, const Viewpoint& viewpoint) {
  const double radius = ball_radius * context.scale;
  // No friction is the only friction that two ways of mixing agree on.
  const double friction = context.same_engine ? 0.5 : 0;
  Collider collider{.shape = Circle{{}, radius}, .surface = {friction, friction}};
  collider.filter = {0xFFFF, 0xFFFF, std::numeric_limits<std::int16_t>::min()};
  const double climb =
      std::max(0.0, -dot(context.scene(0).gravity, viewpoint.inward)) * standoff * context.scale;
  const double speed = std::sqrt(square(throw_speed) * context.scale + 2 * climb);
  Body ball{.type = BodyType::dynamic,
            .pose = {viewpoint.point - context.offset(side)},
            .velocity = speed * rotated(viewpoint.inward, throw_slant),
            .mass = {1, {}, square(radius) / 2},
            .colliders = {collider}};
  ball.name = "ball";
  return ball;
}

/// Both get A's gravity, since it is the terrain that is on trial.
/// Walls are left out unless both sides have them, and so are the colliders that do their job.
std::shared_ptr<const Scene> terrain_with_balls(const Context& context, const Parts& parts,
                                                int side, std::span<const Viewpoint> viewpoints) {
  const Scene& whole = context.scene(side);
  Scene scene{.gravity = context.scene(0).gravity, .rules = whole.rules, .sources = whole.sources};
  if (context.scene(other(side)).walls) scene.walls = whole.walls;
  scene.bodies.assign(whole.bodies.size(), Body{.active = false});
  for (const int body : context.pairing.wholes[terrain][side])
    scene.bodies[body] = whole.bodies[body];
  for (const Part& part : parts.of[side]) {
    if (part.whole == terrain && part.substance == Substance::inert) {
      scene.bodies[part.id.body].colliders[part.id.collider].filter = {0, 0, 0};
    }
  }
  for (const Viewpoint& viewpoint : viewpoints)
    scene.bodies.push_back(ball_at(context, side, viewpoint));
  return std::make_shared<const Scene>(std::move(scene));
}

/// What a ray and a companion on either side of it meet. An outline that is off by its tolerance
/// moves a grazing ray's hit a long way, but not beyond those of the companions.
struct Sighting {
  Range distances{unlimited, 0};
  std::optional<RayHit> hit;  ///< of the ray itself
};

constexpr std::array companions{0.0, -1.0, 1.0};

std::vector<Sighting> sightings_of(const Context& context, int side, std::span<const Ray> rays,
                                   double tolerance) {
  std::vector<Ray> bundle;
  for (const Ray& ray : rays) {
    for (const double aside : companions) {
      const Vec2 move =
          aside * tolerance * perpendicular(normalized(ray.to - ray.from)) - context.offset(side);
      bundle.push_back({ray.from + move, ray.to + move});
    }
  }
  const std::vector<std::optional<RayHit>> hits = World(context.scene(side)).cast_rays(bundle);
  std::vector<Sighting> sightings(rays.size());
  for (std::size_t i = 0; i < hits.size(); ++i) {
    Sighting& sighting = sightings[i / companions.size()];
    const double reached = (hits[i] ? hits[i]->fraction : 1) * ray_length * context.scale;
    sighting.distances = {std::min(sighting.distances.lower, reached),
                          std::max(sighting.distances.upper, reached)};
    if (i % companions.size() == 0) sighting.hit = hits[i];
  }
  return sightings;
}

std::optional<Finding> ray_finding(const Context& context, const Ray& ray,
                                   const Both<const Sighting*>& seen, double tolerance) {
  const int nearer = seen[0]->distances.upper < seen[1]->distances.upper ? 0 : 1;
  const double gap = seen[other(nearer)]->distances.lower - seen[nearer]->distances.upper;
  const std::optional<RayHit>& hit = seen[nearer]->hit;
  if (gap <= 2 * tolerance || !hit) return {};

  const Collider& collider =
      context.body(nearer, hit->collider.body).colliders[hit->collider.collider];
  Site site{.place = hit->point + context.offset(nearer)};
  if (substance_of(collider) != Substance::solid ||
      is_behind_walls(context, other(nearer), site.place))
    return {};
  site.bodies[nearer] = hit->collider.body;
  site.colliders[nearer] = hit->collider.collider;
  const auto text = [&](int side) -> std::string {
    const std::optional<RayHit>& own = seen[side]->hit;
    if (!own) return "nothing";
    Both<int> bodies = neither;
    bodies[side] = own->collider.body;
    return fmt::format("{} after {:.3g} m", label_of(context, bodies),
                       own->fraction * distance(ray.from, ray.to));
  };
  Finding finding =
      finding_at(context, site, codes::ray_differs,
                 fmt::format(codes::ray_differs.message, ray.from.x, ray.from.y, text(0), text(1)));
  finding.stage = Stage::probes;
  finding.error = gap;
  finding.unit = "m";
  return finding;
}

}  // namespace

std::vector<Viewpoint> viewpoints_of(const Context& context, const Parts& parts,
                                     std::uint32_t seed) {
  // Terrain gets three turns in four, however many moving parts there are.
  Both<Both<std::vector<const Part*>>> solids;
  for (const int side : sides) {
    for (const Part& part : parts.of[side]) {
      if (part.substance == Substance::solid)
        solids[side][part.whole == terrain ? 0 : 1].push_back(&part);
    }
  }
  Random random(seed);
  std::vector<Viewpoint> viewpoints;
  for (int attempt = 0; attempt < most_attempts && viewpoints.size() < most_viewpoints; ++attempt) {
    const int side = attempt % 2;
    const std::vector<const Part*>& pool = solids[side][attempt % 8 < 6 ? 0 : 1];
    if (pool.empty()) continue;
    const Part& part = *pool[random.below(pool.size())];
    const auto [face, outward] = point_on(part, random);
    const Vec2 point = face + standoff * context.scale * outward;
    if (!is_clear(context, parts, point)) continue;
    viewpoints.push_back(
        {point, -outward, site_of(parts, side, part).bodies, part.whole == terrain});
  }
  return viewpoints;
}

std::optional<Trial> throw_trial(const Context& context, const Parts& parts,
                                 std::span<const Viewpoint> viewpoints, double seconds) {
  std::vector<Viewpoint> throws;
  std::ranges::copy_if(viewpoints, std::back_inserter(throws), &Viewpoint::on_terrain);
  if (throws.empty()) return {};
  Trial trial{.stage = Stage::probes,
              .name = "thrown balls",
              .occasion = "after its throw",
              .times = sample_times(std::min(seconds, throw_seconds * std::sqrt(context.scale)))};
  for (const int side : sides)
    trial.scenes[side] = terrain_with_balls(context, parts, side, throws);
  trial.perturbations =
      perturbations_for(context, {{Perturbation::jostled, Perturbation::jostled_back}});
  for (const Viewpoint& viewpoint : throws) {
    const auto ball = [&](int side) {
      return static_cast<int>(context.scene(side).bodies.size() + trial.targets.size());
    };
    trial.tracks.push_back({subject_of(context, 0, ball(0)), {ball(0), ball(1)}, viewpoint.point});
    trial.targets.push_back(viewpoint.body);
  }
  return trial;
}

RayResult cast_fans(const Context& context, std::span<const Viewpoint> viewpoints) {
  std::vector<Ray> rays;
  for (const Viewpoint& viewpoint : viewpoints) {
    for (int i = 0; i < rays_in_a_fan; ++i) {
      const Vec2 direction = rotated(viewpoint.inward, 2 * pi * i / rays_in_a_fan);
      rays.push_back({viewpoint.point, viewpoint.point + ray_length * context.scale * direction});
    }
  }
  if (rays.empty()) return {};
  const double tolerance = context.tolerances.position + skin_allowance(context);
  const Both<std::vector<Sighting>> seen{sightings_of(context, 0, rays, tolerance),
                                         sightings_of(context, 1, rays, tolerance)};

  std::map<Both<int>, Finding> by_body;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    if (auto finding = ray_finding(context, rays[i], {&seen[0][i], &seen[1][i]}, tolerance)) {
      by_body.emplace(Both<int>{finding->body_a, finding->body_b}, std::move(*finding));
    }
  }
  RayResult result{.rays = static_cast<int>(rays.size())};
  for (auto& [bodies, finding] : by_body) {
    (result.finding ? result.finding->knock_ons.emplace_back() : result.finding.emplace()) =
        std::move(finding);
  }
  return result;
}

}  // namespace fx2dio::comparison
