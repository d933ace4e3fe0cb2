#include "scenes.hpp"

namespace fx2dio::testing {

Scene Yard::scene() {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene, wood);
  add_dynamic(scene, box(1, 1), {{-5, 0.515}}, wood);
  add_dynamic(scene, Circle{{}, 0.5}, {{0, 3}}, wood);
  add_dynamic(scene, box(2, 0.2), {{7, 5}}, wood);
  add_fixed(scene, box(4, 1), {{60, 8}}, wood);
  int index = 0;
  for (const char* name : {"floor", "crate", "ball", "arm", "ledge"})
    scene.bodies[index++].name = name;
  const int hinge =
      add_joint(scene, Revolute{.limit = {true, -0.5, 0.5}}, floor, arm, {6, 5}, {6, 5});
  scene.joints[hinge].name = "elbow";
  return scene;
}

Scene in_other_engine(Scene scene) {
  scene.rules = empty_scene(Method::xpbd).rules;
  return scene;
}

std::string story_of(const Verification& verification) {
  std::string story;
  for (const Finding& finding : verification.findings) {
    story +=
        finding.diagnostic.message + (finding.cause.empty() ? "" : " <= " + finding.cause) + '\n';
  }
  return story;
}

void expect_different(const Scene& a, const Scene& b, std::string_view text) {
  const Verification verification = verify(a, b);
  EXPECT_EQ(verification.verdict, Verdict::different) << text;
  EXPECT_THAT(story_of(verification), ::testing::HasSubstr(std::string(text)));
}

void expect_equivalent(const Scene& a, const Scene& b) {
  const Verification verification = verify(a, b);
  EXPECT_EQ(verification.verdict, Verdict::equivalent) << story_of(verification);
}

}  // namespace fx2dio::testing
