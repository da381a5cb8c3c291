#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "argmine/discourse_parser.h"
#include "argmine/thread.h"
#include "argmine/tree_parser.h"
#include "result.h"
#include "support/batches.h"

namespace argmine::python {

// An input line as JSON, and the id that it gets if it has none.
using Record = std::pair<std::string, std::string>;

// One of the three tasks, on records in the command line's input format.
class Model {
 public:
  // `task` is "pairs", "tree" or "discourse".
  Model(const std::string& task, const std::string& model, const Options& options, const std::string& labels);

  const std::string& name() const;
  std::size_t batch_size() const { return batch_records(threads_); }
  std::vector<Attempt<Result>> run(std::span<const Record> records, const std::string& relations) const;
  // `kind` is "reviews", "draft", "letter" or "forum", and `main` is the draft, the letter or the notes.
  std::vector<Result> mine_threads(const std::string& kind, std::span<const Document> reviews,
                                   const std::optional<Document>& main) const;

 private:
  using Task = std::variant<PairMiner, TreeParser, DiscourseParser>;

  Task task_;
  int threads_;
};

}  // namespace argmine::python
