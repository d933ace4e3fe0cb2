#include <gtest/gtest.h>

#include <functional>
#include <nlohmann/json.hpp>
#include <set>

#include "document/to_json.hpp"
#include "formats/handler.hpp"
#include "io/read.hpp"
#include "lint/schema/check.hpp"
#include "support/files.hpp"

// Holds each schema to its reader and to valijson, over a scene that has every key.
namespace fx2dio {
namespace {

using Json = nlohmann::json;
using Pointer = Json::json_pointer;

Document parsed(const std::string& text) {
  Reporter reporter;
  auto document = parse_document(std::make_shared<SourceFile>("scene", text), reporter);
  if (!document) throw std::runtime_error(reporter.diagnostics().front().message);
  return std::move(*document);
}

/// A value of the scene, with the subschema that governs it.
struct Site {
  Pointer pointer;
  const Json* declared;
  const Json* resolved;
};

struct Subjects {
  std::string name;
  std::string scene;
  /// By JSON pointer: the keys that a rewritten file would not keep, and null for each that the
  /// reader keeps without reading it.
  std::string changes;
  Format format;
  std::set<std::string> unread;  ///< keys that the engine has no use for
};

class SchemaAndReader : public ::testing::TestWithParam<Subjects> {
 protected:
  SchemaAndReader()
      : schema_text(testing::read_text(testing::project_path("schemas") /
                                       (GetParam().name + ".schema.json"))),
        schema(Json::parse(schema_text)) {
    const auto path = testing::project_path("tests/data") / GetParam().scene;
    scene = Json::parse(to_json(parsed(testing::read_text(path)).root()));
    const Json changes = Json::parse(GetParam().changes);
    for (const auto& each : changes.items()) {
      const Pointer pointer(each.key());
      scene = each.value().is_null() ? without(pointer) : with(pointer, each.value());
    }
    collect(Pointer(), schema);
  }

  const Json& resolve(const Json& declared) const {
    if (!declared.contains("$ref")) return declared;
    return schema.at(Pointer(declared["$ref"].get<std::string>().substr(1)));
  }

  static bool selects(const Json& condition, const Json& joint) {
    const Json& type = condition["properties"]["type"];
    const Json choices = type.contains("enum") ? type["enum"] : Json::array({type["const"]});
    return std::ranges::find(choices, joint["type"]) != choices.end();
  }

  void collect(const Pointer& pointer, const Json& declared) {
    const Json& own = resolve(declared);
    if (!own.is_object()) return;
    if (!pointer.empty()) sites.push_back({pointer, &declared, &own});
    collect_children(pointer, own);
  }

  void collect_children(const Pointer& pointer, const Json& own) {
    const Json& value = scene.at(pointer);
    for (std::size_t i = 0; value.is_array() && own.contains("items") && i < value.size(); ++i) {
      collect(pointer / i, own["items"].is_array() ? own["items"][i] : own["items"]);
    }
    if (!value.is_object()) return;
    for (const auto& member : value.items()) {
      if (own.contains("properties") && own["properties"].contains(member.key())) {
        collect(pointer / member.key(), own["properties"][member.key()]);
      } else if (own.contains("additionalProperties")) {
        collect(pointer / member.key(), own["additionalProperties"]);
      }
    }
    for (std::size_t i = 0; own.contains("allOf") && i < own["allOf"].size(); ++i) {
      const Json& part = own["allOf"][i];
      if (selects(part["if"], value)) collect_children(pointer, resolve(part["then"]));
    }
  }

  Json with(const Pointer& pointer, const Json& value) const {
    Json changed = scene;
    changed[pointer] = value;
    return changed;
  }

  Json without(const Pointer& pointer) const {
    Json changed = scene;
    changed[pointer.parent_pointer()].erase(pointer.back());
    return changed;
  }

  static Loaded loaded(const Json& json) {
    return load_text(json.dump(), "scene", {.format = GetParam().format});
  }

  /// All that was read, as the writer puts it.
  static std::string meaning(const Json& json) {
    const Loaded result = loaded(json);
    if (!result) return "refused";
    Reporter reporter;
    const ConvertOptions options{.to = GetParam().format};
    WriteContext context{options, reporter};
    return handler_for(options.to).write(result.scene, context).at(0).text;
  }

  static bool is_read(const Site& site) {
    return std::ranges::none_of(GetParam().unread, [&](const std::string& key) {
      return (site.pointer.to_string() + "/").find("/" + key + "/") != std::string::npos;
    });
  }

  std::string schema_text;
  Json schema;
  Json scene;
  std::vector<Site> sites;
};

TEST_P(SchemaAndReader, TheSceneHasEveryKeyAndTheReaderKnowsThem) {
  for (const Diagnostic& each : loaded(scene).diagnostics) ADD_FAILURE() << each.message;
  std::set<const Json*> used;
  for (const Site& site : sites) used.insert(site.declared);
  const std::function<void(const Json&)> visit = [&](const Json& part) {
    for (const auto& member : part.items()) {
      if (member.key() == "if" || !member.value().is_structured()) continue;
      visit(member.value());
      if (member.key() != "properties") continue;
      for (const auto& key : member.value().items()) {
        EXPECT_TRUE(key.value() == true || used.contains(&key.value())) << key.key();
      }
    }
  };
  visit(schema);
}

TEST_P(SchemaAndReader, AnAbsentKeyReadsAsItsDefault) {
  const std::string whole = meaning(scene);
  int told_apart = 0;
  for (const Site& site : sites) {
    if (!site.declared->contains("default")) continue;
    if (!scene.at(site.pointer.parent_pointer()).is_object()) continue;
    const std::string absent = meaning(without(site.pointer));
    EXPECT_EQ(absent, meaning(with(site.pointer, (*site.declared)["default"]))) << site.pointer;
    if (absent != whole && absent != "refused") ++told_apart;
  }
  EXPECT_GT(told_apart, 20);
}

TEST_P(SchemaAndReader, TheReaderRefusesAnotherType) {
  for (const Site& site : sites) {
    if (!is_read(site)) continue;
    const Json& value = scene.at(site.pointer);
    const Json other = value.is_structured() ? Json(7) : Json::array({Json::array()});
    EXPECT_FALSE(loaded(with(site.pointer, other))) << site.pointer;
  }
}

TEST_P(SchemaAndReader, TheReaderHoldsToEachBound) {
  int count = 0;
  const auto objects_to = [&](const Site& site, const char* keyword, double beyond) {
    if (!site.resolved->contains(keyword)) return;
    const double value = (*site.resolved)[keyword].get<double>() + beyond;
    EXPECT_FALSE(loaded(with(site.pointer, value)).diagnostics.empty()) << site.pointer << keyword;
    ++count;
  };
  for (const Site& site : sites) {
    objects_to(site, "minimum", -1);
    objects_to(site, "exclusiveMinimum", 0);
    objects_to(site, "maximum", 1);
  }
  EXPECT_GT(count, 20);
}

TEST_P(SchemaAndReader, TheWalkAgreesWithValijsonOnTheWhole) {
  const linting::Schema walked(schema_text);
  const auto whole = linting::Judge::of_schema(walked.root().source);
  const Json values = Json::parse(R"([null, true, 0, -1, 0.5, 1e6, "3F000000", "x", [], [1, 2],
                                      [1, 2, 3], {}, {"stray": 1}])");
  std::array<int, 2> verdicts{};
  const auto compare = [&](const Json& json, const Site& site) {
    const Document document = parsed(json.dump());
    const bool valid = whole.accepts(document.root());
    EXPECT_EQ(linting::faults_of(walked, document.root()).empty(), valid) << site.pointer;
    ++verdicts.at(valid);
  };
  std::set<const Json*> tried;
  for (const Site& site : sites) {
    if (!tried.insert(site.declared).second) continue;
    for (const Json& value : values) compare(with(site.pointer, value), site);
    if (scene.at(site.pointer.parent_pointer()).is_object()) compare(without(site.pointer), site);
  }
  EXPECT_GT(std::ranges::min(verdicts), 200);
}

constexpr const char* fx2d_changes = R"({
  "/fx2dio": {}, "/entities/crate/fx2dio": {}, "/joints/hinge/fx2dio": {},
  "/scene/mouse_drag": true, "/joints/hinge/angle_min": -1, "/joints/hinge/angle_max": 1,
  "/entities/pill/visual/geometry/capsule": {"length": 2, "radius": 0.25},
  "/joints/pin": {"type": "revolute", "parent": "ground", "child": "pill", "max_torque": 4},
  "/joints/ram": {"type": "prismatic", "parent": "crate", "child": "pill", "max_force": 4},
  "/joints/rod": {"type": "distance", "parent": "ground", "child": "crate", "anchor1": [1, 0],
                  "anchor2": [0, 1], "length": 3, "compliance": 0.5, "max_force": 4},
  "/joints/cord": {"type": "rope", "parent": "marker", "child": "pill", "min_length": 1,
                   "max_length": 30, "stiffness": 2}})";

constexpr const char* rube_changes = R"({
  "/$schema": "rube.schema.json", "/hasContactFilter": true, "/hasContactListener": true,
  "/hasDestructionListener": true, "/image/0/path": "gate",
  "/body/2/editorLock": null, "/joint/8/anchorA": null,
  "/body/0/fixture/-": {"loop": {"vertices": {"x": [0, 2, 2, 0], "y": [0, 0, 1, 1]}}},
  "/joint/-": {"type": "prismatic", "bodyA": 1, "bodyB": 2, "localAxis1": {"x": 1, "y": 2}}})";

INSTANTIATE_TEST_SUITE_P(
    Formats, SchemaAndReader,
    ::testing::Values(Subjects{"fx2d", "every_key.yml", fx2d_changes, Format::fx2d_0_1, {"fx2dio"}},
                      Subjects{"rube",
                               "every_key.json",
                               rube_changes,
                               Format::rube,
                               {"$schema", "hasContactFilter", "hasContactListener",
                                "hasDestructionListener", "object", "glVertexPointer",
                                "glTexCoordPointer", "glDrawElements"}}),
    [](const auto& subjects) { return subjects.param.name; });

}  // namespace
}  // namespace fx2dio
