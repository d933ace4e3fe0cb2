#include "lowering/asset_paths.hpp"

#include <algorithm>
#include <unordered_map>

namespace fx2dio {
namespace {

namespace fs = std::filesystem;

class Rebaser {
 public:
  Rebaser(const fs::path& from, const fs::path& to, MissingAssets missing)
      : from_(from), to_(to), missing_(missing) {}

  void rebase(std::string& file) {
    const auto [entry, is_new] = done_.try_emplace(file);
    if (is_new) entry->second = rebased(file);
    file = entry->second;
  }

  void rebase(std::optional<Paint>& paint) {
    if (auto* file = paint ? std::get_if<std::string>(&*paint) : nullptr) rebase(*file);
  }

 private:
  std::string rebased(const std::string& typed) const {
    std::string file = typed;
    std::replace(file.begin(), file.end(), '\\', '/');
    const bool has_drive = file.size() > 1 && file[1] == ':';
    if (file.empty() || file[0] == '/' || has_drive) return typed;

    std::error_code error;
    if (missing_ == MissingAssets::leave_as_typed && !fs::exists(from_ / file, error)) return typed;
    const fs::path between =
        fs::relative(fs::current_path(error) / from_, fs::current_path(error) / to_, error);
    if (error || between == ".") return missing_ == MissingAssets::rebase ? file : typed;
    return (between / file).lexically_normal().generic_string();
  }

  const fs::path& from_;
  const fs::path& to_;
  MissingAssets missing_;
  std::unordered_map<std::string, std::string> done_;
};

}  // namespace

void rebase_assets(Scene& scene, const fs::path& folder, MissingAssets missing) {
  Rebaser rebaser(scene.asset_folder, folder, missing);
  rebaser.rebase(scene.background);
  for (Image& image : scene.images) rebaser.rebase(image.file);
  for (Body& body : scene.bodies) {
    for (Visual& visual : body.visuals) rebaser.rebase(visual.fill);
  }
  scene.asset_folder = folder;
}

}  // namespace fx2dio
