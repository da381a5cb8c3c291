#include "support/errors.h"

#include "helpers.h"

namespace argmine {
namespace {

TEST(Errors, MemoryThatRanOutGetsOneMessage) {
  const auto message = [](const auto& thrown) {
    try {
      in_public([&] { throw thrown; });
    } catch (const Error& error) {
      return std::string(error.what());
    }
    return std::string();
  };
  EXPECT_THAT(message(std::bad_alloc()), testing::StartsWith("out of memory;"));
  EXPECT_EQ(message(std::runtime_error("DefaultCPUAllocator: can't allocate memory: 9 bytes\nframe #0")),
            message(std::bad_alloc()));
  EXPECT_EQ(message(std::runtime_error("odd\nframe #0")), "odd");
}

}  // namespace
}  // namespace argmine
