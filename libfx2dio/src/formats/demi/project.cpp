#include "formats/demi/project.hpp"

#include <set>

#include "diagnostics/codes/demi.hpp"
#include "diagnostics/codes/input.hpp"
#include "formats/demi/demi.hpp"
#include "io/folder.hpp"
#include "io/read.hpp"
#include "text/listing.hpp"

namespace fx2dio::demi {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/// The nearest project file above a file, by a path that is relative if the file's is.
fs::path project_above(const fs::path& file) {
  if (!is_file(file)) return {};
  fs::path shown = file.parent_path();
  for (fs::path folder = fs::absolute(file).lexically_normal(); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (is_file(folder / project_file_name)) return (shown / project_file_name).lexically_normal();
    shown /= "..";
  }
  return {};
}

bool answers_to(std::string_view id, std::string_view wanted) {
  return id.ends_with(wanted) && id.size() > wanted.size() &&
         id[id.size() - wanted.size() - 1] == '/';
}

}  // namespace

Project::Project(const Document& opened, const ValueReader& values) : values_(values) {
  const fs::path path = opened.source().name();
  if (is_project(opened.root())) {
    folder_ = folder_of(path);
    settings_ = opened.root();
  } else if (const fs::path project = project_above(path); !project.empty()) {
    folder_ = project.parent_path();
    settings_ = open(project, opened.root());
  }
}

Node Project::refuse(Node reference, std::string_view noun, std::string_view why) const {
  values_.reporter().report<codes::demi_bad_reference>(reference.location(), noun,
                                                       reference.text().value_or(""), why);
  return {};
}

Node Project::open(const fs::path& path, Node referrer) {
  const auto [entry, fresh] = documents_.try_emplace(path.lexically_normal());
  Reporter& reporter = values_.reporter();
  if (fresh && !is_file(path)) {
    reporter.report<codes::unreadable_file>(referrer.location(), path.string(),
                                            "there is no such file");
  } else if (fresh) {
    // A file named "-" is not standard input here.
    auto source = read_source(path == "-" ? "./-" : path, reporter, referrer.location());
    if (source) entry->second = parse_document(std::move(source), reporter);
  }
  return entry->second ? values_.map(entry->second->root()) : Node();
}

Node Project::scene(std::string_view id) {
  const Node main = id.empty() ? values_.required(settings_, "main_scene", "a project") : Node();
  if (id.empty() && !main) return {};
  const std::string wanted = values_.text(main, id);

  std::vector<std::string> known;
  std::vector<Node> matches;
  for (const Node entry : values_.sequence(settings_["scenes"])) {
    const std::string own = values_.text(values_.required(values_.map(entry), "id", "a scene"));
    known.push_back(fmt::format("\"{}\"", own));
    if (own == wanted) matches.clear();
    if (own == wanted || (!main && answers_to(own, wanted))) matches.push_back(entry);
    if (own == wanted) break;
  }
  if (matches.size() != 1) {
    values_.reporter().report<codes::demi_bad_reference>(
        main ? main.location() : settings_["scenes"].key_location(), "the scene", wanted,
        fmt::format("{}; the project has {}", matches.empty() ? "is unknown" : "could mean several",
                    known.empty() ? "none" : listing(known)));
    return {};
  }
  const Node path = values_.required(matches.front(), "path", "a scene");
  return path ? open(folder_ / values_.path(path), path) : Node();
}

Node Project::prefab(Node reference) {
  constexpr std::string_view scheme = "prefab://";
  const std::string text = values_.text(reference);
  const std::string name = text.starts_with(scheme) ? text.substr(scheme.size()) : "";
  if (name.empty() || name.starts_with('/') || name.find("..") != std::string::npos) {
    return refuse(reference, "the prefab", "must be \"prefab://\" and a path within prefabs/");
  }
  if (!settings_) return refuse(reference, "the prefab", "needs a demi.project.json above it");
  return open(folder_ / "prefabs" / (name + ".prefab.json"), reference);
}

void Project::index_assets() {
  std::set<fs::path> manifests;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder_ / "assets", error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().string().ends_with(".asset.json") && is_file(*entry))
      manifests.insert(*entry);
  }
  asset_sources_.emplace();
  for (const fs::path& path : manifests) {
    Reporter unheard;  // the manifests of other assets are no concern of ours
    auto source = read_source(path, unheard);
    const auto manifest = source ? parse_document(std::move(source), unheard) : std::nullopt;
    if (!manifest) continue;
    const ValueReader values(unheard);
    asset_sources_->try_emplace(values.text(manifest->root()["id"]),
                                path.parent_path() / values.path(manifest->root()["source"]));
  }
}

Node Project::asset(Node reference) {
  if (!settings_) return refuse(reference, "the asset", "needs a demi.project.json above it");
  if (!asset_sources_) index_assets();
  const auto source = asset_sources_->find(values_.text(reference));
  if (source == asset_sources_->end()) {
    return refuse(reference, "the asset", "is the id of no sound .asset.json file under assets/");
  }
  return open(source->second, reference);
}

}  // namespace fx2dio::demi
