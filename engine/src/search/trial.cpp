#include "search/trial.hpp"

#include <algorithm>

#include "lowering/lowering.hpp"

namespace fx2dio::search {
namespace {

using namespace comparison;

/// Rises steeply about 1, the edge of the tolerance.
double loss_of(double share) { return 1 - 1 / (1 + square(square(std::min(share, 1e6)))); }

/// A spread that never passes this is a wobble, as of a motor that takes up a load, and not chaos.
constexpr float widest_wobble = 3;

/// Mostly the worst moment; the mean tells a late stray from an early one. The tolerance widens
/// with the source's own wobble.
double loss_of(std::span<const Gap> gaps, const Spread& spread) {
  constexpr double weight_of_worst = 0.5;
  double worst = 0;
  double sum = 0;
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    worst = std::max(worst, loss_of(gaps[i].share() / std::max(1.0, spread[i] / steady_share)));
    sum += worst;
  }
  return gaps.empty() ? 0
                      : std::lerp(sum / static_cast<double>(gaps.size()), worst, weight_of_worst);
}

/// For each entity, the source body whose mass it has: a helper's is the first that it is jointed
/// to.
std::vector<int> donors_of(const Scene& scene) {
  std::vector<int> donors;
  donors.reserve(scene.bodies.size());
  for (const Body& entity : scene.bodies)
    donors.push_back(is_part(entity) ? entity.lineage.source : no_index);
  for (const Joint& joint : scene.joints) {
    for (const auto& [helper, other] :
         {std::pair(joint.body_a, joint.body_b), std::pair(joint.body_b, joint.body_a)}) {
      const Body& donor = scene.bodies[other];
      if (donors[helper] == no_index && is_part(donor) && donor.type == BodyType::dynamic)
        donors[helper] = donors[other];
    }
  }
  return donors;
}

}  // namespace

int source_body_of(const Scene& source, const Body& entity) {
  const auto [role, index] = entity.lineage;
  if (role == Role::image) return source.images[index].body;
  if (role != Role::link) return index;
  const Joint& joint = source.joints[index];
  return source.bodies[joint.body_b].type == BodyType::dynamic ? joint.body_b : joint.body_a;
}

Trial::Trial(const Scene& source, double seconds, std::optional<std::uint32_t> seed)
    : source_(source),
      tolerances_(scaled_to(source, {})),
      kicks_(seed ? seeded_kicks(source, *seed) : std::vector<Kick>{}),
      run_(run_scene(source, kicks_, sample_times(seconds))),
      spreads_(spreads_of(source, kicks_, run_.recording, tolerances_, Perturbation::finer_steps,
                          static_cast<int>(run_.recording.times.size()))) {
  work_ = 5 * run_.work;  // the perturbed run takes four steps for each
  for (int body = 0; body < std::ssize(source.bodies); ++body) {
    Path& path = paths_.emplace_back();
    if (source.bodies[body].type != BodyType::dynamic) continue;
    path = path_of(run_.recording, body, world_center(source.bodies[body]));
    const Spread& spread = spreads_[body];
    if (!spread.empty() && spread.back() > widest_wobble) path.resize(steady_length(spread));
  }
}

Bounds Trial::travel() const {
  Bounds travel;
  for (const std::vector<Pose>& poses : run_.recording.poses) {
    for (std::size_t i = 0; i < poses.size(); ++i) {
      const Body& body = source_.bodies[i];
      if (body.type == BodyType::dynamic) travel.include(to_world(poses[i], body.mass.center));
    }
  }
  return travel;
}

Trial::Result Trial::measure(const Candidate& candidate, const std::vector<bool>& wanted) const {
  const std::vector<int> donors = donors_of(candidate.scene);
  std::vector<Kick> kicks;
  std::vector<int> judged;
  std::size_t samples = 1;
  for (int i = 0; i < std::ssize(candidate.scene.bodies); ++i) {
    const Body& entity = candidate.scene.bodies[i];
    const int body = source_body_of(source_, entity);
    if (body == no_index || !wanted[body] || entity.type != BodyType::dynamic) continue;
    if (!kicks_.empty() && donors[i] != no_index)
      kicks.push_back(passed_on(kicks_[donors[i]], i, candidate.report.offset));
    if (!is_part(entity)) continue;
    judged.push_back(i);
    samples = std::max(samples, paths_[body].size());
  }
  const Run run = run_scene(candidate.scene, kicks, std::span(run_.recording.times).first(samples));

  Result result{std::vector<double>(source_.bodies.size()), run.work};
  for (const int entity : judged) {
    const int body = candidate.scene.bodies[entity].lineage.source;
    const Path path = path_of(run.recording, entity,
                              world_center(source_.bodies[body]) + candidate.report.offset);
    const double loss =
        run.blow_up ? 1 : loss_of(gaps_between(paths_[body], path, tolerances_), spreads_[body]);
    result.losses[body] = std::max(result.losses[body], loss);
  }
  return result;
}

}  // namespace fx2dio::search
