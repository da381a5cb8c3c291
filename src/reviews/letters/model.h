#pragma once

#include <memory>
#include <string>

#include "reviews/letters/features.h"
#include "reviews/letters/tags.h"

namespace argmine::learning {
struct StoredModel;
}

namespace argmine::letters {

class Network;

// Gives each stretch of a letter its role. Any number of threads may use one.
class Model {
 public:
  // `name` is a folder; "", "lite" and "base" all mean the shipped one.
  static Model load(const std::string& name);
  explicit Model(const learning::StoredModel& stored);

  Tagging tag(const Letter& letter) const;

 private:
  std::vector<std::shared_ptr<Network>> members_;
};

}  // namespace argmine::letters
