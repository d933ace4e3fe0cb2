#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

constexpr std::string_view settings = "scene: {size: [20, 20], gravity: [0, -10]}\n";

/// The entity's members stand on line 4, from column 1.
std::string entity(std::string_view members, std::string_view reading = "manual") {
  return fmt::format("# fx2d: reading={}\n{}entities: {{it: {{\n{}}}}}\n", reading, settings,
                     members);
}
std::string geometry(std::string_view form) {
  return entity(fmt::format("collision: {{geometry: {{\n{}}}}}", form));
}
/// The joint's members stand on line 5. Its child lies 3 to the right of its parent and 4 above.
std::string joint(std::string_view members, std::string_view reading = "manual") {
  return fmt::format(
      "# fx2d: reading={}\n{}entities: {{a: {{pose: [1, 1, 0]}}, b: {{pose: [4, 5, 0]}}}}\n"
      "joints: {{it: {{parent: a, child: b,\n{}}}}}\n",
      reading, settings, members);
}

Body body_of(const std::string& text) { return scene_from(text).bodies.at(0); }
Shape shape_of(std::string_view form) { return body_of(geometry(form)).colliders.at(0).shape; }
Joint joint_of(std::string_view members) { return scene_from(joint(members)).joints.at(0); }
std::string problems(std::string text) {
  return places_of(load_text(std::move(text), "scene.yml").diagnostics);
}

TEST(Fx2d, AnglesFollowTheReading) {
  constexpr std::string_view turned = "pose: [6, 4, 45], init_velocity: [0, 0, 180]";
  EXPECT_DOUBLE_EQ(body_of(entity(turned)).pose.angle, pi / 4);
  EXPECT_DOUBLE_EQ(body_of(entity(turned)).angular_velocity, pi);
  EXPECT_EQ(body_of(entity(turned, "engine")).pose.angle, 45);
  EXPECT_EQ(scene_from(entity(turned), Format::fx2d_0_1).bodies[0].pose.angle, 45);
  EXPECT_THAT(converted_text(scene_from(entity(turned)), Format::rube),
              ::testing::HasSubstr(R"("angle": 0.7853982)"));
}

TEST(Fx2d, AFileWithoutAHeaderWarnsOnceIfItMatters) {
  const std::string start = std::string(settings) + "entities:\n";
  EXPECT_EQ(problems(start + "  a: {pose: [1, 1, 0]}\n"), "");
  EXPECT_EQ(problems(start + "  a: {physics: {vel_damping: 1}}\n  b: {pose: [1, 1, 45]}\n"
                             "  c: {pose: [1, 1, 90]}\n"),
            "4:20 ambiguous-reading");
  const Loaded weightless = load_text("scene: {size: [2, 2]}", "scene.yml");
  EXPECT_EQ(places_of(weightless.diagnostics), "1:1 ambiguous-reading");
  EXPECT_EQ(weightless.format, Format::fx2d_manual);
  EXPECT_EQ(weightless.scene.gravity, Vec2{});
  EXPECT_EQ(scene_from("scene: {size: [2, 2]}", Format::fx2d_engine).gravity, (Vec2{0, -9.81}));
  EXPECT_EQ(problems(entity("", "enigne")), "1:17 unknown-reading");
}

TEST(Fx2d, APortableFileWarnsOfWhatIsNotPortable) {
  EXPECT_EQ(problems(entity("pose: [1, 1, 45]", "portable")), "4:14 not-portable");
  EXPECT_EQ(problems(entity("physics: {vel_damping: 1}", "portable")), "4:11 not-portable");
  EXPECT_EQ(problems("# fx2d: reading=portable\nscene: {size: [2, 2]}"), "2:1 not-portable");
  EXPECT_EQ(problems(entity("init_velocity: [0, 0, 3]", "portable")), "");
}

TEST(Fx2d, PortableOutputDrawsNoSuchWarning) {
  const Scene scene = scene_from(
      entity("pose: [5, 5, 1], physics: {vel_damping: 1}, collision: {geometry: {capsule: [2, 1]}}",
             "engine"));
  EXPECT_EQ(problems(converted_text(scene, Format::fx2d)), "");
}

TEST(Fx2d, EveryGeometryFormOfTheManualIsRead) {
  EXPECT_EQ(shape_of("circle: 0.5"), Shape(Circle{{}, 0.5}));
  EXPECT_EQ(shape_of("capsule: [2.0, 0.3]"), Shape(Capsule{{-1, 0}, {1, 0}, 0.3}));
  EXPECT_EQ(shape_of("capsule: {length: 2.0, radius: 0.3}"), shape_of("capsule: [2, 0.3]"));
  EXPECT_EQ(shape_of("capsule: [2, 0]"), Shape(Edge{{-1, 0}, {1, 0}}));
  EXPECT_EQ(shape_of("edge: [[1, 0], [2, 3]]"), Shape(Edge{{1, 0}, {2, 3}}));
  EXPECT_EQ(shape_of("chain: [[0, 0], [4, 1], [8, 0]]"),
            Shape(Chain{{{0, 0}, {4, 1}, {8, 0}}, Facing::left}));
  const Polygon rounded{{{-1, -0.5}, {1, -0.5}, {1, 0.5}, {-1, 0.5}}, 0.25};
  EXPECT_EQ(shape_of("rectangle: [2, 1], radius: 0.25"), Shape(rounded));
  EXPECT_EQ(shape_of("polygon: [[0, 0], [2, 0], [2, 1], [0, 1]], radius: 0.25"), Shape(rounded));
  EXPECT_EQ(shape_of("polygon: [[0, 1], [2, 1], [2, 0], [0, 0]], radius: 0.25"), Shape(rounded));
}

TEST(Fx2d, TheFirstGeometryKeyWins) {
  EXPECT_EQ(shape_of("rectangle: [1, 1], circle: 2"), Shape(Circle{{}, 2}));
  EXPECT_EQ(problems(geometry("rectangle: [1, 1], circle: 2")), "5:1 ignored-key");
  const std::string both = geometry("edge: [[0, 0], [1, 0]], chain: [[0, 0], [1, 0], [2, 1]]");
  EXPECT_TRUE(std::holds_alternative<Edge>(body_of(both).colliders[0].shape));
  EXPECT_TRUE(std::holds_alternative<Chain>(
      scene_from(both, Format::fx2d_engine).bodies[0].colliders[0].shape));
}

TEST(Fx2d, TheEngineOffsetsAShapeAlongTheWorldsAxes) {
  const auto center = [](double angle, std::string_view reading) {
    const Body body = body_of(entity(
        fmt::format("pose: [5, 5, {}], collision: {{pose: [1, 0, 0], geometry: {{circle: 1}}}}",
                    angle),
        reading));
    return to_world(body.pose, std::get<Circle>(body.colliders[0].shape).center);
  };
  EXPECT_LT(distance(center(90, "manual"), {5, 6}), 1e-12);
  EXPECT_LT(distance(center(pi / 2, "engine"), {6, 5}), 1e-12);
}

TEST(Fx2d, InertiaComesFromTheVisual) {
  const auto inertia = [](std::string_view form) {
    return body_of(entity(fmt::format("physics: {{mass: 6}}, visual: {{geometry: {{{}}}}}, "
                                      "collision: {{geometry: {{circle: 9}}}}",
                                      form)))
        .mass.inertia;
  };
  EXPECT_DOUBLE_EQ(inertia("circle: 2"), 6 * 4 / 2.0);
  EXPECT_DOUBLE_EQ(inertia("rectangle: [3, 1]"), 6 * (9 + 1) / 12.0);
  EXPECT_DOUBLE_EQ(inertia("capsule: [0, 2]"), inertia("circle: 2"));
  EXPECT_EQ(inertia("edge: [[0, 0], [1, 0]]"), 0);
  EXPECT_EQ(body_of(entity("physics: {mass: 6}")).mass.inertia, 0);
  EXPECT_EQ(body_of(entity("")).mass, (MassProperties{1, {}, 1}));
}

TEST(Fx2d, BodyTypesFollowFromMassAndForces) {
  const auto type = [](std::string_view members) { return body_of(entity(members)).type; };
  EXPECT_EQ(type("physics: {mass: 0}"), BodyType::fixed);
  EXPECT_EQ(type("physics: {mass: 0}, init_velocity: [1, 0, 0]"), BodyType::kinematic);
  EXPECT_EQ(type("physics: {mass: 0, inertia: 1}"), BodyType::dynamic);
  EXPECT_EQ(type("physics: {gravity_scale: 0, external_forces_enabled: no}"), BodyType::fixed);
  EXPECT_EQ(type("physics: {external_forces_enabled: false}"), BodyType::dynamic);
}

TEST(Fx2d, AJointIsAMotorUnlessItSaysOtherwise) {
  EXPECT_EQ(joint_of("type: revolute").servo, Servo{});
  EXPECT_EQ(joint_of("type: revolute, control_mode: effort").servo, std::nullopt);
  const Joint hinge = joint_of(
      "type: revolute, anchor: [0, -0.5], angle_min: -0.6, angle_max: 0.6, control_mode: effort, "
      "target: 12, max_torque: 20, pid: [5, 0.2, 0.1]");
  EXPECT_EQ(hinge.anchor_b, (Vec2{-3, -4.5}));
  EXPECT_EQ(std::get<Revolute>(hinge.kind).limit, (Limit{true, -0.6, 0.6}));
  EXPECT_EQ(hinge.servo, (Servo{ControlMode::effort, 12, 5, 0.2, 0.1, 20}));
}

TEST(Fx2d, ASlidersTravelCountsFromTheStart) {
  const Joint slider = joint_of("type: prismatic, position_max: 2, max_force: 8");
  EXPECT_EQ(slider.anchor_a, (Vec2{3, 4}));
  EXPECT_EQ(std::get<Prismatic>(slider.kind), (Prismatic{{1, 0}, 0, {true, -1000, 2}}));
  EXPECT_EQ(slider.servo, Servo{.max_effort = 8});
}

TEST(Fx2d, AHingeFarOutHoldsNothing) {
  EXPECT_EQ(joint_of("type: revolute, anchor: [1.0e+30, 1.0e+30]").kind, JointKind(Friction{}));
}

TEST(Fx2d, ReleaseJointsDefaultToTheStartingSeparation) {
  EXPECT_EQ(joint_of("type: distance").kind, JointKind(Distance{5}));
  EXPECT_EQ(joint_of("type: distance").servo, Servo{.target = 5});
  EXPECT_EQ(joint_of("type: distance, max_length: 7").kind, JointKind(Distance{5, {}, {{5, 7}}}));
  EXPECT_EQ(joint_of("type: rope, anchor1: [3, 0]").kind, JointKind(Rope{4}));
  EXPECT_EQ(joint_of("type: rope, stiffness: 4").compliance, 0.25);
  EXPECT_EQ(problems(joint("type: rope", "engine")), "5:7 unknown-value");
  EXPECT_EQ(problems(joint("type: distance, min_length: 6")), "5:29 out-of-range");
}

TEST(Fx2d, WhatTheEngineRefusesOrDropsIsALocatedError) {
  EXPECT_EQ(problems(entity("physics: {mass: heavy}")), "4:17 wrong-type");
  EXPECT_EQ(problems(entity("physics: {mass: .nan}")), "4:17 out-of-range");
  EXPECT_EQ(problems(entity("physics: {mass: 100001}")), "4:17 out-of-range");
  EXPECT_EQ(problems(entity("pose: [1, 2]")), "4:7 wrong-type");
  EXPECT_EQ(problems(entity("visual: {texture: a.png}")), "4:1 missing-key");
  EXPECT_EQ(problems(geometry("edge: [[10000, 0], [10000.00003, 0]]")), "5:1 degenerate-shape");
  EXPECT_EQ(problems(geometry("circle: 0")), "5:1 degenerate-shape");
  EXPECT_EQ(problems(geometry("chain: [[0, 0], [1, 1]]")), "5:1 degenerate-shape");
  EXPECT_EQ(problems(geometry("polygon: [[0, 0], [4, 0], [1, 1], [0, 4]]")), "5:1 concave-polygon");
  EXPECT_EQ(problems(geometry("polygon: [[0, 5], [3, -4], [-5, 2], [5, 2], [-3, -4]]")),
            "5:1 concave-polygon");
  EXPECT_EQ(problems(std::string(settings) + "entities: {a b: {}}"), "2:12 invalid-name");
  EXPECT_EQ(problems(std::string(settings) + "entities: {a: {}, a: {}}"), "2:19 repeated-name");
  EXPECT_EQ(problems(std::string(settings) + "joints: {j: {type: revolute, parent: a, child: b}}"),
            "2:38 dangling-joint; 2:48 dangling-joint");
}

TEST(Fx2d, WhatTheEngineIgnoresIsAWarning) {
  EXPECT_EQ(problems(entity("physics: {mas: 2}")), "4:11 unknown-key");
  EXPECT_EQ(problems(entity("physics: {<<: {mass: 2}}")), "4:11 merge-key");
  EXPECT_EQ(problems(entity("physics: {mass: 2, mass: 3}")), "4:20 repeated-key");
  EXPECT_EQ(problems(entity("pose: [1, 2, 0,5]")), "4:16 ignored-values");
  EXPECT_EQ(problems(entity("physics: {elasticity: 1.5}")), "4:23 value-adjusted");
  EXPECT_EQ(body_of(entity("physics: {elasticity: 1.5}")).bare_surface.value_or(Surface{}),
            Surface{.restitution = 1});
}

}  // namespace
}  // namespace fx2dio::testing
