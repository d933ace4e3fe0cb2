#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fx2dio/verify.hpp"
#include "fx2dio/world.hpp"

// What it means for one scene to follow another: run both with the same kicks, take the path of
// each body, and measure the stray between two paths for as long as the first scene is steady.
namespace fx2dio::comparison {

/// 1 for a scene whose typical moving body is 0.5 to 5 m across, and in proportion beyond those.
double scale_of(const Scene& scene);
/// With `position` scaled to the scene.
Tolerances scaled_to(const Scene& scene, Tolerances tolerances);

/// 0 and about every twentieth of a second after it, up to `seconds`.
std::vector<double> sample_times(double seconds);

/// A change of velocity at the start, as if the body were fixed to a frame that got it.
struct Kick {
  int body = no_index;
  Vec2 about;       ///< the frame's origin, in the world
  Vec2 velocity;    ///< m/s
  double spin = 0;  ///< rad/s
};

/// One kick for each body, in order; it is nil where the body cannot yield.
std::vector<Kick> seeded_kicks(const Scene& scene, std::uint32_t seed);
/// The same kick for a body of another scene, whose coordinates are greater by `shift`.
inline Kick passed_on(const Kick& kick, int body, Vec2 shift) {
  return {body, kick.about + shift, kick.velocity, kick.spin};
}

/// Two solid colliders that began to touch.
struct Meeting {
  int sample = 0;  ///< the first that was taken after it
  ColliderId a;
  ColliderId b;
};

struct Run {
  Recording recording;  ///< ends early if the run blows up
  std::vector<Meeting> meetings;
  std::optional<BlowUp> blow_up;
  std::uint64_t work = 0;  ///< see `World::work`
};

Run run_scene(const Scene& scene, std::span<const Kick> kicks, std::span<const double> times);

/// At each sample, how far a point has moved and its body has turned since the start.
using Path = std::vector<Pose>;

/// Of the point of `body` that starts at `point` in the world.
Path path_of(const Recording& recording, int body, Vec2 point);

/// How far one path is from another at one sample.
struct Gap {
  double distance = 0;        ///< m
  double angle = 0;           ///< rad
  double distance_share = 0;  ///< of what the tolerances allow by then
  double angle_share = 0;

  /// Over 1 is a stray.
  double share() const { return std::max(distance_share, angle_share); }
};

/// One for each sample of `expected`. Where `actual` has ended or is no number, it is infinite.
/// Angles that differ by whole turns are the same.
std::vector<Gap> gaps_between(const Path& expected, const Path& actual,
                              const Tolerances& tolerances);

/// A change to a scene that ought not to matter.
enum class Perturbation {
  nudged,        ///< every moving body starts a hundredth of the tolerance away
  reordered,     ///< nudged otherwise, with everything in the opposite order
  finer_steps,   ///< 4 steps for each one
  finest_steps,  ///< 14 steps for each one
  jostled,       ///< a fifth of the tolerance away, which is as much as Box2D's skin
  jostled_back,  ///< the opposite way
  slicker,       ///< with half the friction
  rougher,       ///< with twice the friction
};

/// At each sample, the widest gap until then between a body's plain and perturbed runs, as a share
/// of the tolerances.
using Spread = std::vector<float>;
/// A body with no more spread than this is steady.
inline constexpr double steady_share = 0.5;
/// For how many samples it is steady.
int steady_length(const Spread& spread);

/// For each body, of a perturbed run about `reference`, the plain run with the same kicks. Looks no
/// further than `samples`. The bodies that `left_out` marks take no part, and have none.
std::vector<Spread> spreads_of(const Scene& scene, std::span<const Kick> kicks,
                               const Recording& reference, const Tolerances& tolerances,
                               Perturbation perturbation, int samples,
                               const std::vector<bool>& left_out = {});

}  // namespace fx2dio::comparison
