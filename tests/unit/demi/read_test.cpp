#include <fmt/core.h>
#include <gtest/gtest.h>

#include "geometry/shapes.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

std::string entity(std::string_view id, std::string_view components) {
  return fmt::format(R"({{"id": "{}", "components": {{{}}}}})", id, components);
}

std::string scene_of(std::string_view entities, std::string_view instances = "") {
  return fmt::format(
      R"({{"format_version": 1, "id": "scene://s", "entities": [{}], "instances": [{}]}})",
      entities, instances);
}

Body only_body(std::string_view components) {
  return scene_from(scene_of(entity("e", components))).bodies.at(0);
}

std::string codes_of(const Loaded& loaded) {
  std::string codes;
  for (const Diagnostic& each : loaded.diagnostics) codes.append(each.code->name).append(" ");
  return codes;
}

class DemiProject : public ::testing::Test {
 protected:
  void prefab(const std::string& name, std::string_view entities, std::string_view instances = "") {
    scratch.write("prefabs/" + name + ".prefab.json", scene_of(entities, instances));
  }
  Loaded load_with(std::string_view entities, std::string_view instances,
                   const LoadOptions& options = {}) {
    scratch.write("scenes/a.scene.json", scene_of(entities, instances));
    scratch.write("scenes/b.scene.json", scene_of(entity("only_b", ball)));
    return load(scratch.write("demi.project.json", R"({"format_version": 1, "name": "n",
      "main_scene": "scene://game/a", "simulation": {"fixed_timestep": 0.008333333}, "scenes": [
      {"id": "scene://game/a", "path": "scenes/a.scene.json"},
      {"id": "scene://game/b", "path": "scenes/b.scene.json"}]})"),
                options);
  }

  const std::string ball = R"("Transform2D": {"position": [1, 2]}, "CircleCollider2D": {})";
  Scratch scratch;
};

TEST(DemiRead, MakesTheEnginesDefaultsExplicit) {
  const Scene scene = scene_from(
      scene_of(entity("e", R"("Transform2D": {}, "Rigidbody2D": {}, "BoxCollider2D": {})")));
  EXPECT_EQ(scene.gravity, (Vec2{0, -18}));
  const Body& body = scene.bodies.at(0);
  EXPECT_EQ(body.type, BodyType::dynamic);
  EXPECT_TRUE(body.fixed_rotation);
  EXPECT_DOUBLE_EQ(body.mass.mass, 1);
  EXPECT_EQ(body.colliders.at(0).surface, (Surface{0.2, 0.2}));
  EXPECT_EQ(only_body(R"("Transform2D": {}, "BoxCollider2D": {})").type, BodyType::fixed);
}

TEST(DemiRead, ScalesOffsetsWithTheirSignAndSizesWithout) {
  const Body body = only_body(R"("Transform2D": {"scale": [-2, 3]},
    "BoxCollider2D": {"offset": [1, 1]}, "CircleCollider2D": {"radius": 1, "offset": [1, 0]})");
  EXPECT_EQ(bounds_of(body.colliders.at(0).shape).lower, (Vec2{-3, 1.5}));
  EXPECT_EQ(body.colliders.at(1).shape, Shape(Circle{{-2, 0}, 3}));
}

TEST(DemiRead, CountsACapsulesEndsTwiceAndLendsBouncinessToBoxesOnly) {
  const Body body = only_body(R"("Transform2D": {}, "Rigidbody2D": {"bounciness": 0.5},
    "BoxCollider2D": {"density": 0}, "CapsuleCollider2D": {"size": [3, 1]})");
  EXPECT_EQ(body.colliders.at(1).shape, Shape(Capsule{{-1, 0}, {1, 0}, 0.5}));
  EXPECT_NEAR(body.mass.mass, 2 + 2 * pi / 4, 1e-12);
  EXPECT_EQ(body.colliders[0].surface.restitution, 0.5);
  EXPECT_EQ(body.colliders[1].surface.restitution, 0);
}

TEST(DemiRead, ChainsAreOneSidedUnlessTheyComeBack) {
  const auto chain = [](std::string_view points) {
    return std::get<Chain>(
        only_body(fmt::format(R"("Transform2D": {{}}, "EdgeCollider2D": {{"points": {}}})", points))
            .colliders.at(0)
            .shape);
  };
  EXPECT_EQ(chain("[[1, 0], [0, 0]]").facing, Facing::right);
  EXPECT_EQ(chain("[[1, 0], [0, 0], [1, 0]]"), (Chain{{{1, 0}, {0, 0}}, Facing::both}));
}

TEST(DemiRead, WarnsOfASecondColliderOfOneType) {
  const Loaded loaded = load_text(
      scene_of(entity("e", R"("Transform2D": {}, "BoxCollider2D": {}, "BoxCollider2D": {})")),
      "in");
  EXPECT_EQ(codes_of(loaded), "repeated-key ");
}

TEST(DemiRead, ReadsEveryJoint) {
  const auto joint = [](std::string_view component, std::string_view fields) {
    return scene_from(
               scene_of(entity("a", fmt::format(R"("Transform2D": {{"rotation": 1.5707963267949}},
                 "Rigidbody2D": {{}}, "{}": {{"other_entity": "b", "anchor": [1, 0], {}}})",
                                                component, fields)) +
                        "," + entity("b", R"("Transform2D": {}, "Rigidbody2D": {})")))
        .joints.at(0);
  };
  EXPECT_NEAR(joint("DistanceJoint2D", R"("length": 2)").anchor_a.y, -1, 1e-9);
  EXPECT_EQ(joint("Joint2D", R"("type": "revolute", "enable_limit": true, "upper_limit": 1)").kind,
            JointKind(Revolute{.limit = {true, 0, 1}}));
  EXPECT_EQ(joint("Joint2D", R"("type": "prismatic", "max_motor_force": 3)").kind,
            JointKind(Prismatic{.motor = {.max_effort = 3}}));
  EXPECT_EQ(joint("Joint2D", R"("type": "weld")").kind, JointKind(Weld{-1.5707963267949}));
  EXPECT_EQ(joint("Joint2D", R"("type": "rope")").kind, JointKind(Rope{1}));
  EXPECT_EQ(joint("Joint2D", R"("type": "motor", "upper_limit": 2)").kind,
            JointKind(MotorJoint{{-1, 0}, 2, 0, 0, 0.3}));
}

TEST(DemiRead, ASleeperAboveTheFloorStaysThere) {
  const Scene scene = scene_from(
      scene_of(entity("floor", R"("Transform2D": {}, "BoxCollider2D": {})") + "," +
               entity("crate", R"("Transform2D": {"position": [0, 1.1]}, "BoxCollider2D": {},
                                  "Rigidbody2D": {"awake": false})")));
  World world(scene);
  run_for(world, 30);
  EXPECT_NEAR(world.state(1).pose.position.y, 1.1, 1e-6);
}

TEST(DemiRead, TheSampleHasItsPrefabTilesAndLayers) {
  for (const char* file : {"demi.project.json", "scenes/yard.scene.json"}) {
    const Loaded loaded = load(project_path("corpus/demi") / file);
    ASSERT_EQ(places_of(loaded.diagnostics), "");
    const std::vector<Body>& bodies = loaded.scene.bodies;
    ASSERT_EQ(bodies.size(), 7U);
    EXPECT_EQ(bodies[loaded.scene.joints.at(0).body_b].name, "porch/hook");
    EXPECT_EQ(bodies[5].pose.position, (Vec2{6.5, 1.5}));
    EXPECT_EQ(bounds_of(bodies[6]).upper, (Vec2{7, 1}));
    EXPECT_EQ(bodies[6].colliders.at(0).filter, (Filter{4, 2}));
  }
}

TEST_F(DemiProject, ChoosesAScene) {
  EXPECT_EQ(load_with("", "").scene.rules.steps_per_second, 120);
  for (const char* id : {"scene://game/b", "game/b", "b"}) {
    EXPECT_EQ(load_with("", "", {.scene_id = id}).scene.bodies.at(0).name, "only_b");
  }
  EXPECT_EQ(load_with("", "", {.scene_id = "c"}).diagnostics.at(0).message,
            R"(the scene "c" is unknown; the project has "scene://game/a" and "scene://game/b")");
}

TEST_F(DemiProject, OverridesMergeReplaceAndDelete) {
  prefab("pair", entity("x", ball) + "," + entity("y", ball));
  prefab("outer", "", R"({"id": "in", "prefab": "prefab://pair", "overrides":
    {"x": {"components": {"CircleCollider2D": {"radius": 2, "friction": 1}}}}})");
  const Loaded loaded = load_with("", R"({"id": "out", "prefab": "prefab://outer", "overrides":
    {"in/y": null, "in/x": {"components":
      {"Transform2D": {"rotation": 3}, "CircleCollider2D": {"friction": null}}}}})");
  ASSERT_EQ(loaded.scene.bodies.size(), 1U);
  const Body& body = loaded.scene.bodies[0];
  EXPECT_EQ(body.name, "out/in/x");
  EXPECT_EQ(body.pose, (Pose{{1, 2}, 3}));
  EXPECT_EQ(body.colliders.at(0).shape, Shape(Circle{{}, 2}));
  EXPECT_EQ(body.colliders[0].surface.dynamic_friction, 0.2);
}

TEST_F(DemiProject, RefusesCyclesEscapesAndMissingFiles) {
  prefab("loop", "", R"({"id": "again", "prefab": "prefab://loop"})");
  const auto with = [&](std::string_view name) {
    return codes_of(load_with("", fmt::format(R"({{"id": "i", "prefab": "prefab://{}"}})", name)));
  };
  EXPECT_EQ(with("loop"), "demi-bad-reference ");
  EXPECT_EQ(with("../scenes/b"), "demi-bad-reference ");
  EXPECT_EQ(with("absent"), "unreadable-file ");
}

TEST_F(DemiProject, RefusesPrefabsThatMultiplyWithoutBound) {
  prefab("p0", "");
  for (int level = 1; level <= 12; ++level) {
    std::string instances;
    for (int i = 0; i < 10; ++i) {
      instances += fmt::format(R"({}{{"id": "{}", "prefab": "prefab://p{}"}})", i > 0 ? "," : "", i,
                               level - 1);
    }
    prefab(fmt::format("p{}", level), "", instances + std::string(4000, ' '));
  }
  EXPECT_EQ(codes_of(load_with("", R"({"id": "i", "prefab": "prefab://p12"})")), "limit-exceeded ");
}

TEST_F(DemiProject, StopsExpandingAtTheLimitOfEntities) {
  const auto many = [](int count, std::string_view more) {
    std::string items;
    for (int i = 0; i < count; ++i) {
      items += fmt::format(R"({}{{"id": "{}"{}}})", i > 0 ? "," : "", i, more);
    }
    return items;
  };
  prefab("crowd", many(1000, ""));
  const Loaded loaded = load_with("", many(300, R"(, "prefab": "prefab://crowd")"));
  ASSERT_EQ(codes_of(loaded), "limit-exceeded ");
  EXPECT_GT(loaded.diagnostics[0].position.column, 1U);  // at the first too many, not at the scene
}

TEST_F(DemiProject, ATilemapFollowsItsParentsUnlessTheyLoop) {
  scratch.write("assets/m.asset.json", R"({"id": "asset://m", "source": "m.json"})");
  scratch.write("assets/m.json", R"({"tile_size": [16, 16], "map_size": [1, 1],
    "layers": [{"name": "l", "collision": true, "tiles": [1]}]})");
  const std::string map = entity("map", R"("Transform2D": {"position": [1, 0], "parent": "root"},
    "Tilemap2D": {"asset": "asset://m"})");
  const auto under = [&](std::string_view root) {
    return load_with(map + "," + entity("root", root), "");
  };
  EXPECT_EQ(
      under(R"("Transform2D": {"position": [0, 5], "scale": [2, 2]})").scene.bodies.at(0).pose,
      (Pose{{2.5, 5.5}}));
  EXPECT_EQ(codes_of(under(R"("Transform2D": {"parent": "map"})")), "demi-bad-reference ");
}

}  // namespace
}  // namespace fx2dio::testing
