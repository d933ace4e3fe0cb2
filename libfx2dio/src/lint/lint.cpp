#include "fx2dio/lint.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/rube.hpp"
#include "formats/fx2d/fx2d.hpp"
#include "formats/list_limits.hpp"
#include "io/read.hpp"
#include "lint/config.hpp"
#include "lint/edits.hpp"
#include "lint/mistakes.hpp"
#include "lint/schema/wording.hpp"
#include "lint/severity.hpp"
#include "lint/silence.hpp"
#include "scene/edit.hpp"

namespace fx2dio {
namespace {

using namespace linting;

/// One fix can bring the next to light, as a key within a misspelt block.
constexpr int most_fix_rounds = 8;

std::vector<LintFinding> findings_of(Diagnostics diagnostics) {
  std::vector<LintFinding> findings;
  for (Diagnostic& diagnostic : diagnostics) {
    if (!concerns_lint(*diagnostic.code)) continue;
    diagnostic.severity = severity_in_lint(*diagnostic.code);
    findings.push_back({std::move(diagnostic)});
  }
  return findings;
}

void append(std::vector<LintFinding>& findings, std::vector<LintFinding> more) {
  std::ranges::move(more, std::back_inserter(findings));
}

LoadOptions load_options_for(const Document& document, const LintOptions& options) {
  LoadOptions load = options.load;
  if (load.asset_root.empty()) load.asset_root = options.config.asset_root.value_or("");
  if (options.config.fx2d_reading && !fx2d::header_of(document) &&
      (load.format ? load.format : recognise(document)) == Format::fx2d) {
    load.format = options.config.fx2d_reading;
  }
  return load;
}

/// An unknown key that only holds anchors for the rest of the file is there on purpose.
bool holds_anchor(std::string_view text, Node node) {
  if (node.is_alias() || node.is_null()) return false;
  if (text[node.location().offset] == '&') return true;
  for (const Node child : node) {
    if (holds_anchor(text, child)) return true;
  }
  return false;
}

class DocumentLint {
 public:
  DocumentLint(const Document& document, const LintOptions& options, Reporter& reporter)
      : document_(document),
        config_(options.config),
        options_(load_options_for(document, options)),
        loaded_(read_scene(document, options_, reporter)),
        read_(findings_of(reporter.take())),
        more_(reporter.sources()),
        silence_(document, more_) {}

  Linted run() {
    const bool is_level = loaded_.status != LoadStatus::unrecognised;
    const RuleSet rules = is_level ? rule_set_for(loaded_.format) : RuleSet{};
    hear(check_text(rules));
    if (rules.check_scene != nullptr) hear(check_scene(rules));
    drop_explained_ambiguity(findings_);
    return {loaded_.status, std::move(findings_)};
  }

 private:
  Context context() { return {document_, loaded_.scene, loaded_.format, options_, more_}; }

  Trail trail_of(const LintFinding& finding) const {
    return {document_,
            lies_in(document_, finding) ? finding.diagnostic.position.offset : Location::nowhere};
  }

  std::vector<LintFinding> check_text(const RuleSet& rules) {
    const auto stops_reading = [](const LintFinding& each) {
      return is(each, codes::limit_exceeded) || is(each, codes::editor_project);
    };
    if (std::ranges::any_of(read_, stops_reading)) return std::move(read_);
    if (rules.check_document != nullptr) rules.check_document(context());
    append(read_, more_.take());
    if (rules.schema != nullptr) {
      check_schema(document_, Schema::of(rules.schema(document_)), more_);
    }
    return one_per_mistake(document_, rules, std::move(read_), more_.take());
  }

  /// What an error has left at its default would draw findings that are not true of the level.
  std::vector<LintFinding> check_scene(const RuleSet& rules) {
    std::set<std::uint32_t> faulty;
    for (const LintFinding& finding : findings_) {
      if (finding.diagnostic.severity != Severity::error) continue;
      const Node object = trail_of(finding).object();
      if (!object) return {};
      faulty.insert(object.key_location().offset);
    }
    if (!faulty.empty()) leave_out(faulty);
    Context scene_context = context();
    scene_context.whole = faulty.empty();
    rules.check_scene(scene_context);
    return more_.take();
  }

  void leave_out(const std::set<std::uint32_t>& faulty) {
    const auto marked = [&](auto& objects) {
      std::vector<bool> marks;
      for (Object& object : objects) {
        object.lineage.source = static_cast<int>(marks.size());  // messages keep their numbers
        const Node node = Trail(document_, object.location.offset).object();
        marks.push_back(faulty.contains(node.key_location().offset));
      }
      return marks;
    };
    remove_joints(loaded_.scene, marked(loaded_.scene.joints));
    remove_bodies(loaded_.scene, marked(loaded_.scene.bodies));
  }

  /// Adds where each finding stands, and keeps those that the user wants to hear.
  void hear(std::vector<LintFinding> findings) {
    std::vector<LintFinding> heard;
    for (LintFinding& finding : findings) {
      const Trail trail = trail_of(finding);
      finding.place = trail.keys();
      const auto [name, fresh] = names_.try_emplace(trail.object().key_location().offset);
      if (fresh) name->second = trail.object_name();
      if (!name->second.empty()) finding.diagnostic.object = name->second;
      if (!is_meant(finding, trail)) heard.push_back(std::move(finding));
    }
    apply_config(config_, heard);
    append(findings_, std::move(heard));
  }

  bool is_meant(const LintFinding& finding, const Trail& trail) const {
    if (!lies_in(document_, finding)) return false;
    const Diagnostic& diagnostic = finding.diagnostic;
    const bool stray = is(finding, codes::unknown_key) && diagnostic.severity != Severity::error;
    return silence_.covers(diagnostic, trail) ||
           (stray && holds_anchor(document_.source().text(), trail.member()));
  }

  const Document& document_;
  const LintConfig& config_;
  LoadOptions options_;
  Loaded loaded_;
  std::vector<LintFinding> read_;
  Findings more_;
  Silence silence_;
  std::map<std::uint32_t, std::string_view> names_;  // of objects, by where they start
  std::vector<LintFinding> findings_;
};

/// A mistake in an anchored block is found once for each alias of it.
void sort_and_fold(std::vector<LintFinding>& findings) {
  const auto key = [](const LintFinding& finding) {
    const Diagnostic& each = finding.diagnostic;
    return std::tie(each.position.file, each.position.line, each.position.column, each.code->name,
                    each.message);
  };
  std::ranges::stable_sort(findings, {}, key);
  const auto same = [&](const LintFinding& a, const LintFinding& b) { return key(a) == key(b); };
  findings.erase(std::unique(findings.begin(), findings.end(), same), findings.end());
}

/// Empty when the text does not parse.
std::optional<Linted> lint_once(std::shared_ptr<const SourceFile> source,
                                const LintOptions& options, Reporter& reporter) {
  const std::optional<Document> document =
      parse_document(std::move(source), reporter, level_list_limits);
  if (!document) return {};
  Linted linted = DocumentLint(*document, options, reporter).run();
  sort_and_fold(linted.findings);
  return linted;
}

/// The findings whose fixes can be applied together. A merge waits for every other fix, since those
/// change which keys it has to bring.
std::vector<LintFinding> next_to_fix(const std::vector<LintFinding>& findings,
                                     const SourceFile& source) {
  std::vector<LintFinding> chosen;
  for (const bool merges : {false, true}) {
    std::size_t reached = 0;
    for (const LintFinding& finding : findings) {
      if (!finding.fix || finding.diagnostic.position.file != source.name()) continue;
      if (is(finding, codes::merge_key) != merges || finding.fix->offset < reached) continue;
      reached = finding.fix->offset + finding.fix->size;
      chosen.push_back(finding);
    }
    if (!chosen.empty()) break;
  }
  return chosen;
}

/// Applies a round of fixes, unless the result would not parse.
bool fix_once(Linted& linted, std::shared_ptr<const SourceFile>& source,
              const LintOptions& options) {
  std::vector<LintFinding> fixed = next_to_fix(linted.findings, *source);
  std::vector<Edit> edits;
  for (const LintFinding& finding : fixed) {
    if (finding.fix) edits.push_back(*finding.fix);
  }
  if (edits.empty()) return false;
  auto changed = std::make_shared<SourceFile>(source->name(), edited(source->text(), edits));
  Reporter reporter;
  std::optional<Linted> after = lint_once(changed, options, reporter);
  if (!after) return false;
  source = std::move(changed);
  linted.status = after->status;
  linted.findings = std::move(after->findings);
  append(linted.fixed, std::move(fixed));
  return true;
}

Linted lint_source(std::shared_ptr<const SourceFile> source, const LintOptions& options) {
  Reporter reporter;
  std::optional<Linted> linted = lint_once(source, options, reporter);
  if (!linted) {
    Linted unparsed{.findings = findings_of(reporter.take())};
    apply_config(options.config, unparsed.findings);
    return unparsed;
  }
  for (int round = 0; options.fix && round < most_fix_rounds; ++round) {
    if (!fix_once(*linted, source, options)) break;
  }
  if (!linted->fixed.empty()) linted->fixed_text = source->text();
  return std::move(*linted);
}

}  // namespace

Linted lint(const std::filesystem::path& path, const LintOptions& options) {
  Reporter reporter;
  auto source = read_source(path, reporter);
  if (!source) return {LoadStatus::unreadable, findings_of(reporter.take())};
  return lint_source(std::move(source), options);
}

Linted lint_text(std::string text, std::string name, const LintOptions& options) {
  return lint_source(std::make_shared<SourceFile>(std::move(name), std::move(text)), options);
}

}  // namespace fx2dio
