// `argmine pairs`
#include "argmine/pairs.h"

#include <deque>

#include "argmine/thread.h"
#include "batches/batch.h"
#include "command.h"
#include "formats/documents/documents.h"
#include "formats/json_fields.h"
#include "formats/reviews/pair_collection.h"
#include "reviews/threads/fetch.h"
#include "support/errors.h"
#include "text/decode.h"
#include "thread_output.h"

namespace argmine::cli {
namespace {

struct PairFlags {
  std::vector<fs::path> inputs;
  std::vector<fs::path> reviews;
  fs::path draft;
  fs::path letter;
  std::string model;
  std::string labels;
  std::string splitter;
  std::string encoding;
  Options options;
  Output output;
  formats::ColumnNames columns;
  ThreadOutput threads{output};

  PairMiner open_miner() const { return PairMiner(model, options, labels); }

  std::vector<fs::path> files() const {
    std::vector<fs::path> all = inputs;
    all.insert(all.end(), reviews.begin(), reviews.end());
    all.insert(all.end(), {draft, letter});
    return all;
  }
};

Thread thread_of(ArgumentPairs result) {
  Thread thread;
  thread.reviews.push_back(std::move(result));
  return thread;
}

// A review and its rebuttal, or --review, --rebuttal and --letter.
void mine_documents(PairFlags& flags) {
  const bool two_files = !flags.inputs.empty();
  std::vector<Document> reviews;
  for (const fs::path& path : two_files ? std::vector{flags.inputs[0]} : flags.reviews)
    reviews.push_back(formats::read_document(path, flags.encoding));
  const fs::path& path = two_files ? flags.inputs[1] : flags.letter.empty() ? flags.draft : flags.letter;
  const auto other =
      path.empty() ? std::nullopt : std::optional(formats::read_document(path, flags.encoding));
  const auto kind = two_files              ? Thread::Kind::pair
                    : flags.letter.empty() ? Thread::Kind::draft
                                           : Thread::Kind::letter;
  Thread thread = ThreadMiner(flags.open_miner(), flags.splitter).mine(kind, reviews, other).front();
  if (two_files && flags.output.format() == "json")
    thread.reviews[0].id = text::showable(flags.inputs[0].stem().string());
  flags.threads.write(std::move(thread));
}

void mine_forums(PairFlags& flags, const Document& saved, const PairMiner& miner) {
  for (const Thread& thread : ThreadMiner(miner).mine_forums(saved)) flags.threads.write(thread);
}

void mine_collections(PairFlags& flags) {
  // A file or an address that cannot be read fails before a model is loaded.
  std::deque<std::variant<formats::PairCollection, Document>> sources;
  for (const fs::path& input : flags.inputs) {
    if (threads::is_url(input.native())) {
      sources.emplace_back(threads::fetch_forum(input));
    } else {
      sources.emplace_back(std::in_place_type<formats::PairCollection>, input, flags.encoding, flags.columns,
                           flags.options);
    }
  }
  const PairMiner miner = flags.open_miner();
  batches::BatchProgress progress(flags.output.log(), flags.inputs, miner.model(), "pairs");
  batches::Batch<Exchange, ArgumentPairs> batch(
      progress, flags.options.threads, [&](std::span<const Exchange> run) { return miner.mine(run); },
      [&](ArgumentPairs result) { flags.threads.write(thread_of(std::move(result))); }, report_bad_record);
  // Bad input is a bad record, so that the rest of the collection is still written.
  const auto go_on_after_errors = [&](const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      batch.add(error);
    }
  };
  while (!sources.empty()) {
    std::optional<formats::PairCollection::Item> item;
    if (auto* collection = std::get_if<formats::PairCollection>(&sources.front())) {
      go_on_after_errors([&] {
        if (item = collection->next_item(); !item) sources.pop_front();
      });
    } else {
      item = std::get<Document>(std::move(sources.front()));
      sources.pop_front();
    }
    if (!item) continue;
    if (const auto* forum = std::get_if<Document>(&*item)) {
      batch.flush();
      go_on_after_errors([&] { mine_forums(flags, *forum, miner); });
      progress.bar().advance();
    } else {
      const auto& record = std::get<formats::PairRecord>(*item);
      if (record.has_corrections())
        print_notice(fmt::format("{}: {}", record.place, formats::corrections_not_kept));
      batch.add(record.exchange(), record.place);
    }
  }
  batch.flush();
}

// Two files are a review and its rebuttal, unless both are forums or collections.
bool are_collections(const PairFlags& flags) {
  return flags.inputs.size() != 2 || std::ranges::all_of(flags.inputs, [&](const fs::path& input) {
           return threads::is_url(input.native()) || formats::is_pair_collection(input, flags.encoding);
         });
}

void mine(PairFlags& flags) {
  if (std::ranges::count(flags.files(), "-") > 1)
    throw bad_input("only one file can come from standard input");
  if (flags.inputs.empty() && flags.reviews.empty() && flags.letter.empty())
    throw bad_input(
        "nothing to read: give a review and a rebuttal, a collection, a forum, --review or --letter");
  flags.threads.start(flags.files());
  if (!flags.inputs.empty() && are_collections(flags)) {
    mine_collections(flags);
  } else {
    mine_documents(flags);
  }
  flags.threads.finish();
}

const Verb pairs_verb("pairs", [](CLI::App& command) {
  const auto flags = std::make_shared<PairFlags>();
  command.description("Pair a review's points with the rebuttal's replies, and find the unanswered ones");
  command.footer(
      "A review, a rebuttal or a letter may be text, .docx, .tex or .pdf.\n\n"
      "Examples:\n  argmine pairs review.txt rebuttal.txt\n  argmine pairs reviews.jsonl -o pairs.jsonl\n"
      "  argmine pairs forum.json -o report.html\n  argmine pairs --review r1.txt --review r2.txt --rebuttal "
      "draft.docx\n"
      "  argmine pairs --letter letter.docx\n  argmine pairs --review r1.txt --review r2.txt --format "
      "skeleton");
  CLI::Option* inputs = command.add_option(
      "inputs", flags->inputs,
      "A review and a rebuttal; or collections: JSON Lines, CSV, TSV, .xlsx, RR, DISAPERE, JATS, OpenReview "
      "forums or their URLs, or folders. - is standard input");
  CLI::Option* reviews =
      command
          .add_option("--review", flags->reviews, "One of a paper's reviews; alone, they give a checklist")
          ->excludes(inputs);
  CLI::Option* draft = command
                           .add_option("--rebuttal", flags->draft,
                                       "One draft that answers them all, under reviewers' headings")
                           ->needs(reviews);
  command
      .add_option("--letter", flags->letter, "A response letter, which quotes each comment before its reply")
      ->excludes(inputs)
      ->excludes(draft);
  add_model_flag(command, flags->model);
  command.add_option(
      "--labels", flags->labels,
      "The model of what each sentence does: lite, base, a folder or none (default: the pair model's tier)");
  command.add_option("--splitter", flags->splitter, "The folder of your own model for splitting letters")
      ->needs("--letter");
  std::vector<std::string> names;
  for (const report::ThreadFormat& format : report::thread_formats()) names.push_back(format.name);
  flags->output.add_flags(command, names, {{".md", "markdown"}, {".htm", "html"}, {".tex", "latex"}});
  flags->threads.add_limit_flag(command);
  add_column_flags(command, flags->columns, formats::TableReader::Holds::reviews);
  flags->output.add_resume_flag(command);
  flags->output.add_force_flag(command);
  add_encoding_flag(command, flags->encoding);
  add_run_flags(command, flags->options);
  command.callback([flags] { mine(*flags); });
});

}  // namespace
}  // namespace argmine::cli
