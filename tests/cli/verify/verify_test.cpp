#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lint/checked_file.hpp"
#include "sliding_crate.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

class Verify : public ::testing::Test {
 protected:
  Verify() {
    scratch.write("a.yml", sliding_crate("0.1"));
    scratch.write("b.yml", sliding_crate("0.2"));
  }

  int status_of(const std::string& arguments) const {
    return scratch.run("fx2d-verify " + arguments).status;
  }

  Scratch scratch;
};

std::string schema_problems(const std::filesystem::path& report) {
  static const std::string schema = read_text(project_path("schemas/verdict.schema.json"));
  Reporter reporter;
  Diagnostics problems;
  linting::read_checked(report, schema, reporter, problems);
  return places_of(problems);
}

TEST_F(Verify, NamesTheBodyTheTimeBothLinesAndTheCause) {
  const RunResult result = scratch.run("fx2d-verify a.yml b.yml");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, ::testing::StartsWith("a.yml:8:3: error: body \"crate\" parts at 0."));
  EXPECT_THAT(result.out, HasSubstr("there: b.yml:8:3"));
  EXPECT_THAT(result.out,
              HasSubstr("likely cause: friction of body \"crate\" is 0.1 here and 0.2 there"));
}

TEST_F(Verify, EndsWithTheVerdictAndReadsStandardInput) {
  const RunResult result = scratch.run("fx2d-verify a.yml - < a.yml");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, EndsWith("\nequivalent: the scenes hold the same physical values\n"));
}

TEST_F(Verify, PrintsJsonThatMeetsItsSchemaOnAnyNumberOfCores) {
  const RunResult result = scratch.run("fx2d-verify a.yml b.yml --format json");
  EXPECT_EQ(scratch.run("FX2DIO_THREADS=1 fx2d-verify a.yml b.yml --format json").out, result.out);
  EXPECT_EQ(schema_problems(scratch.write("verdict.json", result.out)), "");
  EXPECT_EQ(schema_problems(project_path("tests/data/verdict-1.json")), "");

  const nlohmann::json first = nlohmann::json::parse(result.out)["findings"][0];
  EXPECT_EQ(first["object"], "crate");
  EXPECT_EQ(first["b"]["line"], 8);
  // From 4 m/s at twice the friction, it slides for 2 s and 4 m here, and for 1 s and 2 m there.
  EXPECT_NEAR(first["error"].get<double>(), 2, 0.1);
}

TEST_F(Verify, TolerancesAreOptions) {
  scratch.write("c.yml", sliding_crate("0.1", "1.2"));
  EXPECT_EQ(status_of("a.yml c.yml"), 1);
  EXPECT_EQ(status_of("a.yml c.yml --value-tolerance 0.25"), 0);
  EXPECT_EQ(status_of("a.yml c.yml --value-tolerance -1"), 2);
}

TEST_F(Verify, ABaselineLetsOnlyNewOrWorseFindingsFail) {
  ASSERT_EQ(status_of("a.yml b.yml --write-baseline known.json"), 0);
  const RunResult accepted = scratch.run("fx2d-verify a.yml b.yml --baseline known.json");
  EXPECT_EQ(accepted.status, 0);
  EXPECT_THAT(accepted.out, EndsWith("in the baseline, 0 new or worse\n"));

  scratch.write("b.yml", sliding_crate("0.4"));
  EXPECT_EQ(status_of("a.yml b.yml --baseline known.json"), 1);

  scratch.write("b.yml", sliding_crate("0.2", "3"));
  const RunResult heavier = scratch.run("fx2d-verify a.yml b.yml --baseline known.json");
  EXPECT_EQ(heavier.status, 1);
  EXPECT_THAT(heavier.out, HasSubstr("the mass of body \"crate\""));
  EXPECT_THAT(heavier.out, Not(HasSubstr("error: friction")));
}

TEST_F(Verify, TakesATraceInEitherPlace) {
  ASSERT_EQ(scratch.run("fx2d-sim a.yml --steps 120 --every 10 > a.csv").status, 0);
  EXPECT_EQ(status_of("a.yml a.csv"), 0);
  EXPECT_EQ(status_of("a.csv a.yml"), 0);
  EXPECT_EQ(status_of("b.yml a.csv"), 1);
  EXPECT_EQ(status_of("a.csv a.csv"), 2);
  EXPECT_EQ(scratch.run("head -3 a.csv | fx2d-verify a.yml -").status, 3);
}

TEST_F(Verify, JudgesTheFileAndNotItsAnnotations) {
  ASSERT_EQ(scratch.run("fx2d-convert $PROJECT/corpus/samples/pendulum.json p.yml").status, 0);
  ASSERT_EQ(status_of("$PROJECT/corpus/samples/pendulum.json p.yml"), 0);
  ASSERT_EQ(scratch.run("sed -i '/^  bob:/,/inertia/s/ mass: .*/ mass: 9/' p.yml").status, 0);
  EXPECT_THAT(scratch.run("fx2d-verify $PROJECT/corpus/samples/pendulum.json p.yml").out,
              HasSubstr("the mass of body \"bob\""));
}

TEST_F(Verify, SaysWhyItCannotCompare) {
  EXPECT_EQ(status_of("a.yml"), 2);
  EXPECT_EQ(status_of("a.yml missing.yml"), 2);
  EXPECT_EQ(status_of("a.yml b.yml --baseline missing.json"), 2);
  EXPECT_EQ(status_of("a.yml b.yml --html b.yml"), 2);
  EXPECT_EQ(scratch.read("b.yml"), sliding_crate("0.2"));

  scratch.write("broken.yml", "entities: {crate: {pose: [1, 2}}\n");
  const RunResult result = scratch.run("fx2d-verify a.yml broken.yml");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("broken.yml:1:"));
}

TEST_F(Verify, ThePageReplacesNeitherASceneNorABaseline) {
  ASSERT_EQ(status_of("a.yml b.yml --write-baseline known.json"), 0);
  const std::string baseline = scratch.read("known.json");
  EXPECT_EQ(status_of("a.yml b.yml --baseline known.json --html ./known.json"), 2);
  EXPECT_EQ(scratch.read("known.json"), baseline);
  EXPECT_EQ(status_of("a.yml b.yml --write-baseline new.json --html new.json"), 2);
  EXPECT_EQ(status_of("a.yml b.yml --write-baseline - --html -"), 2);

  ASSERT_EQ(scratch.run("cp -r $PROJECT/corpus/demi .").status, 0);
  EXPECT_EQ(status_of("a.yml demi/demi.project.json --html demi/scenes/yard.scene.json"), 2);
  EXPECT_EQ(scratch.run("diff -r $PROJECT/corpus/demi demi").status, 0);
}

}  // namespace
}  // namespace fx2dio::testing
