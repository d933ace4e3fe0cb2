#include <algorithm>
#include <numeric>
#include <utility>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/mass_shares.hpp"
#include "lowering/fx2d/rig.hpp"
#include "scene/labels.hpp"

namespace fx2dio::to_fx2d {
namespace {

constexpr double rider_share = 0.001;      // of its carrier's mass
constexpr double unnoticed_offset = 0.01;  // of a picture's size
constexpr std::uint8_t faint = 40;

Color color_for(BodyType type, bool sensor) {
  if (sensor) return {240, 200, 80, 90};
  if (type == BodyType::fixed) return {110, 125, 110, 255};
  return type == BodyType::kinematic ? Color{120, 130, 200, 255} : Color{215, 150, 100, 255};
}

Rectangle area_of_image(const Image& image) {
  if (image.corners.size() != 4 || signed_area(image.corners) == 0) {
    return {image.pose, {image.height * image.aspect_scale, image.height}};
  }
  Bounds box;
  for (const Vec2 corner : image.corners) box.include(to_local(image.pose, corner));
  return {to_world(image.pose, Pose{box.center()}), box.size()};
}

class Painter {
 public:
  Painter(Scene& scene, Context& context)
      : scene_(scene), context_(context), pictured_(context.wholes.size()) {}

  void run() {
    for (int i = 0; i < std::ssize(context_.wholes); ++i) {
      if (!context_.native()) spread_visuals(i);
      pictured_[i] = !scene_.bodies[i].visuals.empty() || pictured_[i];
    }
    std::vector<int> order(scene_.images.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int i) { return scene_.images[i].render_order; });
    for (const int i : order) show_image(scene_.images[i]);
    scene_.images.clear();
    if (context_.native()) return;
    for (Body& entity : scene_.bodies) show_collider(entity);
  }

 private:
  void spread_visuals(int body) {
    for (Visual& visual : std::exchange(scene_.bodies[body].visuals, {})) {
      if (!place(std::move(visual), body, scene_.bodies[body], {Role::piece, body})) {
        context_.reporter.report<codes::image_dropped>(
            scene_.bodies[body], "a picture of " + body_label(scene_, body), "Fx2D has no room");
      }
    }
  }

  void show_image(const Image& image) {
    const std::string label = label_of("image", image, no_index);
    const Rectangle area = area_of_image(image);
    const auto drop = [&](std::string_view why) {
      context_.reporter.report<codes::image_dropped>(image, label, why);
    };
    if (image.file.empty()) return drop("it names no file");
    if (area.size.x * area.size.y < least_area || area.size.x <= 0) return drop("it has no size");

    const double angle = wrapped_angle(area.pose.angle);
    Visual visual{.shape = polygon_of(area),
                  .placement = {{{}, angle}},
                  .fill = image.file,
                  .border_color = Color{0, 0, 0, 0},
                  .border_thickness = 0,
                  .location = image.location};
    if (!place(std::move(visual), image.body, image, {Role::image, image.lineage.source})) {
      return drop("Fx2D has no room");
    }
    const auto drawn = [&](std::string_view how) {
      context_.reporter.report<codes::image_approximated>(image, label, how);
    };
    constexpr double unnoticed_tilt = 0.02;  // rad
    const bool rides = image.body != no_index && scene_.bodies[image.body].type != BodyType::fixed;
    if (std::abs(angle) > unnoticed_tilt && (context_.portable() || rides))
      drawn("upright, within its tilted frame");
    if (image.flip) drawn("unflipped");
    if (image.opacity < 1 || image.tint != Color{}) drawn("opaque and untinted");
  }

  /// Gives the visual to the entity if it is centred there, and else to a new entity that follows.
  bool place(Visual visual, int carrier, const Object& owner, Lineage lineage) {
    const Vec2 center = origin_for(visual.shape);
    const double size = length(bounds_of(visual.shape).size());
    visual.shape = transformed(std::move(visual.shape), {-center});
    if (carrier != no_index) {
      pictured_[carrier] = true;
      if (scene_.bodies[carrier].visuals.empty() && length(center) < unnoticed_offset * size) {
        scene_.bodies[carrier].visuals.push_back(std::move(visual));
        return true;
      }
    }
    if (room_left(scene_) == 0) return false;
    Rig rig(scene_, owner, lineage, "a picture");
    const int entity =
        carrier == no_index ? rig.add_anchor(center) : add_rider(rig, carrier, center);
    scene_.bodies[entity].path = lineage.role == Role::image ? "" : "picture";
    scene_.bodies[entity].visuals.push_back(std::move(visual));
    return true;
  }

  int add_rider(Rig& rig, int carrier, Vec2 local) {
    const Body& body = scene_.bodies[carrier];
    const Vec2 at = body.pose.position + local;
    if (body.type == BodyType::fixed) return rig.add_anchor(at);
    if (body.type == BodyType::kinematic && body.angular_velocity == 0) {
      const int rider = rig.add_link("", carrier, at, 0, 0);
      scene_.bodies[rider].type = BodyType::kinematic;
      return rider;
    }
    // It must add next to nothing to the carrier's inertia either, however far off it rides.
    const double yield = yield_at(body, at);
    const double mass = yield > 0 ? rider_share / yield : rider_share;
    const double inertia = rider_share * (body.mass.inertia > 0 ? body.mass.inertia : mass);
    const int rider = rig.add_link("", carrier, at, mass, inertia);
    rig.weld(carrier, rider);
    return rider;
  }

  /// A body that has pictures shows its colliders in outline, so as not to hide them.
  void show_collider(Body& entity) const {
    if (entity.colliders.empty() || !entity.visuals.empty()) return;
    const Collider& collider = entity.colliders[0];
    const int source = entity.lineage.source;
    Color color = color_for(context_.wholes[source].type, collider.surface.sensor);
    if (pictured_[source]) color.alpha = faint;
    entity.visuals.push_back(
        {.shape = collider.shape, .fill = color, .location = collider.location});
  }

  Scene& scene_;
  Context& context_;
  std::vector<bool> pictured_;  // of each source body
};

}  // namespace

void show_pictures(Scene& scene, Context& context) { Painter(scene, context).run(); }

}  // namespace fx2dio::to_fx2d
