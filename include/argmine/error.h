#pragma once

#include <stdexcept>
#include <string>

namespace argmine {

// What every argmine function throws. The message is for people: it names the file, the place and the cause.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    bad_input,    // The caller can mend it: a file, a record, a setting or a model is wrong.
    unavailable,  // A pretrained encoder is not on this machine and cannot be downloaded.
    failure,      // Anything else, such as a full disk.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

}  // namespace argmine
