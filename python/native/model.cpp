#include "model.h"

#include "formats/json_lines.h"
#include "formats/reviews/pairs_json.h"
#include "formats/trees/tree_json.h"
#include "support/errors.h"
#include "support/limits.h"

namespace argmine::python {
namespace {

Json parse_record(const std::string& line) {
  check_document_size(line.size());
  return parse_json(line);
}

// Reads the records on every core, and hands the sound ones to `work`.
template <typename Input, typename Read, typename Work>
std::vector<Attempt<Result>> read_and_run(std::span<const Record> records, int threads, const Read& read,
                                          const Work& work) {
  std::vector<Attempt<Result>> attempts(records.size());
  std::vector<std::optional<Input>> each(records.size());
  parallel_for(records.size(), threads, [&](std::size_t i) {
    try {
      each[i] = read(parse_record(records[i].first));
      if (each[i]->id.empty()) each[i]->id = records[i].second;
    } catch (const Error& error) {
      attempts[i] = error;
    }
  });
  std::vector<Input> sound;
  for (std::optional<Input>& input : each) {
    if (input) sound.push_back(std::move(*input));
  }
  std::vector<Attempt<Result>> done = attempt_each(std::span<const Input>(sound), threads, work);
  for (std::size_t i = 0, next = 0; i < records.size(); ++i) {
    if (each[i]) attempts[i] = std::move(done[next++]);
  }
  return attempts;
}

Result result_of(Thread thread) { return {std::move(thread)}; }
Result result_of(ArgumentPairs pairs) { return {Thread{.reviews = {std::move(pairs)}}}; }
Result result_of(TextTrees both) {
  return {std::nullopt, std::move(both.argument), std::move(both.discourse)};
}
Result result_of(DiscourseTree tree) { return {.discourse = std::move(tree)}; }

template <typename Value>
std::vector<Result> results_of(std::vector<Value> values) {
  std::vector<Result> results;
  results.reserve(values.size());
  for (Value& value : values) results.push_back(result_of(std::move(value)));
  return results;
}

}  // namespace

Model::Model(const std::string& task, const std::string& model, const Options& options,
             const std::string& labels)
    : task_(task == "pairs"  ? Task(PairMiner(model, options, labels))
            : task == "tree" ? Task(TreeParser(model, options))
                             : Task(DiscourseParser(model, options))),
      threads_(options.threads) {}

const std::string& Model::name() const {
  return std::visit([](const auto& task) -> const std::string& { return task.model(); }, task_);
}

std::vector<Attempt<Result>> Model::run(std::span<const Record> records, const std::string& relations) const {
  if (const auto* miner = std::get_if<PairMiner>(&task_)) {
    return read_and_run<Exchange>(
        records, threads_, [](const Json& record) { return formats::from_pairs_json(record).exchange(); },
        [&](std::span<const Exchange> run) { return results_of(miner->mine(run)); });
  }
  return read_and_run<TextInput>(
      records, threads_, formats::text_input_from, [&](std::span<const TextInput> run) {
        if (const auto* parser = std::get_if<TreeParser>(&task_))
          return results_of(parser->parse_together(run));
        return results_of(std::get<DiscourseParser>(task_).parse_together(run, relations));
      });
}

std::vector<Result> Model::mine_threads(const std::string& kind, std::span<const Document> reviews,
                                        const std::optional<Document>& main) const {
  return results_of(
      ThreadMiner(std::get<PairMiner>(task_)).mine(formats::thread_kind_named(kind), reviews, main));
}

}  // namespace argmine::python
