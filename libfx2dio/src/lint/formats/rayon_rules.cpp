// RayON's loader scans lines, so it misreads much that is valid YAML.
#include <algorithm>

#include "diagnostics/codes/rayon.hpp"
#include "formats/rayon/keys.hpp"
#include "lint/rule_set.hpp"

namespace fx2dio::embedded {
extern const std::string_view rayon_schema;
}

namespace fx2dio::linting {
namespace {

/// Whether the bracket that opens the node is closed on the same line.
bool closes_on_its_line(std::string_view text, Node node) {
  const char closer = node.is_map() ? '}' : ']';
  const std::size_t end = text.find_first_of(std::string{closer, '\n'}, node.location().offset);
  return end != std::string_view::npos && text[end] == closer;
}

/// How the loader misreads the node itself; empty when it does not.
std::string_view misreading(std::string_view text, Node node, bool is_item) {
  if (node.is_null()) return {};
  const char first = text[node.location().offset];
  if (node.is_alias() || first == '&') return "it has no anchors or aliases";
  if (first == '\'') return "single quotes stay in the text";
  if (node.text().value_or("").find('#') != std::string_view::npos) {
    return "a line ends at \"#\", even within quotes";
  }
  if (first == '{' && !(is_item && closes_on_its_line(text, node))) {
    return "a map in braces must be a list item, and on one line";
  }
  if (!node.is_sequence() || node.size() == 0) return {};
  if (node.at(0).is_map())
    return first == '[' ? "each item needs a line that starts with \"- \"" : "";
  return first == '[' && closes_on_its_line(text, node) ? ""
                                                        : "a vector must be [x, y, z] on one line";
}

void check_text(const Context& context, Node parent) {
  for (const Node node : parent) {
    const std::string_view fault =
        misreading(context.document.source().text(), node, parent.is_sequence());
    if (fault.empty()) {
      check_text(context, node);
    } else if (node.key() != "description") {
      context.findings.report<codes::rayon_unsafe_text>(node.location(), fault);
    }
  }
}

void check_rectangles(const Context& context) {
  constexpr double least_skew = 0.01;  // the cosine of 89.4 degrees
  Reporter unheard = Reporter::errors_only();
  const ValueReader values(unheard);
  for (const Node object : rayon::section(context.document.root(), "geometry")) {
    if (object["type"].text() != "rectangle") continue;
    const rayon::Vec3 u = rayon::read_vec3(object["u"], values);
    const rayon::Vec3 v = rayon::read_vec3(object["v"], values);
    const double cosine = dot(u, v) / std::sqrt(dot(u, u) * dot(v, v));
    if (std::abs(cosine) > least_skew) {
      context.findings.report<codes::rayon_skewed_rectangle>(
          object["v"].location(), std::acos(std::clamp(cosine, -1.0, 1.0)) * 180 / pi);
    }
  }
}

void check_document(const Context& context) {
  const Node root = context.document.root();
  const std::uint32_t start = context.document.source().content_start();
  if (start > 0 && root.at(0).key_location().offset == start) {
    context.findings.report<codes::rayon_unsafe_text>(root.at(0).key_location(),
                                                      "a byte-order mark hides the first section");
  }
  check_text(context, root);
  check_rectangles(context);
}

}  // namespace

RuleSet rayon_rules() {
  return {.schema = [](const Document&) { return embedded::rayon_schema; },
          .check_document = check_document};
}

}  // namespace fx2dio::linting
