#include "fx2dio/convert.hpp"

#include "annotations/annotations.hpp"
#include "diagnostics/codes/simulation.hpp"
#include "diagnostics/codes/to_fx2d.hpp"
#include "formats/handler.hpp"
#include "fx2dio/world.hpp"
#include "layers/apply.hpp"
#include "lowering/lowering.hpp"
#include "lowering/report.hpp"
#include "scene/labels.hpp"
#include "scene/limits.hpp"
#include "search/search.hpp"

namespace fx2dio {
namespace {

/// Replaces the scene's starting state by the one that it reaches after `seconds`.
void advance(Scene& scene, double seconds, Reporter& reporter) {
  World world(scene);
  const double steps = std::min<double>(seconds * scene.rules.steps_per_second, limits::steps);
  while (world.steps_taken() + 0.5 < steps && !world.blow_up()) world.step();
  if (const auto blow_up = world.blow_up()) {
    const Body& body = scene.bodies[blow_up->body];
    const std::string label = body_label(scene, blow_up->body);
    return blow_up->heaped ? reporter.report<codes::heap_too_large>(body, blow_up->step, label)
                           : reporter.report<codes::moment_unreachable>(body, label, blow_up->step);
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

std::vector<Decision> decisions_in(const search::Choices& choices,
                                   const std::vector<search::Question>& questions,
                                   const Scene& source) {
  std::vector<Decision> decisions;
  for (const search::Question& question : questions) {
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

search::Candidate best_lowering(const Scene& source, const ConvertOptions& options,
                                const Reporter& reporter) {
  search::Lowerer lowerer(source, options);
  search::Candidate lowered = lowerer.lower({}, reporter);
  if (const std::optional<search::Choices> choices = search::better_choices(lowerer, lowered)) {
    lowered = lowerer.lower(*choices, reporter);
    lowered.report.decisions = decisions_in(*choices, lowered.questions, source);
  }
  return lowered;
}

}  // namespace

Conversion convert(const Scene& scene, const ConvertOptions& options) {
  Reporter preparation(scene.sources);
  Scene source = scene;
  restore(source, options, preparation);
  if (options.layers) apply_layers(source, *options.layers, preparation);
  if (options.at_seconds > 0) advance(source, options.at_seconds, preparation);
  if (preparation.failed()) return {.diagnostics = preparation.take()};
  start_lineage(source);

  auto [lowered, report, reporter, questions] = best_lowering(source, options, preparation);
  std::vector<OutputFile> files;
  if (!reporter.failed()) {
    map_objects(report, source, lowered);
    annotate(lowered, source, report, options);
    WriteContext context{options, reporter};
    files = handler_for(options.to).write(lowered, context);
  }
  if (reporter.failed()) files.clear();
  return {std::move(files), reporter.take(), std::move(report)};
}

}  // namespace fx2dio
