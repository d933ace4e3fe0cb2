#include "annotations/annotations.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "annotations/fingerprint.hpp"
#include "fx2dio/convert.hpp"
#include "fx2dio/io.hpp"
#include "fx2dio/world.hpp"
#include "geometry/shapes.hpp"
#include "scene/edit.hpp"
#include "support/difference.hpp"
#include "support/files.hpp"
#include "support/round_trip.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

constexpr double float_precision = 2.4e-7;

std::string sample_text(std::string_view name) {
  return read_text(project_path("corpus/annotated") / name);
}
Scene sample(std::string_view name) { return scene_from(sample_text(name)); }

template <class Item>
Item& named(std::vector<Item>& items, std::string_view name) {
  return items.at(std::ranges::find(items, name, &Item::name) - items.begin());
}

template <class Item>
std::vector<bool> marking(const std::vector<Item>& items, std::string_view name) {
  std::vector<bool> marks;
  marks.reserve(items.size());
  for (const Item& item : items) marks.push_back(item.name == name);
  return marks;
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  return text.replace(text.find(old), old.size(), with);
}

/// The files of version 1 are never written again, so these tests also pin the format.
struct FromFx2d : ::testing::Test {
  Scene source = sample("source.json");
  Scene file = sample("version-1.yml");

  Written back() const { return converted(resaved(file, Format::fx2d), Format::rube); }
};

struct FromRube : ::testing::Test {
  Scene source = sample("source.yml");
  Scene file = sample("version-1.json");

  Written back() const { return converted(resaved(file, Format::rube), Format::fx2d_manual); }
};

TEST_F(FromFx2d, VersionOneOpensWhole) {
  const Written result = converted(file, Format::rube);
  EXPECT_EQ(first_difference(source, result.scene, float_precision), "");
  EXPECT_TRUE(result.diagnostics.empty());
}

TEST_F(FromRube, VersionOneOpensWhole) {
  const Written result = converted(file, Format::fx2d_manual);
  EXPECT_EQ(result.text, converted(source, Format::fx2d_manual).text);
  EXPECT_TRUE(result.diagnostics.empty());
}

TEST_F(FromFx2d, APieceThatMovesAloneTakesOnlyItsFixture) {
  named(file.bodies, "ground_piece").pose.position.y += 2;
  Shape& right = source.bodies[0].colliders[1].shape;
  right = transformed(right, {{0, 2}});
  EXPECT_EQ(first_difference(source, back().scene, 1e-5), "");
}

TEST_F(FromFx2d, ADeletedPieceTakesOnlyItsFixture) {
  remove_bodies(file, marking(file.bodies, "ground_piece"));
  source.bodies[0].colliders.erase(source.bodies[0].colliders.begin() + 1);
  const Written result = back();
  EXPECT_EQ(first_difference(source, result.scene, float_precision), "");
  EXPECT_NE(result.said("edit-kept").find("takes its shape"), std::string::npos);
}

TEST_F(FromFx2d, AReshapedPieceKeepsItsNameAndProperties) {
  named(file.bodies, "ground_piece").colliders[0].shape = Circle{{}, 1};
  const Collider changed = back().scene.bodies[0].colliders[1];
  EXPECT_LT(distance(std::get<Circle>(changed.shape).center, {7.5, 0}), 0.01);
  EXPECT_EQ(changed.name, "right");
  EXPECT_EQ(changed.properties, source.bodies[0].colliders[1].properties);
}

TEST_F(FromFx2d, APieceThatIsMadeToMoveBecomesABody) {
  Body& piece = named(file.bodies, "ground_piece");
  piece.type = BodyType::dynamic;
  piece.mass = {5, {}, 1};
  const Scene scene = back().scene;
  EXPECT_EQ(scene.bodies[0].type, BodyType::fixed);
  EXPECT_EQ(scene.bodies[0].colliders.size(), 2U);
  EXPECT_EQ(scene.bodies.back().mass.mass, 5);
}

TEST_F(FromFx2d, APieceThatIsCutLooseBecomesABody) {
  std::vector<bool> welds;
  for (const Joint& joint : file.joints) {
    welds.push_back(origin_of(joint).value_or(Origin{}).lineage.role == Role::piece);
  }
  remove_joints(file, welds);
  const Scene scene = back().scene;
  EXPECT_EQ(scene.bodies[2].colliders.size(), 1U);
  EXPECT_LT(scene.bodies[2].mass.mass, source.bodies[2].mass.mass);
  EXPECT_TRUE(std::holds_alternative<Circle>(scene.bodies.at(5).colliders.at(0).shape));
}

TEST_F(FromFx2d, PiecesOutliveTheEntityThatHeldTheirAnnotation) {
  remove_bodies(file, marking(file.bodies, "ground"));
  Written result = back();
  EXPECT_LT(distance(named(result.scene.bodies, "ground_piece").pose.position, {5.5, -1}), 1e-4);
  EXPECT_NE(result.said("piece-parted").find("ground_piece"), std::string::npos);
}

TEST_F(FromFx2d, ANewMotorSpeedReachesTheWheelJoint) {
  for (Joint& joint : file.joints) {
    if (joint.servo && joint.servo->target == -5) joint.servo->target = 8;
  }
  std::get<Wheel>(source.joints[0].kind).motor.speed = 8;
  EXPECT_EQ(first_difference(source, back().scene, float_precision), "");
}

TEST_F(FromFx2d, AnEditThatTheSourceCannotSayKeepsTheParts) {
  for (Joint& joint : file.joints) {
    auto* slider = std::get_if<Prismatic>(&joint.kind);
    if (slider != nullptr && joint.servo) slider->limit = {true, -0.125, 0.125};
  }
  const Written result = back();
  EXPECT_NE(result.said("parts-kept").find("rear axle"), std::string::npos);
  EXPECT_TRUE(std::ranges::any_of(result.scene.joints, [](const Joint& joint) {
    const auto* slider = std::get_if<Prismatic>(&joint.kind);
    return slider != nullptr && slider->limit == Limit{true, -0.125, 0.125};
  }));
}

TEST_F(FromFx2d, ANewLimitKeepsTheJointsNameAndProperties) {
  std::get<Revolute>(named(file.joints, "front_axle").kind).limit = {true, -0.5, 0.25};
  const Joint joint = back().scene.joints[1];
  // The cart starts at an angle of 0.1, which Fx2D's limits count from.
  EXPECT_NEAR(std::get<Revolute>(joint.kind).reference_angle, -0.1, 1e-6);
  EXPECT_EQ(std::get<Revolute>(joint.kind).limit, (Limit{true, -0.5, 0.25}));
  EXPECT_EQ(joint.name, "front axle");
  EXPECT_EQ(joint.properties, source.joints[1].properties);
}

TEST_F(FromFx2d, AHingeHoldsAMovedBodyWhereItNowStands) {
  file.bodies[named(file.joints, "front_axle").body_b].pose.position.x += 0.25;
  EXPECT_LT(distance(back().scene.joints[1].anchor_b, {-0.25, 0}), 1e-4);
}

TEST_F(FromFx2d, ADeletedJointIsReported) {
  remove_joints(file, marking(file.joints, "front_axle"));
  const Written result = back();
  EXPECT_EQ(result.scene.joints.size(), 1U);
  EXPECT_NE(result.said("object-deleted").find("joint 1"), std::string::npos);
}

TEST_F(FromFx2d, ALinkageOutlivesItsDeletedMotor) {
  remove_joints(file, marking(file.joints, "rear_axle"));
  Written result = back();
  EXPECT_NE(result.said("parts-kept").find("rear_axle"), std::string::npos);
  EXPECT_EQ(named(result.scene.joints, "rear_axle_2").body_a, 2);
  EXPECT_EQ(named(result.scene.joints, "rear_axle_3").body_b, 3);
}

TEST_F(FromFx2d, ADeletedWheelLeavesNoLinkBehind) {
  remove_bodies(file, marking(file.bodies, "wheel"));
  const Written result = back();
  EXPECT_EQ(result.scene.bodies.size(), source.bodies.size() - 1);
  EXPECT_EQ(result.scene.joints.size(), 1U);
  EXPECT_EQ(result.said("parts-kept"), "");
}

TEST_F(FromFx2d, EditsToPartsThatTheSourceHasNoPlaceForAreReported) {
  named(file.bodies, "rear_axle_carriage").visuals.push_back({.shape = Circle{{}, 1}});
  named(file.bodies, "cart_piece").name = "cabin";
  named(file.joints, "rear_axle_2").name = "strut";
  const std::string lost = back().said("edit-lost");
  for (const char* name : {"rear_axle_carriage", "cabin", "strut"}) {
    EXPECT_NE(lost.find(name), std::string::npos) << name;
  }
}

TEST_F(FromFx2d, PiecesMayBeRenamedWithTheirBody) {
  named(file.bodies, "cart").name = "wagon";
  named(file.bodies, "cart_piece").name = "wagon_piece";
  EXPECT_EQ(back().said("edit-lost"), "");
}

/// A cart on two wheel joints, of which the rear one is driven.
struct FromFx2dCart : FromFx2d {
  FromFx2dCart() {
    source = load(project_path("corpus/samples/cart.json")).scene;
    file = converted(source, Format::fx2d).scene;
  }

  bool slides_for(const Joint& joint, std::string_view axle) const {
    return file.bodies[joint.body_b].name == std::string(axle) + "_carriage";
  }

  static Vec2 after_two_seconds(const Scene& scene, int body) {
    World world(scene);
    run_for(world, 120);
    return world.state(body).pose.position;
  }
};

TEST_F(FromFx2dCart, AnAxleOutlivesADeletedRepeatOfItsSlider) {
  std::vector<bool> repeats;
  for (const Joint& joint : file.joints) {
    repeats.push_back(slides_for(joint, "front_axle") && !joint.servo);
  }
  ASSERT_EQ(std::ranges::count(repeats, true), 1);
  remove_joints(file, repeats);
  const Written result = back();
  EXPECT_NE(result.said("parts-kept").find("front axle"), std::string::npos);
  EXPECT_LT(distance(after_two_seconds(result.scene, 3), after_two_seconds(source, 3)), 0.2);
  // The wheel joint kept the cart from colliding with its wheel.
  EXPECT_TRUE(std::ranges::any_of(result.scene.joints, [](const Joint& joint) {
    return std::min(joint.body_a, joint.body_b) == 1 && std::max(joint.body_a, joint.body_b) == 3;
  }));
}

TEST_F(FromFx2dCart, StillDrivesOnAStifferSpring) {
  for (Joint& joint : file.joints) {
    if (slides_for(joint, "rear_axle") && joint.servo) joint.servo->p *= 1.25;
  }
  EXPECT_LT(distance(after_two_seconds(back().scene, 1), after_two_seconds(source, 1)), 0.2);
}

TEST_F(FromFx2dCart, ANewMotorOnAFreeWheelDrawsNoWarning) {
  named(file.joints, "front_axle").servo = Servo{ControlMode::velocity, -6, 64, 0, 0, 20};
  const Written result = back();
  EXPECT_EQ(std::get<Wheel>(result.scene.joints[1].kind).motor, (Motor{true, -6, 20}));
  EXPECT_EQ(result.said("servo-approximated"), "");
}

TEST_F(FromFx2dCart, ANewLimitOnAPieceThatStaysLockedIsReported) {
  std::get<Prismatic>(named(file.joints, "cart_piece_mount").kind).limit.upper = 1;
  EXPECT_NE(back().said("edit-lost").find("limits of joint \"cart_piece_mount\""),
            std::string::npos);
}

TEST_F(FromFx2d, ImagesFollowTheirTexturesAndEntities) {
  named(file.bodies, "crate").visuals[0].fill = "art/steel.png";
  named(file.bodies, "sun").pose.position.x -= 3;
  source.images[0].file = "art/steel.png";
  source.images[1].pose.position.x -= 3;
  for (Vec2& corner : source.images[1].corners) corner.x -= 3;
  EXPECT_EQ(first_difference(source, back().scene, 1e-5), "");
}

TEST_F(FromFx2d, NewGravityComesBack) {
  file.gravity = source.gravity = {1, -3};
  EXPECT_EQ(first_difference(source, back().scene, float_precision), "");
}

TEST_F(FromRube, FusedEntitiesMoveAndGainMassTogether) {
  Body& hammer = named(file.bodies, "handle");
  hammer.pose.position.y += 1;
  hammer.mass.mass *= 2;
  hammer.mass.inertia *= 2;
  Scene scene = back().scene;
  EXPECT_LT(distance(named(scene.bodies, "head").pose.position, {11.5, 7}), 1e-5);
  EXPECT_NEAR(named(scene.bodies, "head").mass.mass, 6, 1e-5);
  EXPECT_NEAR(named(scene.bodies, "head").mass.inertia, 0.8, 1e-4);
  EXPECT_NEAR(named(scene.bodies, "handle").mass.mass, 2, 1e-5);
}

TEST_F(FromRube, ANewPictureBecomesTheTexture) {
  file.images[0].file = "art/oak.png";
  source.bodies[2].visuals[0].fill = "art/oak.png";
  EXPECT_EQ(first_difference(source, back().scene, float_precision), "");
}

TEST_F(FromRube, AReshapedChainKeepsItsOpenSide) {
  for (Scene* scene : {&file, &source}) {
    std::get<Chain>(scene->bodies[0].colliders[0].shape).points[1].y = -1;
  }
  EXPECT_EQ(first_difference(source, back().scene, float_precision), "");
}

TEST_F(FromRube, AnEditToTheWallsIsReportedAsLost) {
  named(file.bodies, "walls").pose.position.x = 1;
  const Written result = back();
  EXPECT_NE(result.said("edit-lost"), "");
  EXPECT_EQ(result.scene.walls, source.walls);
}

TEST_F(FromRube, SurvivesASaveByB2dJson) {
  // It drops the world's custom properties, and sorts the others by their type.
  source.bodies[2].visuals[0] = {.shape = Circle{{}, 1}, .fill = Color{}, .border_thickness = 2};
  source.bodies[2].visuals[0].border_color = Color{1, 2, 3};
  file = converted(source, Format::rube).scene;
  file.annotation.clear();
  for (Body& body : file.bodies) {
    std::ranges::stable_sort(body.properties, {},
                             [](const Property& property) { return property.value.index(); });
  }
  const Written result = back();
  EXPECT_EQ(result.text, converted(source, Format::fx2d_manual).text);
  EXPECT_TRUE(result.diagnostics.empty()) << result.diagnostics.front().message;
}

TEST(Annotations, MovingAPieceKeepsTheMassThatLinksTook) {
  const Scene cart = load(project_path("corpus/samples/cart.json")).scene;
  Scene file = converted(cart, Format::fx2d).scene;
  named(file.bodies, "cart_piece").pose.position.x -= 1;
  const Body body = converted(file, Format::rube).scene.bodies[1];
  EXPECT_EQ(body.mass.mass, cart.bodies[1].mass.mass);
  EXPECT_LT(body.mass.center.x, 0);
}

TEST_F(FromRube, OriginsNameFusedBodies) {
  const Origin origin = origin_of(named(file.bodies, "handle")).value_or(Origin{});
  EXPECT_EQ(origin.lineage.source, 2);
  EXPECT_EQ(origin.fused, std::vector{3});
  EXPECT_FALSE(origin_of(source.bodies[0]));
}

TEST_F(FromFx2d, ADamagedAnnotationCostsOnlyItsOwnObject) {
  for (const std::string_view text :
       {"not json", "[1]", R"({"of":99})", R"({"of":1,"sum":"?"})", R"({"of":1,"colour":1})",
        R"({"of":1,"source":{"mass":"heavy"}})", R"({"of":1,"covers":[5],"colliders":[{}]})",
        R"({"of":1,"colliders":[{"shape":{"polygon":[[[0,0]],0]}}]})"}) {
    named(file.bodies, "crate").annotation = text;
    const Written result = back();
    EXPECT_NE(result.said("annotation-damaged").find("body \"crate\""), std::string::npos) << text;
    EXPECT_EQ(result.scene.bodies.size(), source.bodies.size()) << text;
    EXPECT_EQ(result.scene.bodies[1].properties, source.bodies[2].properties) << text;
    EXPECT_EQ(result.scene.bodies.back().pose, source.bodies[1].pose) << text;
  }
}

TEST_F(FromFx2d, ANewerOrMissingHeaderIsReportedAndNothingIsRestored) {
  file.annotation = replaced(file.annotation, "\"version\":1", "\"version\":2");
  EXPECT_NE(back().said("annotation-newer"), "");
  EXPECT_TRUE(back().scene.bit_names.empty());
  file.annotation.clear();
  EXPECT_NE(back().said("annotation-damaged").find("the scene"), std::string::npos);
}

TEST_F(FromFx2d, ARewriteInTheSameFormatKeepsEntitiesAndAnnotations) {
  const Scene again = converted(file, Format::fx2d).scene;
  ASSERT_EQ(again.bodies.size(), file.bodies.size());
  for (std::size_t i = 0; i < file.bodies.size(); ++i) {
    EXPECT_EQ(again.bodies[i].name, file.bodies[i].name);
    EXPECT_EQ(again.bodies[i].annotation, file.bodies[i].annotation);
  }
  EXPECT_EQ(again.annotation, file.annotation);
}

TEST_F(FromFx2d, NoneAreWrittenWhenDeclinedOrWithinOneEngine) {
  for (const Written& result : {converted(source, Format::fx2d, {.annotations = false}),
                                converted(file, Format::fx2d, {.annotations = false}),
                                converted(sample("source.yml"), Format::fx2d)}) {
    EXPECT_EQ(result.text.find("fx2dio"), std::string::npos);
  }
}

TEST_F(FromFx2d, APlainCrateNeedsLittle) {
  source.images.clear();
  Scene fresh = converted(source, Format::fx2d).scene;
  EXPECT_LT(named(fresh.bodies, "crate").annotation.size(), 160U);
}

TEST(Annotations, PicturePathsResolveAfterATripThroughOtherFolders) {
  const Scratch scratch;
  const auto& root = scratch.path();
  scratch.write("levels/art/crate.png", "");
  const auto carry = [&](const std::filesystem::path& from, const char* to, Format format) {
    const Scene scene = load(from, {.asset_root = root}).scene;
    save(
        convert(scene, {.to = format, .output = root / to, .effort = 0, .asset_root = root}).files);
    return root / to;
  };
  const auto away =
      carry(scratch.write("levels/a.json", sample_text("source.json")), "b.yml", Format::fx2d);
  EXPECT_EQ(load(carry(away, "levels/c.json", Format::rube)).scene.images.at(0).file,
            "art/crate.png");
  EXPECT_EQ(load(carry(away, "c.json", Format::rube)).scene.images.at(0).file,
            "levels/art/crate.png");
}

TEST(Fingerprint, SeesASmallEditAndNoRounding) {
  using annotations::Group;
  for (int i = 1; i <= 2000; ++i) {
    Body body{.pose = {{0.37 * i, -1.0 / i}, 0.001 * i}, .mass = {0.1 * i}};
    const std::string sum = annotations::fingerprint(body);
    body.pose.angle = std::nextafter(static_cast<float>(body.pose.angle), 9.0F);
    ASSERT_TRUE(annotations::edits_since(sum, body).empty()) << i;
    body.mass.mass *= 1.00001;
    const annotations::Groups edits = annotations::edits_since(sum, body);
    ASSERT_TRUE(edits.has(Group::mass) && edits.without({Group::mass}).empty()) << i;
  }
}

TEST(Fingerprint, OfAPolygonIgnoresWhereItStartsAndSeesATurn) {
  Collider collider{.shape = Polygon{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}}};
  const std::string sum = annotations::fingerprint(collider);
  collider.shape = Polygon{{{1, 1}, {0, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  EXPECT_TRUE(annotations::edits_since(sum, collider).empty());
  collider.shape = transformed(collider.shape, {{}, 0.1});
  EXPECT_FALSE(annotations::edits_since(sum, collider).empty());
}

}  // namespace
}  // namespace fx2dio::testing
