#include "verify/differences.hpp"

#include <algorithm>

#include "scene/labels.hpp"

namespace fx2dio::comparison {
namespace {

constexpr double material_floor = 0.02;
constexpr double rounding_share = 1e-5;  // of a value that was derived from several float32s

/// The object whose line is shown; null when the site has nothing on this side.
const Object* object_at(const Context& context, const Site& site, int side) {
  const Scene& scene = context.scene(side);
  if (site.joints[side] != no_index) return &scene.joints[site.joints[side]];
  if (site.bodies[side] == no_index) return site.bodies == neither ? &scene : nullptr;
  const Body& body = scene.bodies[site.bodies[side]];
  if (site.colliders[side] == no_index) return &body;
  const Collider& collider = body.colliders[site.colliders[side]];
  return collider.location.known() ? static_cast<const Object*>(&collider) : &body;
}

Position position_at(const Context& context, const Site& site, int side) {
  const Object* object = object_at(context, site, side);
  return position_of(context.scene(side).sources,
                     object != nullptr ? object->location : Location{});
}

std::string object_name(const Context& context, const Site& site) {
  for (const int side : sides) {
    if (site.joints[side] == no_index) continue;
    const std::string& name = context.scene(side).joints[site.joints[side]].name;
    return name.empty() ? joint_label(context.scene(side), site.joints[side]) : name;
  }
  if (site.bodies == neither) return {};
  const int side = site.bodies[0] == no_index ? 1 : 0;
  const std::string& name = context.body(side, site.bodies[side]).name;
  return name.empty() ? label_of(context, site.bodies) : name;
}

std::string number_text(double value) {
  return fmt::format("{:.4g}", std::abs(value) < 1e-12 ? 0 : value);
}

bool within_rounding(const Trait& trait, double error, double rounding) {
  const bool relative = trait.share > 0 && std::isfinite(error);
  return error <=
         std::min(rounding, trait.floor) + (relative ? rounding_share * length(trait.value) : 0);
}

}  // namespace

Finding finding_at(const Context& context, const Site& site, const Code& code,
                   std::string message) {
  return {.diagnostic = {&code, code.severity, std::move(message), position_at(context, site, 0),
                         object_name(context, site)},
          .position_b = position_at(context, site, 1),
          .body_a = site.bodies[0],
          .body_b = site.bodies[1],
          .place = site.place};
}

std::string label_of(const Context& context, const Both<int>& bodies) {
  const int side = bodies[0] == no_index ? 1 : 0;
  return body_label(context.scene(side), bodies[side]);
}

Measure measure(const Trait& a, const Trait& b) {
  if (a.value == b.value) return {0, a.unit, 0};
  const double error = distance(a.value, b.value);
  if (!std::isfinite(error)) return {unlimited, a.unit, unlimited};
  return {error, a.unit, error / (a.floor + a.share * std::max(length(a.value), length(b.value)))};
}

std::string text_of(const Trait& trait) {
  if (trait.form == Trait::Form::flag) return trait.value.x != 0 ? "on" : "off";
  if (std::isinf(trait.value.x)) return "unlimited";
  std::string text = number_text(trait.value.x);
  if (trait.form == Trait::Form::vector) {
    text = fmt::format("({}, {})", text, number_text(trait.value.y));
  }
  return trait.unit.empty() ? text : fmt::format("{} {}", text, trait.unit);
}

void Traits::place(std::string_view name, Vec2 value) {
  list_.push_back({name, value, Trait::Form::vector, "", context_.slack, 0, weight_});
}

void Traits::length(std::string_view name, double value) {
  list_.push_back({name, {value, 0}, Trait::Form::number, "m", context_.slack, 0, weight_});
}

void Traits::angle(std::string_view name, double value) {
  const double floor = context_.tolerances.angle / 2;
  list_.push_back({name, {value, 0}, Trait::Form::number, "rad", floor, 0, weight_});
}

void Traits::amount(std::string_view name, double value, std::string_view unit, double floor) {
  const double share = context_.tolerances.value;
  list_.push_back({name, {value, 0}, Trait::Form::number, unit, floor, share, weight_});
}

void Traits::vector(std::string_view name, Vec2 value, std::string_view unit, double floor) {
  list_.push_back(
      {name, value, Trait::Form::vector, unit, floor, context_.tolerances.value, weight_});
}

void Traits::material(std::string_view name, double value) {
  const double share = context_.tolerances.material;
  list_.push_back({name, {value, 0}, Trait::Form::number, "", material_floor, share, weight_});
}

void Traits::flag(std::string_view name, bool value) {
  list_.push_back({name, {value ? 1.0 : 0.0, 0}, Trait::Form::flag, "", 0, 0, weight_});
}

// Within a second, a speed this far off uses up the slack.
void Traits::motion(const Body& body, Vec2 point) {
  vector("the starting velocity", velocity_at(body, point), "m/s", context_.slack);
  amount("the starting spin", body.angular_velocity, "rad/s", context_.tolerances.angle / 2);
}

Difference& Differences::add(const Code& code, const Site& site, const Measure& size,
                             std::string message) {
  identical_ = false;
  Finding finding = finding_at(context_, site, code, std::move(message));
  if (std::isfinite(size.error)) {
    finding.error = size.error;
    finding.unit = size.unit;
  }
  if (site.partners != neither) finding.aspect = label_of(context_, site.partners);
  return list_.emplace_back(Difference{std::move(finding), site, size.share, size.share > 1});
}

void Differences::compare(const Code& code, const Site& site, std::string_view owner,
                          const Both<Traits>& traits) {
  const std::vector<Trait>& theirs = traits[1].list();
  if (traits[0].list().size() != theirs.size()) identical_ = false;
  for (const Trait& a : traits[0].list()) {
    const auto b = std::ranges::find(theirs, a.name, &Trait::name);
    if (b == theirs.end()) {
      identical_ = false;
      continue;
    }
    const Measure size = measure(a, *b);
    if (within_rounding(a, size.error, context_.rounding)) continue;
    identical_ = false;
    // Between engines, small differences are everywhere and explain nothing.
    if (size.share <= 1 && !context_.same_engine) continue;

    const std::string subject = fmt::format("{} {}", a.name, owner);
    Difference& difference =
        add(code, site, size,
            fmt::format(fmt::runtime(code.message), subject, text_of(a), text_of(*b)));
    std::string& aspect = difference.finding.aspect;
    aspect = aspect.empty() ? std::string(a.name) : fmt::format("{} with {}", a.name, aspect);
    difference.decisive &= a.weight == Trait::Weight::always ||
                           (a.weight == Trait::Weight::within_an_engine && context_.same_engine);
  }
}

}  // namespace fx2dio::comparison
