#include <algorithm>
#include <unordered_map>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/simulation.hpp"
#include "document/fields.hpp"
#include "fx2dio/inputs.hpp"
#include "io/read.hpp"
#include "scene/labels.hpp"
#include "scene/limits.hpp"
#include "text/listing.hpp"
#include "text/suggest.hpp"

namespace fx2dio {
namespace {

constexpr int script_version = 1;

/// Finds bodies or joints by name, or else by index.
class Directory {
 public:
  template <class Objects>
  Directory(const Objects& objects, std::string_view noun) : noun_(noun) {
    for (const Object& object : objects) {
      if (!object.name.empty()) indexes_[object.name].push_back(static_cast<int>(names_.size()));
      names_.push_back(object.name);
    }
  }

  int find(Node node, const ValueReader& values) const {
    Reporter& reporter = values.reporter();
    if (node.kind() == Kind::number) {
      const int index = values.integer(node);
      if (index >= 0 && index < std::ssize(names_)) return index;
      values.out_of_range(node, fmt::format("a name, or an index below {}", names_.size()));
      return no_index;
    }
    const std::optional<std::string_view> name = node.text();
    if (!name) {
      values.wrong_type(node, "a name or an index");
      return no_index;
    }
    const auto found = indexes_.find(*name);
    if (found == indexes_.end()) {
      reporter.report<codes::unknown_target>(node.location(), noun_, *name,
                                             did_you_mean(*name, names_));
      return no_index;
    }
    const std::vector<int>& indexes = found->second;
    if (indexes.size() == 1) return indexes.front();
    reporter.report<codes::ambiguous_target>(node.location(), counted(indexes.size(), noun_), *name,
                                             indexes[0], indexes[1]);
    return no_index;
  }

 private:
  std::string_view noun_;
  std::vector<std::string_view> names_;
  std::unordered_map<std::string_view, std::vector<int>> indexes_;
};

bool has_motor(const Joint& joint) {
  const auto enabled = [](const auto& kind) {
    if constexpr (requires { kind.motor; }) return kind.motor.enabled;
    return false;
  };
  return joint.servo ? joint.servo->max_effort > 0 : std::visit(enabled, joint.kind);
}

class ScriptReader {
 public:
  ScriptReader(const Scene& scene, Reporter& reporter)
      : scene_(scene),
        values_(reporter),
        bodies_(scene.bodies, "body"),
        joints_(scene.joints, "joint") {}

  std::vector<Input> read(Node root) const {
    if (!is_map(root)) return {};
    Fields fields(root, values_);
    const Node version = fields.required("version", "a script");
    if (values_.integer(version, script_version) != script_version) {
      values_.out_of_range(version, fmt::format("{} in this release", script_version));
      return {};
    }
    std::vector<Input> inputs;
    for (const Node entry : values_.sequence(fields.required("inputs", "a script")))
      inputs.push_back(read_input(entry));
    finish(fields);
    return inputs;
  }

 private:
  bool is_map(Node node) const {
    if (!node.is_map()) values_.wrong_type(node, "a map");
    return node.is_map();
  }

  // No engine stands behind this format, so a key that would do nothing is an error.
  void finish(const Fields& fields) const {
    fields.finish([&](Node member) {
      values_.reporter().report<codes::unknown_input_key>(
          member.key_location(), member.key(), did_you_mean(member.key(), fields.known()));
    });
  }

  int count(Node node, int least) const {
    const int value = values_.integer(node, least);
    if (value < least || value > limits::steps)
      values_.out_of_range(node, fmt::format("from {} to {}", least, limits::steps));
    return value;
  }

  Input read_input(Node entry) const {
    if (!is_map(entry)) return {};
    Fields fields(entry, values_);
    Input input{.step = count(fields.required("step", "an input"), 0)};
    if (entry["joint"]) {
      read_joint_input(fields, input);
    } else {
      read_body_input(fields, input);
    }
    finish(fields);
    return input;
  }

  void read_joint_input(Fields& fields, Input& input) const {
    const Node joint = fields["joint"];
    input.joint = joints_.find(joint, values_);
    input.target = values_.number(fields.required("target", "an input for a joint"));
    if (input.joint != no_index && !has_motor(scene_.joints[input.joint]))
      idle(joint,
           fmt::format("{} has no motor that is switched on", joint_label(scene_, input.joint)));
  }

  void read_body_input(Fields& fields, Input& input) const {
    const Node body = fields.required("body", "an input without \"joint\"");
    if (body) input.body = bodies_.find(body, values_);
    const std::array actions{fields["force"], fields["torque"], fields["impulse"],
                             fields["angular_impulse"]};
    input.force = values_.pair(actions[0]);
    input.torque = values_.number(actions[1]);
    input.impulse = values_.pair(actions[2]);
    input.angular_impulse = values_.number(actions[3]);
    input.steps = count(fields["steps"], 1);
    if (input.body == no_index) return;

    const Body& target = scene_.bodies[input.body];
    if (std::ranges::none_of(actions, [](Node action) { return static_cast<bool>(action); })) {
      idle(body, "it has no \"force\", \"torque\", \"impulse\" or \"angular_impulse\"");
    } else if (!target.active || (inverse_mass(target) == 0 && inverse_inertia(target) == 0)) {
      idle(body, fmt::format("no force moves {}", body_label(scene_, input.body)));
    }
  }

  void idle(Node where, const std::string& why) const {
    values_.reporter().report<codes::idle_input>(where.location(), why);
  }

  const Scene& scene_;
  ValueReader values_;
  Directory bodies_;
  Directory joints_;
};

}  // namespace

LoadedInputs load_inputs(const std::filesystem::path& path, const Scene& scene) {
  Reporter reporter;
  auto source = read_source(path, reporter);
  if (!source) return {.unreadable = true, .diagnostics = reporter.take()};
  LoadedInputs loaded;
  if (const std::optional<Document> document = parse_document(std::move(source), reporter))
    loaded.inputs = ScriptReader(scene, reporter).read(document->root());
  if (reporter.failed()) loaded.inputs.reset();
  loaded.diagnostics = reporter.take();
  return loaded;
}

}  // namespace fx2dio
