#include "support/levels.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "fx2dio/convert.hpp"

namespace fx2dio::testing {
namespace {

constexpr int row_length = 100;
constexpr int hinge_spacing = 10;

/// Spreads the values, so that they have as many digits as real ones.
double jitter(int index) { return static_cast<float>(std::fmod(index * std::numbers::phi, 0.1)); }

Vec2 place_of(int index) {
  const int row = index / row_length;
  return {2 + 1.5 * (index % row_length) + jitter(index), 2 + 1.5 * row + jitter(index + 1)};
}

std::string rube_body(int index) {
  constexpr std::string_view box = R"("polygon" : 
					{{
						"vertices" : 
						{{
							"x" : [ {0}, {0}, -{0}, -{0} ],
							"y" : [ -0.5, 0.5, 0.5, -0.5 ]
						}}
					}})";
  constexpr std::string_view ball = R"("circle" : 
					{{
						"center" : 0,
						"radius" : {0}
					}})";
  const double size = 0.4 + jitter(index);
  return fmt::format(R"(
		{{
			"angle" : {0},
			"angularVelocity" : 0,
			"awake" : true,
			"fixture" : 
			[
				{{
					"density" : 1,
					"friction" : 0.2000000029802322,
					"name" : "fixture{1}",
					{2}
				}}
			],
			"linearVelocity" : 0,
			"massData-I" : 0.1666666716337204,
			"massData-mass" : 1,
			"name" : "body{1}",
			"position" : 
			{{
				"x" : {3},
				"y" : {4}
			}},
			"type" : 2
		}})",
                     jitter(index), index,
                     index % 4 == 0 ? fmt::format(ball, size) : fmt::format(box, size),
                     place_of(index).x, place_of(index).y);
}

}  // namespace

std::string places_of(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& each : diagnostics) {
    text += fmt::format("{}{}:{} {}", text.empty() ? "" : "; ", each.position.line,
                        each.position.column, each.code->name);
  }
  return text;
}

Scene scene_from(std::string text, std::optional<Format> format) {
  Loaded loaded = load_text(std::move(text), "level", {.format = format});
  if (!loaded) throw std::runtime_error("cannot load: " + places_of(loaded.diagnostics));
  return std::move(loaded.scene);
}

std::string converted_text(const Scene& scene, Format to) {
  Conversion conversion = convert(scene, {.to = to, .output = "out", .effort = 0});
  if (!conversion) throw std::runtime_error("cannot convert: " + places_of(conversion.diagnostics));
  return std::move(conversion.files.front().text);
}

std::string large_rube_level(int bodies) {
  std::string text = R"({"allowSleep" : true, "autoClearForces" : true, "warmStarting" : true,
	"continuousPhysics" : true, "gravity" : { "x" : 0, "y" : -10 }, "body" : [)";
  for (int i = 0; i < bodies; ++i) text += (i > 0 ? "," : "") + rube_body(i);
  text += R"(], "joint" : [)";
  for (int i = 1; i < bodies; i += hinge_spacing) {
    const Vec2 anchor = to_local({place_of(i - 1), jitter(i - 1)}, place_of(i));
    text += fmt::format(R"({}
		{{ "anchorA" : {{ "x" : {}, "y" : {} }}, "anchorB" : 0, "bodyA" : {}, "bodyB" : {},
		  "name" : "joint{}", "type" : "revolute" }})",
                        i > 1 ? "," : "", anchor.x, anchor.y, i - 1, i, i);
  }
  return text + "]}\n";
}

std::string large_fx2d_level(int bodies) {
  std::string text =
      fmt::format("# fx2d: reading=engine\nscene:\n  size: [160, {:.0f}]\n  gravity: [0, -10]\n",
                  place_of(bodies).y + 4);
  text += "entities:\n";
  for (int i = 0; i < bodies; ++i) {
    const double size = 0.4 + jitter(i);
    text += fmt::format(R"(  body{0}:
    pose: [{1:.4f}, {2:.4f}, {3:.4f}]
    physics:
      mass: 1.0
      static_friction: 0.4
      dynamic_friction: 0.4
    visual:
      geometry:
        {4}
      texture: [200, 120, 60, 255]
    collision:
      geometry:
        {4}
)",
                        i, place_of(i).x, place_of(i).y, jitter(i),
                        i % 4 == 0 ? fmt::format("circle: {:.3f}", size)
                                   : fmt::format("rectangle: [{:.3f}, 1.0]", 2 * size));
  }
  text += "joints:\n";
  for (int i = 1; i < bodies; i += hinge_spacing) {
    text += fmt::format(
        "  joint{0}:\n    type: revolute\n    parent: body{1}\n    child: body{0}\n"
        "    anchor: [0.75, 0]\n    control_mode: effort\n",
        i, i - 1);
  }
  return text;
}

}  // namespace fx2dio::testing
