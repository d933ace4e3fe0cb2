#include <gtest/gtest.h>

#include "io/read.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t entries_in(const fs::path& folder) {
  return std::distance(fs::directory_iterator(folder), {});
}

TEST(Save, ReplacesNoFileUnlessAllCanBeWritten) {
  const Scratch scratch;
  const fs::path first = scratch.write("first.yml", "old");
  fs::create_directory(scratch.path() / "folder");
  const std::vector<OutputFile> files{{first, "new"}, {scratch.path() / "folder", "new"}};
  EXPECT_EQ(places_of(save(files)), "0:0 unwritable-file");
  EXPECT_EQ(scratch.read("first.yml"), "old");
  EXPECT_EQ(entries_in(scratch.path()), 2);
}

TEST(Save, KeepsLinksAndPermissions) {
  const Scratch scratch;
  const fs::path real = scratch.write("real.yml", "old");
  constexpr fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(real, owner_only);
  fs::create_symlink("real.yml", scratch.path() / "link.yml");
  EXPECT_EQ(places_of(save(std::vector<OutputFile>{{scratch.path() / "link.yml", "new"}})), "");
  EXPECT_EQ(scratch.read("real.yml"), "new");
  EXPECT_EQ(fs::status(real).permissions(), owner_only);
  EXPECT_TRUE(fs::is_symlink(scratch.path() / "link.yml"));
}

TEST(Save, CreatesFoldersOnlyForSeveralFiles) {
  const Scratch scratch;
  const std::vector<OutputFile> project{{scratch.path() / "game/project.json", "a"},
                                        {scratch.path() / "game/scenes/main.json", "b"}};
  EXPECT_EQ(places_of(save(project)), "");
  EXPECT_EQ(scratch.read("game/scenes/main.json"), "b");
  EXPECT_EQ(places_of(save(std::vector<OutputFile>{{scratch.path() / "typo/out.yml", ""}})),
            "0:0 unwritable-file");
}

TEST(Load, AMissingFileOrAFolderIsUnreadable) {
  const Scratch scratch;
  EXPECT_EQ(load(scratch.path() / "missing.json").status, LoadStatus::unreadable);
  EXPECT_EQ(load(scratch.path()).status, LoadStatus::unreadable);
}

TEST(Load, ALevelCannotReferToAPipe) {
  const Scratch scratch;
  ASSERT_EQ(scratch.run("mkfifo mesh.obj").status, 0);
  Reporter reporter;
  EXPECT_EQ(read_source(scratch.path() / "mesh.obj", reporter, Subject{}), nullptr);
  EXPECT_EQ(places_of(reporter.diagnostics()), "0:0 unreadable-file");
}

}  // namespace
}  // namespace fx2dio::testing
