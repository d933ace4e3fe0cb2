#include "formats/fx2d/reader.hpp"

#include <algorithm>

#include "diagnostics/codes/fx2d.hpp"
#include "document/to_json.hpp"
#include "formats/fx2d/conventions.hpp"
#include "text/number.hpp"

namespace fx2dio::fx2d {

bool Reader::leading_numbers(Node node, std::span<double> out) const {
  if (!node.is_sequence() || node.size() <= out.size()) return numbers(node, out);
  reporter().report<codes::ignored_values>(node.at(out.size()).location(), label_of(node),
                                           node.size(), out.size());
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = number(node.at(i));
  return true;
}

Vec2 Reader::point(Node node, Vec2 fallback) const {
  std::array<double, 2> values{};
  return leading_numbers(node, values) ? Vec2{values[0], values[1]} : fallback;
}

Pose Reader::pose(Node node, Angle need) {
  std::array<double, 3> values{};
  leading_numbers(node, values);
  const bool is_settled = need == Angle::unavoidable && reading_.format == Format::fx2d;
  if (values[2] != 0 && !is_settled && !has_noted(Stake::layout)) {
    const std::string angle = number_text(values[2]);
    const std::string_view rate = node.key() == "pose" ? "" : " a second";
    note_difference(Stake::layout, node.at(2).location(),
                    fmt::format("{0} is {0} degrees{1}", angle, rate),
                    fmt::format("{} radians{}", angle, rate));
  }
  return {{values[0], values[1]}, values[2] * reading_.angle_unit};
}

std::optional<Paint> Reader::paint(Node node) const {
  if (node.is_sequence()) return color(node);
  if (node.text()) return path(node);
  if (node) wrong_type(node, "a colour [R, G, B, A] or the path of a picture");
  return {};
}

bool Reader::identify(Node node, std::string_view what, Names& names, int index,
                      Object& object) const {
  object.name = node.key();
  object.location = node.key_location();
  if (object.name.empty() || !std::ranges::all_of(object.name, is_name_letter)) {
    reporter().report<codes::invalid_name>(object, what, object.name);
  }
  if (names.emplace(node.key(), index).second) return true;
  reporter().report<codes::repeated_name>(object, what, object.name);
  return false;
}

std::string Reader::annotation(Fields& fields) const {
  const Node node = fields[annotation_key];
  if (node.is_null()) return {};
  return node.text() ? text(node) : to_json(node);
}

void Reader::note_difference(Stake stake, Location where, std::string manual, std::string engine) {
  if (!has_noted(stake)) difference_ = {stake, where, std::move(manual), std::move(engine)};
}

void Reader::report_difference() const {
  if (!difference_) return;
  const auto& [stake, where, manual, engine] = *difference_;
  if (reading_.format == Format::fx2d) {
    reporter().report<codes::not_portable>(where, manual, engine);
  } else {
    reporter().report<codes::ambiguous_reading>(where, manual, engine);
  }
}

}  // namespace fx2dio::fx2d
