#include "fx2dio/convert.hpp"

#include "annotations/annotations.hpp"
#include "diagnostics/codes/to_fx2d.hpp"
#include "formats/handler.hpp"
#include "fx2dio/world.hpp"
#include "layers/apply.hpp"
#include "lowering/lowering.hpp"
#include "lowering/report.hpp"
#include "scene/labels.hpp"
#include "scene/limits.hpp"
#include "search/resting.hpp"
#include "search/search.hpp"

namespace fx2dio {
namespace {

/// Replaces the scene's starting state by the one that it reaches after `seconds`.
void advance(Scene& scene, double seconds, Reporter& reporter) {
  World world(scene);
  const double steps = std::min<double>(seconds * scene.rules.steps_per_second, limits::steps);
  while (world.steps_taken() + 0.5 < steps && !world.blow_up()) world.step();
  if (const auto blow_up = world.blow_up()) {
    reporter.report<codes::moment_unreachable>(scene.bodies[blow_up->body],
                                               body_label(scene, blow_up->body), blow_up->step);
    return;
  }
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    const BodyState state = world.state(i);
    Body& body = scene.bodies[i];
    if (body.type == BodyType::fixed) continue;
    body.pose = state.pose;
    body.velocity = state.velocity;
    body.angular_velocity = state.angular_velocity;
    body.awake = state.awake;
  }
}

std::vector<Decision> decisions_in(search::Choices& choices, const Scene& source) {
  std::vector<Decision> decisions;
  for (const search::Question& question : choices.take_questions()) {
    const int answer = choices.answer_to(question);
    if (answer == question.rule_of_thumb) continue;
    const Topic& topic = *question.topic;
    decisions.push_back({topic.about == Topic::About::scene  ? "the scene"
                         : topic.about == Topic::About::body ? body_label(source, question.source)
                                                             : joint_label(source, question.source),
                         std::string(topic.name), std::string(topic.candidates[answer])});
  }
  return decisions;
}

}  // namespace

Conversion convert(const Scene& scene, const ConvertOptions& options) {
  const FormatHandler& target = handler_for(options.to);
  Reporter reporter(scene.sources);
  Conversion conversion;

  Scene source = scene;
  restore(source, options, reporter);
  if (options.layers) apply_layers(source, *options.layers, reporter);
  if (options.at_seconds > 0) advance(source, options.at_seconds, reporter);
  start_lineage(source);

  Scene lowered = source;
  if (target.lower != nullptr && !reporter.failed()) {
    MergedOutlines outlines;
    search::Choices choices = search::best_choices(source, target, options, outlines);
    Lowering lowering{options,  reporter, choices, conversion.report, search::resting_poses,
                      &outlines};
    target.lower(lowered, lowering);
    conversion.report.decisions = decisions_in(choices, source);
  }
  if (!reporter.failed()) {
    map_objects(conversion.report, source, lowered);
    annotate(lowered, source, conversion.report, options);
    WriteContext context{options, reporter};
    conversion.files = target.write(lowered, context);
  }
  if (reporter.failed()) conversion.files.clear();
  conversion.diagnostics = reporter.take();
  return conversion;
}

}  // namespace fx2dio
