#pragma once

#include <map>
#include <string>

#include "batches/batch.h"
#include "command.h"
#include "formats/trees/tree_files.h"
#include "inputs.h"
#include "report/tree_formats.h"

namespace argmine::cli {

// Writes trees in the format that --format and -o ask for. Where -o names a folder, each tree gets a file.
class TreeOutput {
 public:
  enum class Kinds { argument, discourse, both };

  void add_flags(CLI::App& command, Kinds kinds);
  // Refuses a bad -o before any work is done.
  void start(const std::vector<fs::path>& inputs);
  void write(const formats::AnyTree& tree);
  // Only HTML shows both trees; the other formats take the argument tree.
  void write(report::ShownText text);
  void finish();

  Output& stream() { return output_; }

 private:
  fs::path file_for(const std::string& id);

  Output output_;
  Inputs inputs_;
  std::string format_;
  bool to_folder_ = false;
  std::map<std::string, std::size_t> copies_;  // for each name in use, the last number put after it
  std::optional<report::FileWriter<report::ShownText>> writer_;
};

// Parses every text of the inputs on every core, and writes the trees in order.
void parse_all(const std::vector<fs::path>& inputs, formats::ReadSettings reading,
               batches::BatchProgress& progress, int threads,
               batches::Batch<TextInput, report::ShownText>::Work parse, TreeOutput& output);

// INPUT... and --language, with bad records reported one by one.
void add_input_flags(CLI::App& command, std::vector<fs::path>& inputs, formats::ReadSettings& reading,
                     const std::string& help);

// Fails at once where none of the inputs exists, so that a typing slip does not wait for a model's download.
void require_inputs(const std::vector<fs::path>& inputs);

}  // namespace argmine::cli
