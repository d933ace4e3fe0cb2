#include <algorithm>
#include <utility>

#include "annotations/codec.hpp"
#include "annotations/fields.hpp"
#include "formats/outline.hpp"
#include "geometry/polygons.hpp"
#include "scene/limits.hpp"

namespace fx2dio::annotations {
namespace {

// What the readers would have refused, and the rest of the library therefore counts on.

bool is_sound(const auto&) { return true; }
bool is_sound(const Circle& circle) { return circle.radius > 0; }
bool is_sound(const Capsule& capsule) { return capsule.radius >= 0; }
bool is_sound(const Edge& edge) { return edge.a != edge.b; }
bool is_sound(const Chain& chain) {
  return chain.points.size() >= 2 && std::ranges::adjacent_find(chain.points) == chain.points.end();
}
bool is_sound(const Polygon& polygon) {
  return signed_area(polygon.vertices) > 0 && fills_its_hull(polygon.vertices) &&
         polygon.radius >= 0;
}
bool is_sound(const Extra& extra) {
  const auto document = parse_annotation("{\"value\":" + extra.json + "}");
  return document && document->root().size() == 1;
}
bool is_sound(const Range& range) { return range.lower >= 0 && range.lower <= range.upper; }
bool is_sound(const Pulley& pulley) { return pulley.ratio != 0; }
bool is_sound(const Image& image) { return image.corners.empty() || image.corners.size() == 4; }
bool is_sound(const Body& body) {
  return body.type != BodyType::dynamic || (body.mass.mass >= 0 && body.mass.inertia >= 0);
}
bool is_sound(const Header& header) { return header.mass_scale > 0; }
bool is_sound(const Census& census) {
  const auto fits = [](int count, std::size_t most) { return std::cmp_less_equal(count, most); };
  return std::min({census.bodies, census.joints, census.images}) >= 0 &&
         fits(census.bodies, limits::bodies) && fits(census.joints, limits::joints) &&
         fits(census.images, limits::bodies);
}
bool is_sound(const Scene& scene) {
  const Rules& rules = scene.rules;
  const Vec2 walls = scene.walls.value_or(Vec2{});
  const auto fits = [](double value, double least) {
    return value >= least && value <= limits::solver_setting;
  };
  return fits(rules.steps_per_second, 1) && fits(rules.substeps, 1) &&
         fits(rules.velocity_iterations, 0) && fits(rules.position_iterations, 0) &&
         rules.skin >= 0 && walls.x >= 0 && walls.y >= 0;
}

class Decoder {
 public:
  template <Keyed Type>
  static bool changes(Node node, Type& value) {
    bool sound = node.is_map();
    std::size_t known = 0;
    each_field(
        [&]<class Field>(std::string_view key, Group, Field& field) {
          const Node given = node[key];
          if (!given) return;
          ++known;
          field = Field{};
          sound = sound && read(given, field);
        },
        value);
    return sound && known == node.size() && is_sound(std::as_const(value));
  }

 private:
  static bool read(Node node, bool& flag) {
    flag = node.boolean().value_or(false);
    return node.boolean().has_value();
  }

  static bool read(Node node, std::string& text) {
    text = node.text().value_or("");
    return node.text().has_value();
  }

  static bool read(Node node, Changes& changes) {
    changes.node = node;
    return node.is_map();
  }

  static bool read(Node node, double& number) {
    number = node.number().value_or(unlimited);
    return std::isfinite(static_cast<float>(number));
  }

  static bool read(Node node, Servo& servo) {
    const bool has_no_limit = node.at(node.size() - 1).text() == unlimited_word;
    return read_parts(node, servo, has_no_limit ? &servo.max_effort : nullptr);
  }

  template <class... Choices>
  static bool read(Node node, std::variant<Choices...>& value) {
    if (!node.is_map() || node.size() != 1) return false;
    const Node held = node.at(0);
    if constexpr ((std::same_as<Choices, Polygon> || ...)) {
      if (Vec2 first; held.key() == box_key) {
        return read(held, first) && is_sound(value.template emplace<Polygon>(box_from(first)));
      }
    }
    const auto keys = names_in(value);
    auto key = keys.begin();
    return ((*key++ == held.key() && read(held, value.template emplace<Choices>())) || ...);
  }

  template <class Type>
  static bool read(Node node, std::optional<Type>& value) {
    return node.is_null() || read(node, value.emplace());
  }

  template <class Type>
  static bool read(Node node, std::vector<Type>& values) {
    if (!node.is_sequence()) return false;
    for (const Node item : node) {
      if (!read(item, values.emplace_back())) return false;
    }
    return true;
  }

  /// Parts that are left off, or `skipped`, keep their defaults.
  template <Listed Type>
  static bool read_parts(Node node, Type& value, const void* skipped = nullptr) {
    std::size_t index = 0;
    const auto next = [&]<class Part>(Part& part) {
      const Node given = node.at(index++);
      return &part == skipped || (given ? read(given, part) : !std::is_arithmetic_v<Part>);
    };
    const bool sound =
        std::apply([&](auto&... part) { return (next(part) && ...); }, parts_of(value));
    return sound && node.is_sequence() && node.size() <= index && is_sound(std::as_const(value));
  }

  template <class Type>
  static bool read(Node node, Type& value) {
    if constexpr (Keyed<Type>) {
      return changes(node, value);
    } else if constexpr (Listed<Type>) {
      return read_parts(node, value);
    } else if constexpr (std::is_enum_v<Type>) {
      const auto all = names_in(value);
      const auto* const found = std::ranges::find(all, node.text().value_or(""));
      if (found != all.end()) value = static_cast<Type>(found - all.begin());
      return found != all.end();
    } else {
      using Range = std::numeric_limits<Type>;
      const double number = node.number().value_or(unlimited);
      value = static_cast<Type>(std::clamp<double>(number, Range::min(), Range::max()));
      return value == number;
    }
  }
};

}  // namespace

template <class Type>
bool decode(Node node, Type& value) {
  return !node || Decoder::changes(node, value);
}

template bool decode(Node, Tag&);
template bool decode(Node, Header&);
template bool decode(Node, Scene&);
template bool decode(Node, Body&);
template bool decode(Node, Collider&);
template bool decode(Node, Joint&);
template bool decode(Node, Image&);

std::unique_ptr<Document> parse_annotation(std::string text) {
  if (!text.starts_with('{')) return nullptr;
  Reporter unheard = Reporter::errors_only();
  auto document = parse_document(std::make_shared<SourceFile>(".json", std::move(text)), unheard);
  return document ? std::make_unique<Document>(std::move(*document)) : nullptr;
}

}  // namespace fx2dio::annotations
