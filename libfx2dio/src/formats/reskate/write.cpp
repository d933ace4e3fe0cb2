#include <algorithm>
#include <fstream>

#include "diagnostics/codes/reskate.hpp"
#include "formats/reskate/reskate.hpp"
#include "io/folder.hpp"
#include "text/json.hpp"
#include "text/number.hpp"

namespace fx2dio::reskate {
namespace {

constexpr std::string_view opening = R"(-- Written by fx2dio. Needs the world.physics permission.
local physics = reskate.world.physics

-- Where the level's origin lies in the game's world.
local ORIGIN = vector.create(0, 0, 0)

local BODIES = {
)";

constexpr std::string_view closing = R"(}

-- The game's handle for each body made so far, in the order of BODIES.
local handles = {}
local ready, finished, last_reason = false, false, nil

reskate.on("tick", function()
    if finished then return end
    if not ready then
        local why
        ready, why = physics.prepare() -- allowed once a tick
        if not ready then
            if why ~= last_reason then reskate.log("waiting: " .. tostring(why)) end
            last_reason = why
            return
        end
    end
    for index = #handles + 1, #BODIES do
        local handle, why = physics.create(BODIES[index].definition)
        if why == "body_preallocation_unavailable" then
            ready = false -- nothing was reserved, so a later tick may try again
            return
        elseif not handle then
            reskate.log("could not make " .. BODIES[index].name .. ": " .. tostring(why), "warn")
            break
        end
        handles[index] = handle
    end
    finished = true
end)
)";

/// m. The manual does not say that a capsule's ends may coincide, so a ball gets this length.
constexpr double shortest_capsule = 0.001;

void append_string(std::string& out, std::string_view text) {
  out += '"';
  for (const unsigned char byte : text) {
    const bool plain = byte >= ' ' && byte < 0x7F && byte != '"' && byte != '\\';
    out += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03}", byte);
  }
  out += '"';
}

void append_numbers(std::string& out, std::string_view before, std::initializer_list<double> values,
                    std::string_view after) {
  out += before;
  for (const double& value : values) {
    if (&value != values.begin()) out += ", ";
    append_number(out, value);
  }
  out += after;
}

void append_body(std::string& out, const Body& body) {
  const Vec2 moments = std::get<Vec2>(body.properties.front().value);
  const auto& [position, angle] = body.pose;
  out += "    {name = ";
  append_string(out, body.name);
  append_numbers(out, ", definition = {\n        mass = ", {body.mass.mass}, ",\n");
  append_numbers(out, "        inertia = vector.create(", {moments.x, moments.y, body.mass.inertia},
                 "),\n");
  append_numbers(out, "        position = ORIGIN + vector.create(", {position.x, position.y, 0},
                 "),\n");
  append_numbers(out, "        rotation = {", {0, 0, std::sin(angle / 2), std::cos(angle / 2)},
                 "},\n        capsules = {\n");
  for (const Collider& collider : body.colliders) {
    const auto& [a, b, radius] = std::get<Capsule>(collider.shape);
    const double z = distance(a, b) < shortest_capsule ? shortest_capsule / 2 : 0;
    append_numbers(out, "            {a = vector.create(", {a.x, a.y, -z}, "), ");
    append_numbers(out, "b = vector.create(", {b.x, b.y, z}, "), ");
    append_numbers(out, "radius = ", {radius}, "},\n");
  }
  out += "        },\n    }},\n";
}

/// Whether the file is there with other text in it.
bool holds_other_text(const OutputFile& file) {
  std::ifstream in(file.path, std::ios::binary);
  return in && !std::equal(file.text.begin(), file.text.end(), std::istreambuf_iterator<char>(in),
                           std::istreambuf_iterator<char>());
}

}  // namespace

std::vector<OutputFile> write(const Scene& scene, WriteContext& context) {
  const std::filesystem::path& path = context.options.output;
  std::vector<OutputFile> files{{path, std::string(opening)}};
  for (const Body& body : scene.bodies) append_body(files[0].text, body);
  files[0].text += closing;
  if (path.empty() || is_in_no_folder(path)) return files;

  OutputFile manifest{path.parent_path() / "reskate-plugin.json",
                      "{\n  \"api\": 1,\n  \"entry\": "};
  append_json_string(manifest.text, path.filename().string());
  manifest.text += ",\n  \"permissions\": [\"world.physics\"]\n}\n";
  if (holds_other_text(manifest)) {
    context.reporter.report<codes::reskate_manifest_kept>({}, manifest.path.string());
  } else {
    files.push_back(std::move(manifest));
  }
  return files;
}

}  // namespace fx2dio::reskate
