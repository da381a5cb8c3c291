#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "argmine/pairs.h"
#include "argmine/text_input.h"
#include "batches/result_log.h"
#include "support/batches.h"
#include "support/progress.h"

namespace argmine::batches {

// The part of a Batch that does not depend on the task: what is stored already, and how much is left.
class BatchProgress {
 public:
  // `log` is null where results cannot be resumed. `marker` is a field that only this task's results have.
  BatchProgress(ResultLog* log, std::vector<fs::path> inputs, std::string model, std::string marker);

  // Passes the next stored result if it is this input's.
  bool pass_stored(const Exchange& input);
  bool pass_stored(const TextInput& input);
  // Whether to work on what has been read now, and not to wait for a full batch.
  bool urgent() const;
  ProgressBar& bar();

 private:
  bool pass_if_holds(Json fields);

  ResultLog* log_;
  std::vector<fs::path> inputs_;
  std::string model_;
  std::string marker_;
  std::optional<std::size_t> total_;
  std::size_t passed_ = 0;
  std::optional<ProgressBar> bar_;
};

// Works through a stream of records on every core, with a bounded number in memory. Results and bad records
// come out in the input's order.
template <typename Input, typename Result>
class Batch {
 public:
  using Work = std::function<std::vector<Result>(std::span<const Input>)>;

  Batch(BatchProgress& progress, int threads, Work work, std::function<void(Result)> write,
        std::function<void(const std::string&)> report_bad_record)
      : progress_(progress),
        threads_(threads),
        work_(std::move(work)),
        write_(std::move(write)),
        report_bad_record_(std::move(report_bad_record)) {}

  void add(Input input, std::string place) {
    if (progress_.pass_stored(input)) return;
    bytes_ += text_bytes(input);
    inputs_.push_back(std::move(input));
    hold(std::move(place));
  }

  // A record that could not be read.
  void add(const Error& error) { hold(error); }

  void flush() {
    const std::vector<Input> inputs = std::exchange(inputs_, {});
    const std::vector<Attempt<std::string>> places = std::exchange(places_, {});
    bytes_ = 0;
    if (places.empty()) return;
    ProgressBar& bar = progress_.bar();
    auto attempts = attempt_each(std::span(inputs), threads_, [&](std::span<const Input> run) {
      std::vector<Result> results = work_(run);
      bar.advance(run.size());
      return results;
    });
    auto attempt = attempts.begin();
    for (const Attempt<std::string>& place : places) {
      if (const auto* unread = std::get_if<Error>(&place)) {
        report_bad_record_(unread->what());
      } else {
        deliver(std::move(*attempt++), std::get<std::string>(place));
      }
    }
  }

 private:
  void hold(Attempt<std::string> place) {
    places_.push_back(std::move(place));
    if (places_.size() >= batch_records(threads_) || bytes_ >= batch_bytes || progress_.urgent()) flush();
  }

  void deliver(Attempt<Result> attempt, const std::string& place) {
    try {
      if (const auto* error = std::get_if<Error>(&attempt)) throw *error;
      write_(std::get<Result>(std::move(attempt)));
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw RunEnded{error};
      report_bad_record_(place + ": " + error.what());
    }
  }

  BatchProgress& progress_;
  int threads_;
  Work work_;
  std::function<void(Result)> write_;
  std::function<void(const std::string&)> report_bad_record_;
  std::vector<Input> inputs_;
  std::vector<Attempt<std::string>> places_;  // of every record, read or not
  std::size_t bytes_ = 0;
};

}  // namespace argmine::batches
