#include "encoder/prepared.h"

#include <cstdlib>

#include "helpers.h"
#include "support/environment.h"

namespace argmine::encoder {
namespace {

// The program reads the real encoders, with a cache of prepared files of its own.
TEST(Prepared, FilesAreMadeOnceAndMendedAndChangeNoResult) {
  const tests::Scratch scratch;
  const std::string hub = environment(
      "HF_HOME", environment("XDG_CACHE_HOME", environment("HOME", ".") + "/.cache") + "/huggingface");
  const auto run = [&](const std::string& cache) {
    const tests::Outcome outcome = tests::run_argmine(
        {"tree", "examples/essay-ru.txt", "--model", "base", "--precision", "int8", "--format", "json"}, "",
        {"XDG_CACHE_HOME=" + cache, "HF_HOME=" + hub});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  };
  // Nothing can be written under a file.
  const std::string expected = run(scratch.write("file", "") + "/cache");
  EXPECT_EQ(run(scratch.path("cache")), expected);
  const std::vector<fs::path> files = files_under(scratch.path("cache"), {});
  ASSERT_GT(files.size(), 60);
  const auto written = fs::last_write_time(files[2]);

  const std::string whole = read_bytes(files[0]);
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  write_atomically(files[0], flipped);
  fs::resize_file(files[1], 100);
  EXPECT_EQ(run(scratch.path("cache")), expected);
  EXPECT_TRUE(read_bytes(files[0]) == whole);
  EXPECT_GT(fs::file_size(files[1]), 100);
  EXPECT_EQ(fs::last_write_time(files[2]), written);
}

TEST(Prepared, AFileGetsAnotherIdentityWhenItChanges) {
  const tests::Scratch scratch;
  const std::string path = scratch.write("weights", "1"), before = file_identity(path);
  EXPECT_EQ(file_identity(path), before);
  fs::last_write_time(path, fs::last_write_time(path) + std::chrono::seconds(1));
  EXPECT_NE(file_identity(path), before);
}

}  // namespace
}  // namespace argmine::encoder
