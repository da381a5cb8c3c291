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

}  // namespace
}  // namespace argmine::formats
