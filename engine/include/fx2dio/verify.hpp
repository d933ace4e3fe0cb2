#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fx2dio/diagnostic.hpp"
#include "fx2dio/recording.hpp"
#include "fx2dio/scene.hpp"
#include "fx2dio/trace.hpp"

namespace fx2dio {

/// How far two scenes may differ and still be equivalent.
struct Tolerances {
  /// m. It holds as given where the typical moving body is 0.5 to 5 m across, and scales with that
  /// body's size beyond those.
  double position = 0.05;
  double angle = 0.1;      ///< rad
  double travel = 0.1;     ///< share of a body's path, and of its turning, added to those two
  double value = 0.05;     ///< share of a mass, a size, a speed, a gravity or a joint's setting
  double material = 0.15;  ///< share of a friction or a restitution
};

struct VerifyOptions {
  double seconds = 2;  ///< of free motion; probes take at most half as long
  Tolerances tolerances;
  std::uint32_t seed = 1;  ///< of the kicks, throws and rays
  bool keep_runs = false;  ///< whether to fill `Verification::runs`
};

enum class Verdict { equivalent, different, inconclusive };
enum class Stage { structure, free_motion, probes };
inline constexpr std::array stages{Stage::structure, Stage::free_motion, Stage::probes};
enum class Outcome { passed, failed, undecided, not_run };

/// "equivalent", "free motion", "not run" and so on.
std::string_view name_of(Verdict verdict);
std::string_view name_of(Stage stage);
std::string_view name_of(Outcome outcome);

/// One thing that differs. In its messages, "here" is scene A and "there" is scene B.
struct Finding {
  Stage stage = Stage::structure;
  Diagnostic diagnostic;  ///< what differs, of which object, and its line in A
  Position position_b;    ///< its line in B
  std::string aspect;     ///< tells it from others of the same code and object; may be empty
  double error = 0;       ///< how large the difference is; 0 where it has no measure
  std::string unit;       ///< of `error`
  int body_a = no_index;  ///< the body concerned
  int body_b = no_index;
  Vec2 place;  ///< where to look, in A's coordinates

  // The rest is for bodies that part.
  std::optional<double> time;  ///< s
  int run = 0;                 ///< index into `Verification::runs`
  std::string cause;           ///< the likely one
  Position cause_a;            ///< its lines; line 0 where it has none
  Position cause_b;
  std::vector<Finding> knock_ons;  ///< later partings that follow from this one
};

/// What a verdict rests on.
struct Coverage {
  int bodies = 0;          ///< that can move, in A
  int paired_bodies = 0;   ///< of those
  int colliders = 0;       ///< of A
  int joints = 0;          ///< of A
  int meeting_pairs = 0;   ///< of colliders, whose filters and materials were compared
  double seconds = 0;      ///< of each run
  double free_motion = 0;  ///< share of the moving bodies' time that could be judged
  double kicked = 0;       ///< the same, after kicks
  int kicks = 0;
  int throws = 0;
  int rays = 0;
  /// The scenes hold the same values, but for names, order and a shift, so no run can add to that.
  bool identical = false;
};

/// One experiment on both scenes, for showing.
struct ComparedRun {
  std::string name;
  std::array<std::shared_ptr<const Scene>, 2> scenes;  ///< the bodies of A and of B
  std::array<Recording, 2> recordings;
  Vec2 shift;  ///< of B's recording against A's
  /// At each moment, the worst error among the bodies being judged, as a share of its tolerance.
  std::vector<double> errors;
};

struct Verification {
  Verdict verdict = Verdict::inconclusive;
  std::array<Outcome, 3> outcomes{Outcome::not_run, Outcome::not_run, Outcome::not_run};
  std::vector<Finding> findings;    ///< the first body to part comes first
  std::vector<std::string> doubts;  ///< why a stage could not decide
  Vec2 shift;                       ///< B's coordinates minus A's
  double mass_scale = 1;            ///< B's masses over A's, where one factor was allowed for
  Coverage coverage;
  std::vector<ComparedRun> runs;

  Outcome outcome(Stage stage) const { return outcomes[static_cast<int>(stage)]; }
};

/// Compares two scenes as their own engines would run them. To judge a conversion, load the text
/// that was written and pass that as `b`. Equal input gives an equal result on any machine.
Verification verify(const Scene& a, const Scene& b, const VerifyOptions& options = {});

/// Compares a scene's free motion with a trace that a real engine printed, of that scene or of a
/// conversion of it, for `VerifyOptions::seconds` or until the trace ends. `trace_file` names it in
/// findings. In the kept run, the trace moves the scene's own bodies.
Verification verify(const Scene& scene, const Trace& trace, const std::string& trace_file,
                    const VerifyOptions& options = {});

}  // namespace fx2dio
