#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/files.hpp"

namespace fx2dio::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view misspelt = R"(# fx2d: reading=manual
scene: {size: [4, 4], gravity: [0, -10]}
entities:
  a: {physics: {mas: 2}}
  b: {physics: {mas: 2}}
  c: {physics: {mas: 2}}
)";

class ConvertCommand : public ::testing::Test, public Scratch {
 protected:
  ConvertCommand() { write("in.json", read_text(project_path("corpus/samples/pendulum.json"))); }

  RunResult convert(const std::string& arguments) const {
    return run("fx2d-convert --effort 0 " + arguments);
  }
  std::string listing() const { return run("find . -type f | LC_ALL=C sort | tr '\\n' ' '").out; }
};

TEST_F(ConvertCommand, WritesTheFormatThatTheNameAsksFor) {
  const RunResult result = convert("in.json out.YAML");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, HasSubstr("\nconverted: in.json to out.YAML as fx2d, from 3 bodies"));
  EXPECT_THAT(read("out.YAML"), StartsWith("# fx2d: reading=portable\nscene:\n"));
  EXPECT_EQ(convert("out.YAML back.json").status, 0);
  EXPECT_THAT(read("back.json"), HasSubstr("\"massData-mass\""));
}

TEST_F(ConvertCommand, PipesGiveTheSameBytesAsFiles) {
  ASSERT_EQ(convert("in.json out.yml").status, 0);
  EXPECT_EQ(run("cat in.json | fx2d-convert --effort 0 - - --to fx2d").out, read("out.yml"));
  EXPECT_EQ(run("cat in.json | fx2d-convert --effort 0 /dev/stdin /dev/stdout --to fx2d | cat").out,
            read("out.yml"));
}

TEST_F(ConvertCommand, PicturePathsInAStreamStartAtTheCurrentFolder) {
  write("in.json", read_text(project_path("corpus/annotated/source.json")));
  write("art/crate.png", "");
  ASSERT_EQ(convert("in.json out.yml").status, 0);
  ASSERT_EQ(convert("out.yml back.json").status, 0);
  for (const std::string streams : {"/dev/stdin -", "/dev/fd/0 -", "- /dev/stdout"}) {
    EXPECT_EQ(convert(streams + " --to fx2d < in.json | cat").out, read("out.yml")) << streams;
    EXPECT_EQ(convert(streams + " --to rube < out.yml | cat").out, read("back.json")) << streams;
  }
}

TEST_F(ConvertCommand, ADecimalCommaLocaleAndOtherScriptsChangeNothing) {
  ASSERT_EQ(run("mkdir locales && localedef -i de_DE -f ISO-8859-1 locales/de_DE").status, 0);
  const std::string german = "LOCPATH=locales LC_ALL=de_DE ";
  ASSERT_EQ(run(german + "locale decimal_point").out, ",\n");
  ASSERT_EQ(convert("in.json out.yml --offset 10.5,3").status, 0);
  EXPECT_EQ(run("cp in.json 'é 关.JSON' && " + german +
                "fx2d-convert --effort 0 'é 关.JSON' 'ü 卡.yml' --offset 10.5,3")
                .status,
            0);
  EXPECT_EQ(read("ü 卡.yml"), read("out.yml"));
}

TEST_F(ConvertCommand, ShowsTheFirstOfEachKindWithItsLineAndCure) {
  write("in.yml", misspelt);
  EXPECT_THAT(convert("in.yml out.json").err,
              StartsWith("in.yml:4:17: warning: unknown key \"mas\"; did you mean \"mass\"? "
                         "[unknown-key]\n"
                         "     4 | a: {physics: {mas: 2}}\n"
                         "       |               ^\n"
                         "  help: correct its spelling or remove it\n"
                         "  also: 2 more like this, 3 in all\n"));
  EXPECT_THAT(convert("in.yml out.json --verbose").err, HasSubstr("in.yml:6:17: warning"));
}

TEST_F(ConvertCommand, ControlCharactersNeverReachTheTerminal) {
  write("in.yml", "scene: {size: [4, 4]}\nentities: {\"a\\e[2J\x1b\": {}}\n");
  EXPECT_THAT(convert("in.yml out.json").err,
              AllOf(HasSubstr("a\\u001b[2J"), Not(HasSubstr("\x1b"))));
}

TEST_F(ConvertCommand, FailureLeavesTheOldOutputWhole) {
  write("out.json", "old");
  write("warned.yml", misspelt);
  write("cut.json", read("in.json").substr(0, 300));
  write("other.json", R"({"name": "a package"})");
  const std::string before = listing();
  EXPECT_EQ(convert("warned.yml out.json --strict").status, 1);
  EXPECT_EQ(convert("cut.json out.json").status, 1);
  EXPECT_EQ(convert("other.json out.json").status, 1);
  EXPECT_EQ(convert("missing.json out.json").status, 2);
  EXPECT_EQ(convert("in.json no/such/out.json").status, 2);
  EXPECT_EQ(read("out.json"), "old");
  EXPECT_EQ(listing(), before);
}

TEST_F(ConvertCommand, AFullDiskLeavesNoPartOfAFile) {
  write("out.yml", "old");
  const RunResult limited =
      run("(ulimit -f 1; fx2d-convert --effort 0 in.json out.yml; echo \"status $?\") 2>&1 | cat");
  EXPECT_THAT(limited.out, AllOf(HasSubstr("[unwritable-file]"), HasSubstr("status 2")));
  EXPECT_EQ(read("out.yml"), "old");
  EXPECT_EQ(listing(), "./in.json ./out.yml ");
  EXPECT_EQ(convert("in.json - --to fx2d >/dev/full").status, 2);
}

TEST_F(ConvertCommand, AClosedPipeIsAFailedWrite) {
  EXPECT_EQ(
      run("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; fx2d-convert in.json - --to rube >&4").status, 2);
}

TEST_F(ConvertCommand, NeverOverwritesAnInput) {
  const std::string original = read("in.json");
  ASSERT_EQ(run("ln -s in.json link.json").status, 0);
  for (const char* arguments : {"in.json in.json", "in.json ./link.json",
                                "in.json out.yml --report in.json", ". --out-dir . --to rube"}) {
    const RunResult result = convert(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr("it is also an input")) << arguments;
  }
  EXPECT_EQ(convert("in.json out.yml --report out.yml").status, 2);
  EXPECT_EQ(read("in.json"), original);
  EXPECT_EQ(listing(), "./in.json ");
}

TEST_F(ConvertCommand, CheckWritesNothingAndFailsWhenStale) {
  EXPECT_EQ(convert("in.json out.yml --check").status, 1);
  EXPECT_EQ(listing(), "./in.json ");
  ASSERT_EQ(convert("in.json out.yml").status, 0);
  EXPECT_EQ(convert("in.json out.yml --check").status, 0);
  EXPECT_EQ(convert("in.json out.yml --check --offset 20,20").status, 1);
}

TEST_F(ConvertCommand, VerifyGivesItsVerdictAndStillWrites) {
  const RunResult alike = convert("in.json same.json --verify");
  EXPECT_EQ(alike.status, 0);
  EXPECT_THAT(alike.err, HasSubstr("equivalent"));
  // Fx2D has no pulley, gear or mouse joint.
  EXPECT_EQ(convert("$PROJECT/tests/data/every_key.json out.yml --verify").status, 1);
  EXPECT_THAT(read("out.yml"), StartsWith("# fx2d"));
}

TEST_F(ConvertCommand, AFolderIsMirroredAndOneBadFileStopsNoOther) {
  write("levels/a.json", read("in.json"));
  write("levels/world 2/b.JSON", read("in.json"));
  write("levels/broken.json", read("in.json").substr(0, 300));
  write("levels/package.json", R"({"name": "game"})");
  write("levels/tsconfig.json", R"({"include": ["src",],})");
  write("levels/.cache/c.json", read("in.json"));
  for (int pass = 0; pass < 2; ++pass) {
    const RunResult result = convert("levels --out-dir levels/out --to fx2d");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("failed: 2 of 3 levels written, 2 other files skipped"));
  }
  EXPECT_EQ(run("cd levels/out && find . -type f | sort").out, "./a.yml\n./world 2/b.yml\n");
}

TEST_F(ConvertCommand, NoOtherFormatTakesTheNameOfADemiEngineProject) {
  ASSERT_EQ(convert("$PROJECT/corpus/demi/demi.project.json --out-dir out --to rube").status, 0);
  EXPECT_EQ(run("ls out").out, "demi-project.json\n");
}

TEST_F(ConvertCommand, AFolderThatCannotBeMadeIsNamed) {
  write("out", "a file");
  const RunResult result = convert("in.json --out-dir out/levels --to fx2d");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("cannot write \"out/levels\": Not a directory"));
}

TEST_F(ConvertCommand, AFolderWithoutLevelsFails) {
  write("game/package.json", R"({"name": "game"})");
  const RunResult result = convert("game --out-dir out --to fx2d");
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.err, "failed: no level was found\n");
}

TEST_F(ConvertCommand, AClashIsRefusedBeforeAnythingIsWritten) {
  write("a/level.json", read("in.json"));
  write("b/level.json", read("in.json"));
  const RunResult result = convert("in.json a b --out-dir out --to fx2d");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("both a/level.json and b/level.json would go there"));
  EXPECT_FALSE(std::filesystem::exists(path() / "out"));
}

TEST_F(ConvertCommand, UsageErrorsSayWhatIsAllowed) {
  for (const auto& [arguments, message] :
       std::initializer_list<std::pair<const char*, const char*>>{
           {"in.json", "name the input file and the output file"},
           {"in.json out.txt", "give --to"},
           {"in.json out.yml --to fx2d-engin", "did you mean \"fx2d-engine\"?"},
           {"in.json out.yml --stric", "did you mean --strict?"},
           {"in.json out.yml --offset 1", "two numbers"},
           {"in.json out.yml --size nan,1", "two numbers"},
           {"in.json out.yml --report --strict", "--report"},
           {"in.json out.json --size 9,9", "only for Fx2D"},
           {"in.json --out-dir out", "--out-dir needs --to"}}) {
    const RunResult result = convert(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
  EXPECT_EQ(listing(), "./in.json ");
}

TEST_F(ConvertCommand, EveryProgramDescribesItself) {
  for (const auto& folder : project_files("tools", "")) {
    if (!exists(folder / "main.cpp")) continue;
    const std::string program = "fx2d-" + folder.filename().string();
    EXPECT_THAT(run(program + " --help").out, HasSubstr("Examples:\n"));
    EXPECT_THAT(run(program + " --version").out, StartsWith(program + " 0."));
    EXPECT_THAT(run(program + " --generate man").out, HasSubstr("\\-\\-from"));
  }
  EXPECT_EQ(run("fx2d-convert --generate bash >completion && bash -c '. ./completion; "
                "_fx2d_convert fx2d-convert fx2d-m --to; echo $COMPREPLY'")
                .out,
            "fx2d-manual\n");
}

}  // namespace
}  // namespace fx2dio::testing
