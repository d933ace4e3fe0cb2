#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>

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

/// The system kills a process at the moment that its write passes this size.
void save_until_killed(const std::vector<OutputFile>& files, rlim_t bytes) {
  const rlimit size{bytes, bytes};
  const rlimit no_core{};
  setrlimit(RLIMIT_FSIZE, &size);
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(SIGXFSZ, SIG_DFL);
  save(files);
}

TEST(SaveDeathTest, AKilledWriteLeavesTheOldFilesWholeAndNothingElse) {
  const Scratch scratch;
  const std::vector<OutputFile> files{
      {scratch.write("project.json", "old project"), "new project"},
      {scratch.path() / "added.json", "new"},
      {scratch.write("scene.json", "old scene"), std::string(8192, 'x')}};
  EXPECT_EXIT(save_until_killed(files, 4096), ::testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(scratch.read("project.json"), "old project");
  EXPECT_EQ(scratch.read("scene.json"), "old scene");
  EXPECT_FALSE(fs::exists(files[1].path));

  const int nameless = ::open(scratch.path().c_str(), O_WRONLY | O_TMPFILE, 0);
  if (nameless < 0) GTEST_SKIP() << "this file system has no nameless files, so drafts stay";
  ::close(nameless);
  EXPECT_EQ(entries_in(scratch.path()), 2);
}

TEST(Save, TakesMoreFilesThanMayBeOpenAtOnce) {
  const Scratch scratch;
  std::vector<OutputFile> files(300);
  for (std::size_t i = 0; i < files.size(); ++i) files[i].path = scratch.path() / std::to_string(i);
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit few{256, usual.rlim_max};
  setrlimit(RLIMIT_NOFILE, &few);
  EXPECT_EQ(places_of(save(files)), "");
  setrlimit(RLIMIT_NOFILE, &usual);
  EXPECT_EQ(entries_in(scratch.path()), 300);
}

TEST(Save, KeepsTheOwnerOfAFileThatRootReplaces) {
  const Scratch scratch;
  const fs::path file = scratch.write("level.yml", "old");
  if (::chown(file.c_str(), 1234, 5678) != 0) GTEST_SKIP() << "only root can give a file away";
  EXPECT_EQ(places_of(save(std::vector<OutputFile>{{file, "new"}})), "");
  EXPECT_EQ(scratch.run("stat -c %u:%g level.yml").out, "1234:5678\n");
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

TEST(Save, WritesThroughALinkToAFileThatIsNotThereYet) {
  const Scratch scratch;
  ASSERT_EQ(scratch.run("mkdir game && ln -s ../new.yml game/a && ln -s game/a b").status, 0);
  EXPECT_EQ(places_of(save(std::vector<OutputFile>{{scratch.path() / "b", "new"}})), "");
  EXPECT_EQ(scratch.read("new.yml"), "new");
  EXPECT_TRUE(fs::is_symlink(scratch.path() / "b"));

  fs::create_symlink("loop", scratch.path() / "loop");
  EXPECT_EQ(places_of(save(std::vector<OutputFile>{{scratch.path() / "loop", ""}})),
            "0:0 unwritable-file");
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
