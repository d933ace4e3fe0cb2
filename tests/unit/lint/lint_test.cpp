#include "fx2dio/lint.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "fx2dio/convert.hpp"
#include "support/files.hpp"

namespace fx2dio {
namespace {

using Lines = std::vector<std::string>;

/// The entities start on line 4.
std::string scene_with(std::string_view entities) {
  return fmt::format("# fx2d: reading=engine\nscene: {{size: [12, 8]}}\nentities:\n{}", entities);
}

Lines codes_in(const Linted& linted) {
  Lines lines;
  for (const LintFinding& finding : linted.findings) {
    const Diagnostic& each = finding.diagnostic;
    lines.push_back(fmt::format("{} {}", each.position.line, each.code->name));
  }
  return lines;
}

Lines codes_in(std::string_view entities) {
  return codes_in(lint_text(scene_with(entities), "scene.yml"));
}

std::string message_for(std::string_view entities) {
  const Linted linted = lint_text(scene_with(entities), "scene.yml");
  EXPECT_EQ(linted.findings.size(), 1U) << entities;
  return linted.findings.at(0).diagnostic.message;
}

std::string fixed(std::string_view entities) {
  const Linted linted = lint_text(scene_with(entities), "scene.yml", {.fix = true});
  return linted.fixed.empty() ? "unchanged" : linted.fixed_text.substr(scene_with("").size());
}

TEST(LintWording, SaysWhatIsAllowedAndWhatWasMeant) {
  EXPECT_EQ(message_for("  a: {pose: [1, 2]}"),
            R"("pose" must be a list of 3 numbers, [x, y, angle], not a list of 2)");
  EXPECT_EQ(message_for("  a: {pose: [1, up, 0]}"),
            R"(this item of "pose" must be a number, not "up")");
  EXPECT_EQ(message_for("  a: {physics: {mas: 2}}"), R"(unknown key "mas"; did you mean "mass"?)");
  EXPECT_EQ(message_for("  a: {physics: {restitution: 1}}"),
            R"(unknown key "restitution"; did you mean "elasticity"?)");
  EXPECT_EQ(message_for("  a: {mass: 2}"), R"(unknown key "mass"; it belongs under "physics")");
  EXPECT_EQ(message_for("  a: {physics: {pose: [1, 1, 0]}}"),
            R"(unknown key "pose"; it belongs beside "physics")");
}

TEST(LintMistakes, EachGivesOneFinding) {
  EXPECT_EQ(codes_in("  a: {collision: {geomtry: {circle: 1}}}"), Lines{"4 unknown-key"});
  EXPECT_EQ(codes_in("  a: {collision: {circle: 1}}"), Lines{"4 unknown-key"});
  EXPECT_EQ(codes_in("  a: {collision: {geometry: {circle: -1}}}"), Lines{"4 degenerate-shape"});
  EXPECT_EQ(codes_in("  a: {visual: &v {geometry: {circle: 1}}}\n  b: {visual: {<<: *v}}"),
            Lines{"5 merge-key"});
  EXPECT_EQ(codes_in("  a: {physics: &p {mass: x}}\n  b: {physics: *p}\n  c: {physics: *p}"),
            Lines{"4 wrong-type"});
}

TEST(LintMistakes, AMisspeltListOfEntitiesLeavesNoJointDangling) {
  const Linted linted = lint_text(
      "scene: {size: [9, 9], gravity: [0, 0]}\nentites: {a: {}, b: {}}\n"
      "joints: {j: {type: revolute, parent: a, child: b}}",
      "scene.yml");
  EXPECT_EQ(codes_in(linted), Lines{"2 unknown-key"});
}

TEST(LintMistakes, AnErrorHidesOnlyWhatFollowsFromIt) {
  EXPECT_EQ(codes_in("  a: {pose: [-1, 1, 0], physics: {mass: none}}\n  b: {pose: [-1, 1, 0]}"),
            (Lines{"4 wrong-type", "5 outside-walls"}));
}

TEST(LintMistakes, AScalarIsAnyTypeThatItSpells) {
  EXPECT_EQ(codes_in("  1: {physics: {mass: \"2\", sensor: 'no'}}\n  y: {}\n"
                     "joints: {j: {type: revolute, parent: 1, child: y, max_effort: 0}}"),
            Lines{});
}

TEST(LintMistakes, EntityNumber4097IsAnError) {
  std::string entities;
  for (int i = 0; i < 4096; ++i) entities += fmt::format("  e{}: {{}}\n", i);
  EXPECT_EQ(codes_in(entities), Lines{});
  const Linted linted = lint_text(scene_with(entities + "  last: {}\n"), "scene.yml");
  ASSERT_EQ(codes_in(linted), Lines{"4100 too-many-entities"});
  EXPECT_EQ(linted.findings[0].diagnostic.position.column, 3);
  EXPECT_EQ(linted.findings[0].diagnostic.severity, Severity::error);
}

TEST(LintMistakes, AVeryLongNameIsChecked) {
  const std::string name(300'000, 'a');
  EXPECT_EQ(codes_in(fmt::format("  ? {}\n  : {{}}", name)), Lines{});
  EXPECT_EQ(codes_in(fmt::format("  ? {}-\n  : {{}}", name)), Lines{"4 invalid-name"});
}

/// An arm of mass 1 and inertia 0.1, pinned `reach` from its centre, so of inertia 0.1 + reach².
Lines motor_findings(double reach, std::string_view motor) {
  return codes_in(
      fmt::format("  post: {{pose: [5, 4, 0], physics: {{mass: 0}}}}\n"
                  "  arm: {{pose: [{}, 4, 0], physics: {{inertia: 0.1}}}}\n"
                  "joints: {{j: {{type: revolute, parent: post, child: arm, {}}}}}",
                  5 + reach, motor));
}

TEST(LintGains, TheBoundIsTheOneOfAnExplicitStep) {
  const Lines unstable{"6 unstable-gain"};
  // With h = 1/840 s: P < 4 I / h², D < 2 I / h, and for a speed P < 2 I / h and D < I.
  EXPECT_EQ(motor_findings(0, "pid: [280000, 0, 0]"), Lines{});
  EXPECT_EQ(motor_findings(0, "pid: [285000, 0, 0]"), unstable);
  EXPECT_EQ(motor_findings(0, "pid: [1, 0, 165]"), Lines{});
  EXPECT_EQ(motor_findings(0, "pid: [1, 0, 171]"), unstable);
  EXPECT_EQ(motor_findings(1, "control_mode: velocity, pid: [1000, 0, 0]"), Lines{});
  EXPECT_EQ(motor_findings(1, "control_mode: velocity, pid: [1900, 0, 0]"), unstable);
  EXPECT_EQ(motor_findings(0, "control_mode: velocity, pid: [1, 0, 0.11]"), unstable);
  EXPECT_EQ(motor_findings(0, "pid: [-1, 0, 0]"), unstable);
  EXPECT_EQ(motor_findings(0, "pid: [285000, 0, 0], max_effort: 5"), Lines{});
}

TEST(LintMassRatios, AStringThatOnlyDanglesIsLeftAlone) {
  const std::string aerial =
      "  tank: {physics: {mass: 5000}}\n"
      "  low: {physics: {inertia: 1}, collision: {geometry: {circle: 1}}}\n"
      "  high: {}\n"
      "  post: {physics: {mass: 0}}\n"
      "joints:\n"
      "  a: {type: revolute, parent: tank, child: low, max_effort: 0}\n"
      "  b: {type: revolute, parent: low, child: high, max_effort: 0}\n";
  EXPECT_EQ(codes_in(aerial), Lines{});
  EXPECT_EQ(codes_in(aerial + "  c: {type: revolute, parent: high, child: post, max_effort: 0}"),
            Lines{"5 extreme-mass-ratio"});
}

TEST(LintComments, CoverOneLineAndWhatIsNestedUnderIt) {
  EXPECT_EQ(codes_in("  a: {tag: 1}  # fx2d-lint: ignore unknown-key -- read by the game\n"
                     "  b: {tag: 1}\n"
                     "  # fx2d-lint: ignore outside-walls, unknown-key\n"
                     "  # Off stage until the second wave.\n"
                     "  c:\n"
                     "    pose: [-1, 1, 0]\n"
                     "    tag: 1\n"
                     "  d: {tag: 1}  # fx2d-lint: ignore outside-walls\n"),
            (Lines{"5 unknown-key", "11 unknown-key"}));
}

TEST(LintComments, AreNotLookedForInText) {
  for (const std::string_view text :
       {R"("a \" # fx2d-lint: ignore unknown-key -- ")", "!!str 'it''s # fx2d-lint: ignore foo'",
        "|\n      # fx2d-lint: ignore foo", "{'# fx2d-lint: ignore foo': 1}"}) {
    EXPECT_EQ(codes_in(fmt::format("  a:\n    tag: {}\n    # fx2d-lint: ignore unknown-key\n"
                                   "    team: 1\n",
                                   text)),
              Lines{"5 unknown-key"})
        << text;
  }
  EXPECT_EQ(codes_in("  a: {tag: '# fx2d-lint: x'}  # fx2d-lint: ignore unknown-key"), Lines{});
}

TEST(LintFixes, KeepQuotesCommentsAndLineEnds) {
  EXPECT_EQ(fixed("  a:\r\n    'phisics':  # mine\r\n      \"mas\": 2\r\n"),
            "  a:\r\n    'physics':  # mine\r\n      \"mass\": 2\r\n");
  EXPECT_EQ(fixed("  a: &a {pose: [1, 1, 0], init_velocity: [2, 0, 0]}\r\n  b:\r\n    <<: *a\r\n"),
            "  a: &a {pose: [1, 1, 0], init_velocity: [2, 0, 0]}\r\n"
            "  b:\r\n    pose: [1, 1, 0]\r\n    init_velocity: [2, 0, 0]\r\n");
}

TEST(LintFixes, MergeAsYamlWould) {
  const std::string sources =
      "  a: {physics: &a {mass: 2, sensor: true}}\n  b: {physics: &b {mass: 3, inertia: 4}}\n";
  EXPECT_EQ(fixed(sources + "  c: {physics: {<<: [*a, *b], sensor: false}}"),
            sources + "  c: {physics: {mass: 2, inertia: 4, sensor: false}}");
}

TEST(LintFixes, MergeOnceTheKeysAreMended) {
  EXPECT_EQ(fixed("  a: {physics: &a {inertia: 1, mass:2}}\n  b: {physics: {<<: *a}}"),
            "  a: {physics: &a {inertia: 1, mass: 2}}\n  b: {physics: {inertia: 1, mass: 2}}");
  const std::string source = "  a: {physics: &a {mass: 3, elasticity: 0}}\n";
  EXPECT_EQ(fixed(source + "  b: {physics: {<<: *a, elasticty: 1}}"),
            source + "  b: {physics: {mass: 3, elasticity: 1}}");
}

TEST(LintFixes, LeaveAMergeWhoseResultIsInDoubt) {
  const std::string sources =
      "  a: {kit: [&a {mass: 3}, &b {mass: 4, inertia: 1}, &c {circle: 3}, &d {mass:2}]}\n";
  for (const char* entity :
       {"  b: {physics: {<<: *a, <<: *b}}", "  b: {physics: {<<: [*a, # heavy\n    *b]}}",
        "  b: {collision: {geometry: {<<: *c, rectangle: [1, 1]}}}", "  b: {physics: {<<: *d}}"}) {
    EXPECT_EQ(fixed(sources + entity), "unchanged") << entity;
  }
}

TEST(LintFixes, LeaveWhatMayBeMeantOrCannotFit) {
  for (const char* entity :
       {"  a: {physics: {mask: 65535}}", "  a: {visuals: hi}", "  a: {pose: [5 2, 0]}",
        "  a: {collision: {geometry: {circl: 3, rectangle: [1, 1]}}}",
        "  a: {}\n  b: {}\njoints: {j: {type: revolute, parent: a, child: b, anchorB: [1, 0]}}"}) {
    EXPECT_EQ(fixed(entity), "unchanged") << entity;
  }
  EXPECT_EQ(fixed("  a: {psoe: [1, 1], physics: {Mass: 2, gravityScale: 0}}"),
            "  a: {pose: [1, 1, 0], physics: {mass: 2, gravity_scale: 0}}");
}

TEST(LintFixes, KeepAValueThatIsGluedToItsKey) {
  EXPECT_EQ(message_for("  a: {physics: {mass:2}}"),
            R"(unknown key "mass:2"; a space is missing after the colon)");
  EXPECT_EQ(fixed("  a: {physics: {mass:2, elasticty:1}}"),
            "  a: {physics: {mass: 2, elasticity: 1}}");
  EXPECT_EQ(fixed("  a: {physics: {'mass:2'}}"), "unchanged");
}

TEST(LintFixes, AreNotGuessed) {
  EXPECT_EQ(fixed("  a: {physics: {mass: 1, mas: 2}}"), "unchanged");
  EXPECT_EQ(fixed("  a:\n    physics:\n      mass: 1\n      mass: 2\n"), "unchanged");
  EXPECT_EQ(fixed("  a:\n    physics:\n      mass: 1\n      mass: 1  # why\n"), "unchanged");
  EXPECT_EQ(fixed("  a: {pose: [1]}"), "unchanged");
  EXPECT_EQ(fixed("  a: {physics: {mas: 2}}  # fx2d-lint: ignore unknown-key"), "unchanged");
  EXPECT_EQ(fixed("  a: {physics: {mas: 1, masss: 2}}"), "  a: {physics: {mass: 1, masss: 2}}");
}

TEST(LintConverted, WhatTheConverterWritesHasNoErrorOrStrayKey) {
  for (const char* sample :
       {"cart.json", "crates.json", "pendulum.json", "lift.yml", "seesaw.yml"}) {
    const Loaded source = load(testing::project_path("corpus/samples") / sample);
    for (const Format format :
         {Format::fx2d, Format::fx2d_engine, Format::fx2d_0_1, Format::rube}) {
      const Conversion converted =
          convert(source.scene, {.to = format, .output = "out", .effort = 0});
      for (const LintFinding& finding : lint_text(converted.files.at(0).text, "out").findings) {
        const Diagnostic& each = finding.diagnostic;
        EXPECT_TRUE(each.severity != Severity::error && each.code->name != "unknown-key")
            << sample << " as " << name_of(format) << ": " << each.message;
      }
    }
  }
}

}  // namespace
}  // namespace fx2dio
