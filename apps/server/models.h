#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "argmine/discourse_parser.h"
#include "argmine/pairs.h"
#include "argmine/tree_parser.h"
#include "server/server.h"

namespace argmine::server {

// Gathers the models' notices on this thread while it lives. They may quote a document's name, so they go to
// the client and never to a log.
class Notices {
 public:
  Notices();
  Notices(const Notices&) = delete;
  Notices& operator=(const Notices&) = delete;
  ~Notices();

  std::vector<std::string> take() { return std::move(lines_); }
  static void add(const std::string& line);

 private:
  std::vector<std::string> lines_;
  Notices* outer_;
};

// Each shipped model is opened when it is first asked for, so that someone who only pairs reviews never waits
// for the trees' encoder to download. A folder is opened at once, so that a wrong one stops the start.
class Models {
 public:
  explicit Models(const Settings& settings);

  const PairMiner& pairs() { return open(pairs_); }
  const TreeParser& tree() { return open(tree_); }
  const DiscourseParser& discourse() { return open(discourse_); }

 private:
  template <typename Model>
  struct Slot {
    std::mutex mutex;
    std::optional<Model> model;
  };

  template <typename Model>
  const Model& open(Slot<Model>& slot) {
    const std::lock_guard lock(slot.mutex);
    try {
      if (!slot.model) slot.model.emplace(tier_, options_);
    } catch (const Error& error) {
      // A damaged model is no fault of the client's.
      throw Error(Error::Kind::unavailable, error.what());
    }
    return *slot.model;
  }

  Options options_;
  std::string tier_;
  Slot<PairMiner> pairs_;
  Slot<TreeParser> tree_;
  Slot<DiscourseParser> discourse_;
};

}  // namespace argmine::server
