#include "formats/safetensors.h"
#include "helpers.h"

namespace argmine::formats {
namespace {

using testing::HasSubstr;
using tests::refusal;

TEST(Safetensors, ReadsBackWhatItWrites) {
  const tests::Scratch scratch;
  write_safetensors(scratch.path("a"), {{"x", {"F16", {2, 1}, "abcd"}}, {"none", {"I64", {0}, ""}}},
                    {{"key", "value"}});
  const SafetensorsFile file(scratch.path("a"));
  EXPECT_EQ(file.arrays().at("x").bytes, "abcd");
  EXPECT_THAT(file.arrays().at("x").shape, testing::ElementsAre(2, 1));
  EXPECT_EQ(file.metadata().at("key"), "value");
}

TEST(Safetensors, RefusesEveryTruncationAndAWrongShape) {
  const tests::Scratch scratch;
  write_safetensors(scratch.path("a"), {{"x", {"F32", {2}, "abcdefgh"}}});
  const std::string bytes = read_bytes(scratch.path("a"));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT(refusal([&] { const SafetensorsFile file(scratch.write("cut", bytes.substr(0, size))); }),
                HasSubstr("cut: damaged"));
  }
  write_safetensors(scratch.path("b"), {{"x", {"F32", {3}, "abcdefgh"}}});
  EXPECT_THAT(refusal([&] { const SafetensorsFile file(scratch.path("b")); }), HasSubstr("needs 12 bytes"));
}

TEST(AtomicFile, LeavesTheOldFileUnlessCommitted) {
  const tests::Scratch scratch;
  const std::string path = scratch.write("a", "old");
  AtomicFile(path).write("new");
  EXPECT_EQ(read_bytes(path), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
  write_atomically(path, "new");
  EXPECT_EQ(read_bytes(path), "new");
}

TEST(FilesUnder, LeavesOutHiddenFilesAndWordsLocks) {
  const tests::Scratch scratch;
  for (const char* name : {".git/a.docx", "._b.docx", "~$b.docx", "b.DOCX", "c.png"}) scratch.write(name, "");
  EXPECT_THAT(files_under(scratch.path(), {".docx"}), testing::ElementsAre(scratch.path("b.DOCX")));
  EXPECT_EQ(files_under(scratch.path(), {}).size(), 2U);
}

}  // namespace
}  // namespace argmine::formats
