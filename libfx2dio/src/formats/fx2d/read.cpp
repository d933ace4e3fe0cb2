#include <algorithm>

#include "diagnostics/codes/fx2d.hpp"
#include "formats/fx2d/fx2d.hpp"
#include "formats/fx2d/reader.hpp"
#include "text/suggest.hpp"
#include "text/words.hpp"

namespace fx2dio::fx2d {
namespace {

/// Moves past blanks and the word, in any case, if that comes next.
bool skip(std::string_view& text, std::string_view word) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (lower_case(text.substr(0, word.size())) != word) return false;
  text.remove_prefix(word.size());
  return true;
}

/// Null when neither the caller nor the file says which reading applies.
const Reading* stated_reading(const Document& document, const ReadContext& context) {
  if (context.format != Format::fx2d) return reading_for(context.format);
  const auto name = header_of(document);
  if (!name) return nullptr;
  std::array<std::string_view, readings.size()> names;
  std::ranges::transform(readings, names.begin(), &Reading::name);
  const auto* const found = std::ranges::find(names, *name);
  if (found != names.end()) return &readings[found - names.begin()];
  Location where = document.root().location();
  where.offset = name->data() - document.source().text().data();
  context.reporter.report<codes::unknown_reading>(where, *name, did_you_mean(*name, names));
  return reading_for(Format::fx2d_manual);
}

Vec2 read_size(Node node, const Reader& reader) {
  const Vec2 size = reader.point(node);
  const auto whole = [&](std::size_t axis, double value) {
    if (value >= 0) return reader.adjusted(node.at(axis), value, std::trunc(value));
    reader.out_of_range(node.at(axis), "0 or more");
    return 0.0;
  };
  return {whole(0, size.x), whole(1, size.y)};
}

void read_settings(Node node, Scene& scene, Reader& reader) {
  Fields settings(node, reader);
  scene.rules = rules_under(reader.reading());
  if (const Node size = settings.required("size", "\"scene\"")) {
    scene.walls = read_size(size, reader);
  }
  const Node gravity = settings["gravity"];
  scene.gravity = reader.point(gravity, reader.reading().default_gravity);
  if (settings && !gravity) {
    reader.note_difference(Reader::Stake::layout, node.key_location(),
                           "without a \"gravity\" key, gravity is [0, 0]", "[0, -9.81]");
  }
  scene.background = reader.paint(settings["background"]);
  if (reader.reading().has_release_keys) {
    if (const Node drag = settings["mouse_drag"]) scene.mouse_drag = reader.boolean(drag);
  }
  settings.finish();
}

/// The map of entities or joints, which may also be empty in any way.
Node read_list(Node node, const Reader& reader) {
  if (node.is_null() || (node.is_sequence() && node.size() == 0)) return {};
  return reader.map(node);
}

Names read_entities(Node entities, Scene& scene, Reader& reader) {
  Names names;
  names.reserve(entities.size());
  scene.bodies.reserve(entities.size());
  for (const Node node : entities) {
    Body& body = scene.bodies.emplace_back();
    const std::size_t index = scene.bodies.size() - 1;
    const bool is_new = reader.identify(node, "entity", names, static_cast<int>(index), body);
    if (index == max_entities) reader.reporter().report<codes::too_many_entities>(body, index);
    read_entity(node, body, reader);
    if (!is_new) scene.bodies.pop_back();
  }
  return names;
}

}  // namespace

std::optional<std::string_view> header_of(const Document& document) {
  const SourceFile& source = document.source();
  std::string_view rest =
      std::string_view(source.text()).substr(0, document.root().location().offset);
  while (skip(rest = rest.substr(std::min(rest.find('#'), rest.size())), "#")) {
    if (skip(rest, "fx2d:") && skip(rest, "reading") && skip(rest, "=") && skip(rest, "")) {
      return rest.substr(0, rest.find_first_of(" \t\r\n"));
    }
  }
  return {};
}

bool recognises(const Document& document) {
  const Node root = document.root();
  const Node entities = root["entities"].is_map() ? root["entities"] : Node{};
  const Node first = entities.at(0);
  return root["scene"]["size"] || (root["scene"] && entities) || first["pose"].is_sequence() ||
         first["collision"]["geometry"] || header_of(document);
}

Scene read(const Document& document, ReadContext& context) {
  const Reading* const stated = stated_reading(document, context);
  Reader reader(stated != nullptr ? *stated : *reading_for(Format::fx2d_manual), context.reporter);
  context.format = reader.reading().format;

  Scene scene;
  scene.location = document.root().location();
  scene.asset_folder = context.options.asset_root;
  Fields root(document.root(), reader);
  read_settings(root.required("scene", "an Fx2D file"), scene, reader);
  const Node entities = root["entities"];
  const Names names = read_entities(read_list(entities, reader), scene, reader);
  const Node joints = read_list(root["joints"], reader);
  // Without the entities, every joint would seem to dangle.
  if (entities.size() == 0 || !names.empty()) read_joints(joints, names, scene, reader);
  scene.annotation = reader.annotation(root);
  root.finish();
  if (stated == nullptr || stated->format == Format::fx2d) reader.report_difference();
  return scene;
}

}  // namespace fx2dio::fx2d
