#include "support/files.h"
#include "helpers.h"

namespace argmine {
namespace {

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
}  // namespace argmine
