#include "support/child_process.h"

#include "helpers.h"

namespace argmine::tests {
namespace {

using End = ChildResult::End;

TEST(ChildProcess, PassesMoreThanAPipeHolds) {
  const std::string input(1'000'000, 'a');
  EXPECT_EQ(run_filter("cat", input), input);
}

TEST(ChildProcess, SaysHowAProgramEnded) {
  const ChildResult failed =
      run_child({"sh", "-c", "echo out; echo why >&2; exit 3"}, "", {.keep_complaints = true});
  EXPECT_EQ(failed.code, 3);
  EXPECT_EQ(failed.output, "out\n");
  EXPECT_EQ(failed.complaints, "why\n");
  EXPECT_EQ(run_child({"argmine-has-no-such-program"}, "").end, End::not_found);
  EXPECT_THAT(refusal([] { run_filter("kill -TERM $$", ""); }), testing::HasSubstr("signal 15"));
}

TEST(ChildProcess, EndsAProgramThatPassesALimit) {
  EXPECT_EQ(run_child({"yes"}, "", {.most_output = 1000}).end, End::too_long);
  EXPECT_EQ(run_child({"sleep", "600"}, "", {.patience = std::chrono::seconds(0)}).end, End::too_slow);
}

}  // namespace
}  // namespace argmine::tests
