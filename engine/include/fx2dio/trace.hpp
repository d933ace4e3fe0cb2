#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fx2dio/diagnostic.hpp"
#include "fx2dio/world.hpp"

// A trace is CSV with one row for each body, in the scene's order, at each step that it samples.
namespace fx2dio {

inline constexpr std::string_view trace_header = "step,body,x,y,angle,vx,vy,omega\n";

/// What a trace calls a body: its name, or its index when it has none. Control characters are
/// escaped, and a name that a spreadsheet would take for a formula gets a leading apostrophe.
std::string trace_name(const Scene& scene, int body);

class TraceWriter {
 public:
  explicit TraceWriter(const Scene& scene);

  /// Appends the rows for the step that the world has reached. Angles are as the scene's engine
  /// gives them: Fx2D wraps them to [-pi, pi] and Box2D counts whole turns.
  void append(std::string& out, const World& world) const;

 private:
  std::vector<std::string> fields_;  // each body's name, quoted where it needs to be
  bool wraps_angles_;
};

struct Trace {
  struct Sample {
    int step = 0;
    std::vector<BodyState> states;  ///< by body; a run that blew up may hold NaN
  };

  std::vector<std::string> bodies;  ///< names, which need not be unique
  std::vector<Sample> samples;      ///< at least one, by rising step
};

struct LoadedTrace {
  std::optional<Trace> trace;  ///< absent when there are errors
  Diagnostics diagnostics;
};

/// Whether the text opens with a trace's header, and so is not a scene.
bool is_trace(std::string_view text);
/// `name` appears in diagnostics. The columns may come in any order, and the last three not at all.
LoadedTrace load_trace(std::string text, std::string name);

}  // namespace fx2dio
