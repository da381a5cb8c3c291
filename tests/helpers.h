#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"

// Tests run in the project's root.
namespace argmine::tests {

// A folder that lasts as long as the object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& name = "") const { return (folder_ / name).string(); }
  // Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const;

 private:
  fs::path folder_;
};

// The message of the bad-input Error that `work` throws. Anything else fails the test.
std::string refusal(const std::function<void()>& work);

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

std::string program_path();
// Runs the built `argmine`. `environment` holds "NAME=value" items.
Outcome run_argmine(const std::vector<std::string>& arguments, std::string_view input = "",
                    const std::vector<std::string>& environment = {});

}  // namespace argmine::tests
