#include "search/trial.hpp"

#include <algorithm>

namespace fx2dio::search {
namespace {

using namespace comparison;

/// Rises steeply about 1, the edge of the tolerance.
double loss_of(double share) { return 1 - 1 / (1 + square(square(std::min(share, 1e6)))); }

/// Mostly the worst moment; the mean tells a late stray from an early one.
double loss_of(std::span<const Gap> gaps) {
  constexpr double weight_of_worst = 0.5;
  double worst = 0;
  double sum = 0;
  for (const Gap& gap : gaps) {
    worst = std::max(worst, loss_of(gap.share()));
    sum += worst;
  }
  return gaps.empty() ? 0
                      : std::lerp(sum / static_cast<double>(gaps.size()), worst, weight_of_worst);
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
      run_(run_scene(source, kicks_, sample_times(seconds))) {
  steady_ = comparison::steady_samples(source, kicks_, run_.recording, tolerances_,
                                       Perturbation::finer_steps,
                                       static_cast<int>(run_.recording.times.size()));
  work_ = 5 * run_.work;  // the perturbed run takes four steps for each
  for (int body = 0; body < std::ssize(source.bodies); ++body) {
    Path& path = paths_.emplace_back();
    if (source.bodies[body].type != BodyType::dynamic) continue;
    path = path_of(run_.recording, body, world_center(source.bodies[body]));
    path.resize(steady_[body]);
  }
}

Trial::Result Trial::measure(const Candidate& candidate, const std::vector<bool>& wanted) const {
  std::vector<Kick> kicks;
  std::vector<int> judged;
  std::size_t samples = 1;
  for (int i = 0; i < std::ssize(candidate.scene.bodies); ++i) {
    const Body& entity = candidate.scene.bodies[i];
    const int body = source_body_of(source_, entity);
    if (body == no_index || !wanted[body] || entity.type != BodyType::dynamic) continue;
    const Role role = entity.lineage.role;
    if (role == Role::link || role == Role::scenery) continue;  // their joints bring them along
    if (!kicks_.empty()) kicks.push_back(passed_on(kicks_[body], i, candidate.offset));
    if (role == Role::image) continue;
    judged.push_back(i);
    samples = std::max(samples, paths_[body].size());
  }
  const Run run = run_scene(candidate.scene, kicks, std::span(run_.recording.times).first(samples));

  Result result{std::vector<double>(source_.bodies.size()), run.work};
  for (const int entity : judged) {
    const int body = candidate.scene.bodies[entity].lineage.source;
    const Path path =
        path_of(run.recording, entity, world_center(source_.bodies[body]) + candidate.offset);
    const double loss = run.blow_up ? 1 : loss_of(gaps_between(paths_[body], path, tolerances_));
    result.losses[body] = std::max(result.losses[body], loss);
  }
  return result;
}

}  // namespace fx2dio::search
