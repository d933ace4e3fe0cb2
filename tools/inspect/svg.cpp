#include <fmt/format.h>

#include <algorithm>

#include "geometry/shapes.hpp"
#include "inspect/inspect.hpp"
#include "scene/labels.hpp"
#include "scene/palette.hpp"
#include "text/utf8.hpp"

namespace fx2dio::tools {
namespace {

// In pixels.
constexpr Vec2 largest_view{1200, 800};
constexpr double padding = 20;
constexpr double legend_width = 220;
constexpr double legend_step = 22;

constexpr std::string_view style =
    "<style>\n"
    "text{font:13px sans-serif;fill:#222}\n"
    ".body{stroke-width:1.2;stroke-linejoin:round;fill-opacity:.6}\n"
    ".static{fill-opacity:.25}.inactive{opacity:.3}\n"
    ".line{fill:none;stroke-width:2}.sensor{fill-opacity:.08;stroke-dasharray:4 3}\n"
    ".joint{fill:#fff;stroke:#222}.arm{fill:none;stroke-dasharray:2 3}\n"
    ".mass{stroke:#000;stroke-width:1.5}\n"
    "</style>\n";

std::string xml_text(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    out += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  }
  return out;
}

std::string color_of(int layer) {
  if (layer == no_index) return "#000000";
  const Color color = palette[layer % palette.size()];
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

class Picture {
 public:
  Picture(const Scene& scene, const Layering& layering)
      : scene_(scene), layering_(layering), bounds_(bounds_of(scene)) {
    bounds_.include(bounds_.center());
    bounds_ = bounds_.grown(0.1);
    scale_ = std::min(largest_view.x / bounds_.size().x, largest_view.y / bounds_.size().y);
  }

  std::string text() {
    const Vec2 view = scale_ * bounds_.size() + Vec2{2 * padding, 2 * padding};
    const double legend_height = 2 * padding + legend_step * (layering_.matrix.size() + 3);
    add("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" "
        "viewBox=\"0 0 {0:.0f} {1:.0f}\">\n{2}<rect width=\"100%\" height=\"100%\" "
        "fill=\"#fff\"/>\n",
        view.x + legend_width, std::max(view.y, legend_height), style);
    for (std::size_t i = 0; i < scene_.bodies.size(); ++i) draw_body(i);
    for (std::size_t i = 0; i < scene_.joints.size(); ++i) draw_joint(i);
    for (const Body& body : scene_.bodies) {
      if (body.type == BodyType::dynamic) draw_cross(pixel(world_center(body)));
    }
    draw_legend({view.x + padding / 2, padding + legend_step / 2});
    return out_ + "</svg>\n";
  }

 private:
  template <class... Values>
  void add(fmt::format_string<Values...> pattern, Values&&... values) {
    fmt::format_to(std::back_inserter(out_), pattern, std::forward<Values>(values)...);
  }

  Vec2 pixel(Vec2 world) const {
    return {padding + scale_ * (world.x - bounds_.lower.x),
            padding + scale_ * (bounds_.upper.y - world.y)};
  }

  void add_point(char command, Vec2 world) {
    add("{}{:.2f} {:.2f}", command, pixel(world).x, pixel(world).y);
  }

  /// Each side moved out by the radius, with an arc round each corner.
  void add_outline(const Core& core) {
    const auto points = core.points();
    for (std::size_t i = 0; i <= points.size(); ++i) {
      const Vec2 from = points[i % points.size()];
      const Vec2 to = points[(i + 1) % points.size()];
      const Vec2 out = -core.radius() * perpendicular(normalized(to - from));
      if (i > 0) add("A{0:.2f} {0:.2f} 0 0 0", scale_ * core.radius());
      add_point(i == 0 ? 'M' : ' ', from + out);
      if (i < points.size()) add_point('L', to + out);
    }
  }

  void draw_collider(const Collider& collider, const Pose& pose, int layer) {
    const Shape shape = transformed(collider.shape, pose);
    const Core core(shape);
    const auto points = core.points();
    if (points.front() == points.back() && !is_line(shape)) {
      add(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}")", pixel(points[0]).x, pixel(points[0]).y,
          scale_ * core.radius());
    } else {
      out_ += "<path d=\"";
      if (core.radius() > 0) add_outline(core);
      for (std::size_t i = 0; core.radius() == 0 && i < points.size(); ++i) {
        add_point(i == 0 ? 'M' : 'L', points[i]);
      }
      out_ += is_line(shape) ? "\"" : "Z\"";
    }
    add(" class=\"{1}{2}\" fill=\"{0}\" stroke=\"{0}\"/>\n", color_of(layer),
        is_line(shape) ? "line" : "area", collider.surface.sensor ? " sensor" : "");
  }

  void draw_body(std::size_t index) {
    const Body& body = scene_.bodies[index];
    add("<g class=\"body {}{}\"><title>{}</title>\n", name_of(body.type),
        body.active ? "" : " inactive", xml_text(body_label(scene_, index)));
    for (std::size_t i = 0; i < body.colliders.size(); ++i) {
      draw_collider(body.colliders[i], body.pose, layering_.indexes[index][i]);
    }
    out_ += "</g>\n";
  }

  void draw_ring(Vec2 at) { add(R"(<circle cx="{:.2f}" cy="{:.2f}" r="3"/>)", at.x, at.y); }
  void draw_cross(Vec2 at) {
    add("<path class=\"mass\" d=\"M{:.2f} {:.2f}m-4 0h8m-4-4v8\"/>\n", at.x, at.y);
  }

  /// A ring at each anchor and a line between them, with a dotted arm to each moving body's centre.
  void draw_joint(std::size_t index) {
    const Joint& joint = scene_.joints[index];
    const std::array bodies{&scene_.bodies[joint.body_a], &scene_.bodies[joint.body_b]};
    const std::array anchors{to_world(bodies[0]->pose, joint.anchor_a),
                             to_world(bodies[1]->pose, joint.anchor_b)};
    add(R"(<g class="joint"><title>{}</title><path class="arm" d=")",
        xml_text(joint_label(scene_, index)));
    for (std::size_t end = 0; end < 2; ++end) {
      add_point('M', anchors[end]);
      if (bodies[end]->type != BodyType::fixed) add_point('L', world_center(*bodies[end]));
    }
    out_ += R"("/><path fill="none" d=")";
    add_point('M', anchors[0]);
    if (const auto* pulley = std::get_if<Pulley>(&joint.kind)) {
      add_point('L', pulley->ground_a);
      add_point('L', pulley->ground_b);
    }
    add_point('L', anchors[1]);
    out_ += "\"/>";
    for (const Vec2 anchor : anchors) draw_ring(pixel(anchor));
    out_ += "</g>\n";
  }

  void draw_legend(Vec2 at) {
    const auto caption = [&](std::string_view words) {
      add("<text x=\"{:.0f}\" y=\"{:.0f}\">{}</text>\n", at.x + 14, at.y + 4, xml_text(words));
      at.y += legend_step;
    };
    for (std::size_t i = 0; i < layering_.matrix.size(); ++i) {
      add(R"(<rect x="{:.0f}" y="{:.0f}" width="14" height="14" fill="{}"/>)", at.x - 7, at.y - 7,
          color_of(i));
      caption(layering_.matrix[i].name);
    }
    out_ += "<g class=\"joint\">";
    draw_ring(at);
    out_ += "</g>";
    caption("joint anchor");
    draw_cross(at);
    caption("centre of mass");
    const double metres = std::pow(10, std::floor(std::log10(100 / scale_)));
    add(R"(<path stroke="#222" stroke-width="2" d="M{:.0f} {:.0f}h{:.2f}"/>)", at.x - 7, at.y,
        scale_ * metres);
    at.x += scale_ * metres - 14;
    caption(fmt::format("{:g} m", metres));
  }

  const Scene& scene_;
  const Layering& layering_;
  Bounds bounds_;
  double scale_ = 1;  // pixels to a metre
  std::string out_;
};

}  // namespace

std::string svg_text(const Scene& scene, const Layering& layering) {
  return Picture(scene, layering).text();
}

}  // namespace fx2dio::tools
