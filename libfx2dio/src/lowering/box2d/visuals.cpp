#include "diagnostics/codes/to_box2d.hpp"
#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::box2d {
namespace {

Image image_over(const Rectangle& area, const std::string& file, const Lineage& lineage) {
  Image image;
  image.file = file;
  image.pose = area.pose;
  image.height = area.size.y;
  image.corners = polygon_of(area).vertices;
  image.lineage = lineage;
  return image;
}

/// A texture is stretched over its shape's bounding box, in the shape's own frame.
Rectangle textured_area(const Visual& visual) {
  const Pose& frame = visual.placement.pose;
  const Bounds box = bounds_of(visual.shape, to_local(frame, Pose{}));
  return {to_world(frame, Pose{box.center()}), box.size()};
}

/// In the order of their names, by which annotations know them again after an editor's reordering.
void add_colours(Body& body, const Visual& visual) {
  if (visual.border_color) body.properties.push_back({"border_color", *visual.border_color});
  if (visual.border_thickness) {
    body.properties.push_back({"border_thickness", *visual.border_thickness});
  }
  if (visual.fill && std::holds_alternative<Color>(*visual.fill)) {
    body.properties.push_back({"color", std::get<Color>(*visual.fill)});
  }
}

void replace_body_visuals(Scene& scene, int index, Reporter& reporter) {
  Body& body = scene.bodies[index];
  const std::size_t own_properties = body.properties.size();
  for (const Visual& visual : body.visuals) {
    if (body.properties.size() == own_properties) add_colours(body, visual);
    const auto* file = visual.fill ? std::get_if<std::string>(&*visual.fill) : nullptr;
    if (file == nullptr) continue;
    Image image = image_over(textured_area(visual), *file, {Role::piece, body.lineage.source});
    image.name = body.name;
    image.body = index;
    image.location = visual.location;
    scene.images.push_back(std::move(image));
    reporter.report<codes::look_as_image>(body, body_label(scene, index));
  }
  if (body.properties.size() > own_properties) {
    reporter.report<codes::look_as_property>(body, body_label(scene, index));
  }
  body.visuals.clear();
}

void replace_background(Scene& scene, const Paint& background, Reporter& reporter) {
  if (const auto* colour = std::get_if<Color>(&background)) {
    scene.properties.push_back({"background", *colour});
    reporter.report<codes::look_as_property>(scene, "the scene");
    return;
  }
  const Bounds view = scene.walls ? Bounds{{}, *scene.walls} : bounds_of(scene);
  Image image = image_over({{view.center()}, view.size()}, std::get<std::string>(background),
                           {Role::scenery});
  image.name = "background";
  image.render_order = -1;
  scene.images.push_back(std::move(image));
  reporter.report<codes::look_as_image>(scene, "the scene");
}

}  // namespace

void replace_visuals(Scene& scene, Lowering& lowering) {
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    replace_body_visuals(scene, i, lowering.reporter);
  }
  if (scene.background) replace_background(scene, *scene.background, lowering.reporter);
  scene.background.reset();
}

}  // namespace fx2dio::box2d
