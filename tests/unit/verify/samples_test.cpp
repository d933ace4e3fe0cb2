#include <functional>

#include "fx2dio/convert.hpp"
#include "scenes.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"
#include "verify/random.hpp"
#include "verify/sides.hpp"

namespace fx2dio::testing {
namespace {

std::vector<std::filesystem::path> samples() { return project_files("corpus/samples", ".json"); }

Scene converted(const Scene& scene) { return scene_from(convert(scene).files.at(0).text); }

TEST(Samples, AreEquivalentToTheirConversions) {
  std::vector<std::filesystem::path> paths = samples();
  for (const auto& path : project_files("corpus/samples", ".yml")) paths.push_back(path);
  ASSERT_GE(paths.size(), 5);
  for (const auto& path : paths) {
    SCOPED_TRACE(path.string());
    const Scene scene = load(path).scene;
    expect_equivalent(scene, converted(scene));
    expect_equivalent(scene, scene_from(converted_text(scene, Format::rube)));
  }
}

TEST(Samples, KicksGiveTheCartsLinksTheirShareOfMomentum) {
  const Scene cart = load(project_path("corpus/samples/cart.json")).scene;
  const Scene conversion = converted(cart);
  for (std::uint32_t seed = 2; seed <= 4; ++seed) {
    EXPECT_THAT(story_of(verify(cart, conversion, {.seed = seed})),
                ::testing::Not(::testing::HasSubstr("in empty space")));
  }
}

/// Changes one thing, and returns the name of what it changed; nothing if the scene has no such.
using Mutation = std::function<std::optional<std::string>(Scene&, comparison::Random&)>;

Mutation of_a_body(bool moving, void (*change)(Body&)) {
  return [=](Scene& scene, comparison::Random& random) -> std::optional<std::string> {
    std::vector<Body*> bodies;
    for (Body& body : scene.bodies) {
      if (comparison::can_move(body) == moving && !body.colliders.empty()) bodies.push_back(&body);
    }
    Body& body = *bodies.at(random.below(bodies.size()));
    change(body);
    return body.name;
  };
}

Mutation of_a_joint(void (*change)(Scene&, Joint&)) {
  return [=](Scene& scene, comparison::Random& random) -> std::optional<std::string> {
    if (scene.joints.empty()) return {};
    std::swap(scene.joints[random.below(scene.joints.size())], scene.joints.back());
    const std::string name = scene.joints.back().name;
    change(scene, scene.joints.back());
    return name;
  };
}

std::vector<std::pair<std::string, Mutation>> mutations() {
  return {
      {"gravity",
       [](Scene& scene, comparison::Random&) {
         scene.gravity.y *= 0.8;
         return "gravity";
       }},
      {"mass", of_a_body(true, [](Body& body) { body.mass.mass *= 2; })},
      {"friction", of_a_body(true, [](Body& body) { body.colliders[0].surface = {}; })},
      {"bounce", of_a_body(false, [](Body& body) { body.colliders[0].surface.restitution = 0.7; })},
      {"shape", of_a_body(true, [](Body& body) { body.colliders[0].shape = box(1.7, 0.7); })},
      {"angle", of_a_body(false, [](Body& body) { body.pose.angle += 0.1; })},
      {"filter", of_a_body(true, [](Body& body) { body.colliders[0].filter.mask = 2; })},
      {"sensor", of_a_body(true, [](Body& body) { body.colliders[0].surface.sensor = true; })},
      {"lost terrain",
       of_a_body(false, [](Body& body) { body.colliders.erase(body.colliders.begin()); })},
      {"anchor", of_a_joint([](Scene&, Joint& joint) { joint.anchor_a.x += 0.4; })},
      {"lost joint", of_a_joint([](Scene& scene, Joint&) { scene.joints.pop_back(); })},
  };
}

TEST(Samples, EachSeededMutantDiffersFromItsSourceAndFromTheSourcesConversion) {
  comparison::Random random(7);
  for (const auto& path : samples()) {
    const Scene scene = load(path).scene;
    const Scene conversion = converted(scene);
    for (const auto& [kind, mutate] : mutations()) {
      SCOPED_TRACE(path.filename().string() + ": " + kind);
      Scene mutant = scene;
      const std::optional<std::string> name = mutate(mutant, random);
      if (!name) continue;
      expect_different(scene, mutant, *name);
      // Between engines, what no body can come to feel is no difference.
      if (!verify(scene, mutant).findings.at(0).time) continue;
      EXPECT_EQ(verify(mutant, conversion).verdict, Verdict::different);
    }
  }
}

}  // namespace
}  // namespace fx2dio::testing
