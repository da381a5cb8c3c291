#include "batches/batch.h"

#include <poll.h>
#include <unistd.h>

#include <iostream>

#include "batches/record_count.h"

namespace argmine::batches {
namespace {

// Whether `whole` has every field of `part`, with the same value.
bool holds(const Json& whole, const Json& part) {
  if (!part.is_object()) return whole == part;
  return std::ranges::all_of(part.items(), [&](const auto& field) {
    return whole.contains(field.key()) && holds(whole[field.key()], field.value());
  });
}

}  // namespace

BatchProgress::BatchProgress(ResultLog* log, std::vector<fs::path> inputs, std::string model,
                             std::string marker)
    : log_(log), inputs_(std::move(inputs)), model_(std::move(model)), marker_(std::move(marker)) {}

bool BatchProgress::pass_stored(const Exchange& input) {
  return log_ != nullptr && log_->stored() != nullptr &&
         pass_if_holds({{"id", input.id},
                        {"review", {{"text", input.review.text}}},
                        {"rebuttal", {{"text", input.rebuttal.text}}}});
}

bool BatchProgress::pass_stored(const TextInput& input) {
  return log_ != nullptr && log_->stored() != nullptr &&
         pass_if_holds({{"id", input.id}, {"text", input.text}});
}

bool BatchProgress::pass_if_holds(Json fields) {
  fields["model"] = model_;
  if (!log_->stored()->contains(marker_) || !holds(*log_->stored(), fields)) return false;
  log_->pass();
  return true;
}

bool BatchProgress::urgent() const {
  // A record with no stored result, ahead of some that have one, is either bad or a sign of other input.
  if (log_ != nullptr && log_->stored() != nullptr) return true;
  // Whoever feeds the pipe may be waiting for the answer.
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return inputs_.back() == "-" && std::cin.rdbuf()->in_avail() <= 0 && poll(&input, 1, 0) == 0;
}

ProgressBar& BatchProgress::bar() {
  // Stored results are passed at a rate that says nothing of the rest, so the bar starts after them.
  if (!bar_ || (log_ != nullptr && log_->passed() != passed_)) {
    passed_ = log_ != nullptr ? log_->passed() : 0;
    if (!total_) total_ = isatty(STDERR_FILENO) != 0 ? estimate_records(inputs_) : 0;
    bar_.emplace("records", *total_ - std::min(*total_, passed_));
  }
  return *bar_;
}

}  // namespace argmine::batches
