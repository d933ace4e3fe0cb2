#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "annotations/annotations.hpp"
#include "annotations/objects.hpp"
#include "fx2dio/convert.hpp"
#include "generator.hpp"
#include "scene/edit.hpp"
#include "support/difference.hpp"
#include "support/round_trip.hpp"

namespace fx2dio::testing {
namespace {

constexpr std::array fx2d_formats{Format::fx2d_engine, Format::fx2d_manual, Format::fx2d_0_1,
                                  Format::fx2d};
constexpr unsigned seeds = 60;
/// Two steps of a float32, for values that a file states as a sum, such as R.U.B.E's inertia.
constexpr double float_precision = 2.4e-7;
/// For what follows from an edit, and so has been through float32 at coordinates of up to 1,000.
constexpr double edit_precision = 2e-4;

/// A source, converted once.
struct Trip {
  Generator random;
  Format home;
  Format away;
  Scene source;
  Scene file;

  Trip(unsigned seed, bool from_rube)
      : random(seed),
        home(from_rube ? Format::rube : fx2d_formats[seed % 3]),
        away(from_rube ? fx2d_formats[seed % 4] : Format::rube),
        source(from_rube ? random.rube_level() : random.fx2d_scene(home)),
        file(converted(source, away).scene) {}

  Written back() const { return converted(resaved(file, away), home); }

  /// The file's bodies that a source body became; none when it was fused with another.
  std::vector<int> parts_of(int body) const {
    std::vector<int> parts;
    for (int i = 0; i < std::ssize(file.bodies); ++i) {
      const Origin origin = origin_of(file.bodies[i]).value_or(Origin{});
      const auto [role, index] = origin.lineage;
      if (index != body || (role != Role::original && role != Role::piece)) continue;
      if (!origin.fused.empty()) return {};
      parts.push_back(i);
    }
    return parts;
  }
};

/// `check` says whether the trip offered it a case.
void for_each_trip(const std::function<bool(Trip&)>& check) {
  for (const bool from_rube : {true, false}) {
    unsigned cases = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
      SCOPED_TRACE((from_rube ? "R.U.B.E seed " : "Fx2D seed ") + std::to_string(seed));
      try {
        Trip trip(seed, from_rube);
        cases += check(trip) ? 1 : 0;
      } catch (const std::runtime_error& error) {
        // Random joints can contradict each other and fling a level out of Fx2D's reach.
        EXPECT_TRUE(std::string_view(error.what()).starts_with("the level does not fit Fx2D"))
            << error.what();
      }
      if (::testing::Test::HasFailure()) return;
    }
    EXPECT_GE(cases, seeds / 15);
  }
}

std::string remarks_on_edits(const Written& result) {
  std::string all;
  for (const auto* code : {"edit-kept", "object-added", "object-deleted", "parts-kept", "edit-lost",
                           "helper-deleted", "piece-parted", "annotation-damaged"}) {
    all += result.said(code);
  }
  return all;
}

/// An Fx2D slider counts its travel from wherever its bodies start, so its text stays the same.
void restart_sliders(Scene& scene) {
  for (Joint& joint : scene.joints) {
    if (!std::holds_alternative<Prismatic>(joint.kind)) continue;
    joint.anchor_a =
        to_local(scene.bodies[joint.body_a].pose, scene.bodies[joint.body_b].pose.position);
  }
}

void without_joints(Scene& scene) { scene.joints.clear(); }

TEST(RoundTrip, RestoresEveryValueAndSeesNoEdit) {
  for_each_trip([](Trip& trip) {
    const Written back = converted(trip.file, trip.home);
    EXPECT_EQ(first_difference(trip.source, back.scene, float_precision), "");
    EXPECT_EQ(remarks_on_edits(back), "");
    EXPECT_EQ(back.text.find("fx2dio"), std::string::npos);
    return true;
  });
}

TEST(RoundTrip, SurvivesAnEditorThatReversesEverything) {
  for_each_trip([](Trip& trip) {
    Scene& file = trip.file;
    const auto reverse = [last = static_cast<int>(file.bodies.size()) - 1](int& body) {
      if (body != no_index) body = last - body;
    };
    std::ranges::reverse(file.bodies);
    std::ranges::reverse(file.joints);
    for (Body& body : file.bodies) std::ranges::reverse(body.colliders);
    for (Image& image : file.images) reverse(image.body);
    for (Joint& joint : file.joints) {
      reverse(joint.body_a);
      reverse(joint.body_b);
    }
    const Written back = trip.back();
    EXPECT_EQ(first_difference(trip.source, back.scene, float_precision), "");
    EXPECT_EQ(remarks_on_edits(back), "");
    return true;
  });
}

TEST(RoundTrip, SurvivesADetourThroughAnotherReading) {
  for_each_trip([](Trip& trip) {
    const Format detour =
        trip.away == Format::rube ? trip.away : fx2d_formats[trip.random.index(4)];
    const Written back = converted(converted(trip.file, detour).scene, trip.home);
    EXPECT_EQ(first_difference(trip.source, back.scene, float_precision), "");
    EXPECT_EQ(remarks_on_edits(back), "");
    return true;
  });
}

TEST(Edit, MovingAndTurningABodyChangesOnlyItsPoseAndItsJoints) {
  for_each_trip([](Trip& trip) {
    const int body = trip.random.index(trip.source.bodies.size());
    const std::vector<int> parts = trip.parts_of(body);
    if (parts.empty()) return false;
    // It turns about its own origin, which lies elsewhere in the file.
    Pose& pose = trip.source.bodies[body].pose;
    const Pose before{pose.position + converted(trip.source, trip.away).report.offset};
    const Pose motion{trip.random.point(2) + Vec2{3, 0}, trip.random.one_in(2) ? 0 : 0.25};
    for (const int part : parts) {
      Pose& own = trip.file.bodies[part].pose;
      own = to_world({before.position + motion.position, motion.angle}, to_local(before, own));
    }
    if (trip.away != Format::rube) restart_sliders(trip.file);
    pose = {pose.position + motion.position, pose.angle + motion.angle};

    Written back = trip.back();
    EXPECT_NE(back.said("edit-kept").find("takes its pose from"), std::string::npos);
    without_joints(trip.source);
    without_joints(back.scene);
    EXPECT_EQ(first_difference(trip.source, back.scene, edit_precision), "");
    return true;
  });
}

/// Edits a body that became one body with one solid shape, and its source alike.
void for_each_simple_body(const std::function<void(Body& in_file, Body& in_source, double)>& edit) {
  for_each_trip([&](Trip& trip) {
    for (int body = 0; body < std::ssize(trip.source.bodies); ++body) {
      const std::vector<int> parts = trip.parts_of(body);
      Body& in_source = trip.source.bodies[body];
      if (parts.size() != 1 || in_source.colliders.size() != 1 || inverse_mass(in_source) == 0 ||
          !std::holds_alternative<Circle>(in_source.colliders[0].shape) || !in_source.active) {
        continue;
      }
      edit(trip.file.bodies[parts[0]], in_source,
           converted(trip.source, trip.away).report.mass_scale);
      const Written back = trip.back();
      const Scene expected = resaved(trip.source, trip.home);
      EXPECT_EQ(first_difference(expected, back.scene, edit_precision), "");
      EXPECT_NE(back.said("edit-kept"), "");
      return true;
    }
    return false;
  });
}

TEST(Edit, ANewMassComesBackWithDensitiesToMatch) {
  for_each_simple_body([](Body& in_file, Body& in_source, double mass_scale) {
    in_file.mass.mass = 77 * mass_scale;
    in_source.colliders[0].density *= 77 / in_source.mass.mass;
    in_source.mass.mass = 77;
  });
}

TEST(Edit, ANewFrictionComesBack) {
  for_each_simple_body([](Body& in_file, Body& in_source, double) {
    for (Surface* surface : {&in_file.colliders[0].surface, &in_source.colliders[0].surface}) {
      surface->static_friction = surface->dynamic_friction = 1.625;
    }
  });
}

TEST(Edit, ANewRadiusComesBack) {
  for_each_simple_body([](Body& in_file, Body& in_source, double) {
    const Shape before = in_source.colliders[0].shape;
    std::get<Circle>(in_file.colliders[0].shape).radius = 2.5;
    std::get<Circle>(in_source.colliders[0].shape).radius = 2.5;
    in_source.colliders[0].placement = {};
    for (Visual& visual : in_source.visuals) {
      if (visual.shape != before) continue;
      visual.shape = in_source.colliders[0].shape;
      visual.placement = {};
    }
  });
}

TEST(Edit, ANewNameComesBack) {
  for_each_simple_body(
      [](Body& in_file, Body& in_source, double) { in_file.name = in_source.name = "renamed"; });
}

TEST(Edit, ADeletedBodyTakesItsJointsAndImagesAlong) {
  for_each_trip([](Trip& trip) {
    const int body = trip.random.index(trip.source.bodies.size());
    const std::vector<int> parts = trip.parts_of(body);
    if (parts.empty()) return false;
    std::vector<bool> in_file(trip.file.bodies.size());
    for (const int part : parts) in_file[part] = true;
    remove_bodies(trip.file, in_file);
    std::vector<bool> in_source(trip.source.bodies.size());
    in_source[body] = true;
    remove_bodies(trip.source, in_source);

    const Written back = trip.back();
    EXPECT_EQ(first_difference(trip.source, back.scene, float_precision), "");
    EXPECT_NE(back.said("object-deleted").find("body " + std::to_string(body)), std::string::npos);
    return true;
  });
}

TEST(Edit, ACopyIsRestoredLikeItsOriginalAndComesLast) {
  for_each_trip([](Trip& trip) {
    const int body = trip.random.index(trip.source.bodies.size());
    const std::vector<int> parts = trip.parts_of(body);
    if (parts.size() != 1 || !trip.source.bodies[body].visuals.empty()) return false;
    Body in_file = trip.file.bodies[parts[0]];
    Body in_source = trip.source.bodies[body];
    for (Body* copy : {&in_file, &in_source}) {
      copy->name = "copy";
      copy->pose.position.y += 2;
    }
    trip.file.bodies.push_back(in_file);
    trip.source.bodies.push_back(in_source);

    Written back = trip.back();
    back.scene.images.resize(trip.source.images.size());  // the copy also shows its texture
    EXPECT_EQ(first_difference(trip.source, back.scene, edit_precision), "");
    EXPECT_EQ(back.said("object-added"), "body \"copy\" was made as a copy after the conversion\n");
    return true;
  });
}

TEST(Edit, AnAddedBodyAndJointArriveInTheSourcesCoordinates) {
  for_each_trip([](Trip& trip) {
    const std::vector<int> parts = trip.parts_of(0);
    if (parts.empty()) return false;
    const Vec2 offset = converted(trip.source, trip.away).report.offset;
    Body ball{.type = BodyType::dynamic, .pose = {offset + Vec2{3, 4}}, .mass = {1, {}, 1}};
    ball.name = "ball";
    Joint hinge{.body_a = static_cast<int>(trip.file.bodies.size()), .body_b = parts[0]};
    hinge.name = "added";
    trip.file.bodies.push_back(ball);
    trip.file.joints.push_back(hinge);

    Written back = trip.back();
    EXPECT_EQ(std::ranges::count(back.said("object-added"), '\n'), 2);
    EXPECT_LT(distance(back.scene.bodies.back().pose.position, {3, 4}), edit_precision);
    EXPECT_EQ(back.scene.joints.back().body_a, std::ssize(trip.source.bodies));
    EXPECT_EQ(back.scene.joints.back().body_b, 0);
    back.scene.bodies.pop_back();
    back.scene.joints.pop_back();
    EXPECT_EQ(first_difference(trip.source, back.scene, float_precision), "");
    return true;
  });
}

TEST(DemiEngine, HasRoomForAnyLevelAndGivesItBack) {
  for_each_trip([](Trip& trip) {
    const Loaded loaded = load_text(converted(trip.source, Format::demi).text, "level");
    EXPECT_EQ(places_of(loaded.diagnostics), "");  // a second joint on an entity is a repeated key
    converted(loaded.scene, Format::rube);
    return true;
  });
}

void damage(std::string& text, Generator& random) {
  if (text.empty()) return;
  constexpr std::array pieces{"-1", "7", "3000", "1e39", "0", "null", "[]", "{}", "\"", "e"};
  // Numbers are the likeliest to stay well-formed, and so to reach furthest.
  const std::size_t at =
      std::min(text.find_first_of("0123456789", random.index(text.size())), text.size());
  text.replace(at, random.index(3), pieces[random.index(pieces.size())]);
}

/// Deletes, copies or changes any one object, with no regard for what it is part of.
void meddle(Scene& file, Generator& random) {
  Body& body = file.bodies[random.index(file.bodies.size())];
  const int choice = random.index(file.joints.empty() ? 5 : 8);
  Joint* const joint = choice >= 5 ? &file.joints[random.index(file.joints.size())] : nullptr;
  if (choice == 0 && file.bodies.size() > 1) {
    std::vector<bool> doomed(file.bodies.size());
    doomed[&body - file.bodies.data()] = true;
    remove_bodies(file, doomed);
  }
  if (choice == 1) body.pose.position += random.point(1);
  if (choice == 2) body.type = BodyType::dynamic;
  if (choice == 2) body.mass = {random.number(1, 9), {}, 1};
  if (choice == 3) body.colliders.clear();
  if (choice == 4) file.bodies.push_back(Body(body));
  if (choice == 5) file.joints.erase(file.joints.begin() + (joint - file.joints.data()));
  if (choice == 6) joint->kind = Revolute{0, {true, -1, 1}};
  if (choice == 7) std::swap(joint->body_a, joint->body_b);
}

TEST(Edit, AnyEditsGiveAFileThatLoads) {
  for_each_trip([](Trip& trip) {
    for (int i = 0; i < 4; ++i) meddle(trip.file, trip.random);
    const Written back = converted(trip.file, trip.home);
    EXPECT_EQ(back.said("annotation-damaged"), "");
    return !remarks_on_edits(back).empty();
  });
}

TEST(Damage, IsReportedAndNeverGivesAnUnreadableFile) {
  for_each_trip([](Trip& trip) {
    bool reported = false;
    for (int attempt = 0; attempt < 4; ++attempt) {
      Scene file = trip.file;
      const auto kind = annotations::families[trip.random.index(3)];
      const int count = annotations::count_of(file, kind);
      damage(count > 0 ? annotations::object_at(file, kind, trip.random.index(count)).annotation
                       : file.annotation,
             trip.random);
      const Conversion result = convert(file, {.to = trip.home, .effort = 0});
      const std::string said = places_of(result.diagnostics);
      if (result) {
        const Loaded back = load_text(result.files[0].text, "back");
        EXPECT_TRUE(back) << back.diagnostics.back().message << " in "
                          << back.diagnostics.back().position.excerpt;
      } else {
        // A digit too many can make a sound value that is too large, as it can in any key.
        EXPECT_TRUE(said.ends_with("limit-exceeded") || said.ends_with("does-not-fit")) << said;
      }
      reported |= said.find("annotation-damaged") != std::string::npos;
    }
    return reported;
  });
}

}  // namespace
}  // namespace fx2dio::testing
