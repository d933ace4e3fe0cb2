#include "fx2dio/verify.hpp"

#include <algorithm>

#include "parallel/parallel_for.hpp"
#include "verify/conclusion.hpp"
#include "verify/motion/kicks.hpp"
#include "verify/motion/terrain_probes.hpp"
#include "verify/structure/body_values.hpp"
#include "verify/structure/contacts.hpp"
#include "verify/structure/joints.hpp"
#include "verify/structure/outlines.hpp"
#include "verify/structure/surfaces.hpp"

namespace fx2dio {
namespace {

using namespace comparison;

constexpr double kicked_share = 0.5;  // of the seconds: a kick has told what it can by then

Coverage coverage_of(const Context& context, double seconds) {
  const Scene& a = context.scene(0);
  Coverage coverage{.joints = static_cast<int>(a.joints.size()), .seconds = seconds};
  for (const Body& body : a.bodies) {
    coverage.bodies += can_move(body) ? 1 : 0;
    coverage.colliders += static_cast<int>(body.colliders.size());
  }
  coverage.paired_bodies = coverage.bodies - static_cast<int>(context.pairing.unpaired[0].size());
  return coverage;
}

std::vector<Trial> trials_of(const Context& context, const Parts& parts,
                             std::span<const Viewpoint> viewpoints, const VerifyOptions& options,
                             Coverage& coverage) {
  std::vector<Trial> trials = kick_trials(context, kicked_share * options.seconds, options.seed);
  for (const Trial& trial : trials) coverage.kicks += static_cast<int>(trial.kicks[0].size());
  if (std::optional<Trial> throws =
          throw_trial(context, parts, viewpoints, kicked_share * options.seconds)) {
    coverage.throws = static_cast<int>(throws->targets.size());
    trials.push_back(std::move(*throws));
  }
  trials.insert(trials.begin(), free_trial(context, options.seconds));
  return trials;
}

void run_all(std::vector<Trial>& trials) {
  parallel_for(2 * trials.size(), [&](std::size_t job) {
    Trial& trial = trials[job / 2];
    const std::size_t side = job % 2;
    trial.runs[side] = run_scene(*trial.scenes[side], trial.kicks[side], trial.times);
  });
}

void add_structure(const Differences& differences, Verification& verification) {
  Outcome& outcome = verification.outcomes[static_cast<int>(Stage::structure)] = Outcome::passed;
  for (const Difference& difference : differences.list()) {
    if (!difference.decisive) continue;
    verification.findings.push_back(difference.finding);
    outcome = Outcome::failed;
  }
}

void add_rays(RayResult rays, Verification& verification) {
  verification.coverage.rays = rays.rays;
  Outcome& outcome = verification.outcomes[static_cast<int>(Stage::probes)];
  if (rays.rays > 0 && outcome == Outcome::not_run) outcome = Outcome::passed;
  if (!rays.finding) return;
  verification.findings.push_back(std::move(*rays.finding));
  outcome = Outcome::failed;
}

}  // namespace

Verification verify(const Scene& a, const Scene& b, const VerifyOptions& options) {
  const Context context(a, b, options.tolerances);
  const Parts parts(context);
  const Linkages linkages = linkages_of(context);
  Differences differences(context);
  compare_worlds(context, differences);
  compare_bare_layers(context, differences);
  compare_bodies(context, differences);
  compare_outlines(context, parts, differences);
  compare_terrain_motion(context, parts, differences);
  compare_own_surfaces(context, parts, differences);
  compare_joints(context, linkages, differences);

  Verification verification{.shift = context.pairing.shift,
                            .mass_scale = context.mass_scale,
                            .coverage = coverage_of(context, options.seconds)};
  Coverage& coverage = verification.coverage;
  coverage.identical = differences.identical();
  std::vector<Viewpoint> viewpoints;
  std::vector<Trial> trials;
  if (!coverage.identical) {
    viewpoints = viewpoints_of(context, parts, options.seed);
    trials = trials_of(context, parts, viewpoints, options, coverage);
  } else if (options.keep_runs) {
    trials.push_back(free_trial(context, options.seconds));
  }
  run_all(trials);
  if (!coverage.identical)
    coverage.meeting_pairs = compare_pairs(context, parts, linkages, trials, differences);

  add_trials(context, differences.list(), std::move(trials), options.keep_runs, verification);
  add_structure(differences, verification);
  add_rays(cast_fans(context, viewpoints), verification);
  conclude(verification);
  return verification;
}

}  // namespace fx2dio
