#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "argmine/options.h"
#include "formats/tables/table_reader.h"
#include "output.h"

namespace argmine::cli {

// A verb's file declares its flags and its callback in one function, and lists that with a static Verb:
//   const Verb pairs_verb("pairs", add_pairs);
// "evaluate pairs" hangs it under `evaluate`. A callback fails by throwing an Error.
struct Verb {
  Verb(std::string name, std::function<void(CLI::App&)> declare);
};

// All that are listed, for main().
std::map<std::string, std::function<void(CLI::App&)>>& verbs();

// --threads, --device, --precision and --encoder.
void add_run_flags(CLI::App& command, Options& options);
// --model; empty is the default model.
CLI::Option* add_model_flag(CLI::App& command, std::string& model);
// --language, where it picks one side of a corpus unless `help` says otherwise.
void add_language_flag(CLI::App& command, std::string& language,
                       const std::string& help = "For a corpus in two languages");
// --encoding, for every verb that reads text.
void add_encoding_flag(CLI::App& command, std::string& encoding);

// --id-column and the like, for tables of reviews or of texts.
void add_column_flags(CLI::App& command, formats::ColumnNames& columns, formats::TableReader::Holds holds);

// --labels, for brat files.
void add_brat_labels_flag(CLI::App& command, std::string& labels);

// A line on standard error. It may quote users' files, so nothing that a terminal would obey is left in it.
void print_notice(const std::string& message);

// Reports a bad record. The command goes on, and the program ends with status 2.
void report_bad_record(const std::string& message);
bool saw_bad_record();

}  // namespace argmine::cli
