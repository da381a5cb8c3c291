#include "reviews/training/corpus.h"

#include <algorithm>
#include <map>
#include <set>

#include "formats/reviews/pair_collection.h"
#include "formats/reviews/pairs_json.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/random.h"

namespace argmine::reviews {
namespace {

using formats::Labelling;
using formats::PairRecord;

void append(Records& records, const fs::path& path, const std::string& encoding) {
  for (PairRecord& record : formats::read_labelled_pairs(path, encoding))
    records.push_back(std::move(record));
}

void read_path(const fs::path& path, const std::string& encoding, Corpus& corpus) {
  std::map<std::string, std::set<fs::path>> parts;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
    for (const char* part : {"train", "dev", "test"}) {
      if (entry.path().filename().string().starts_with(part)) parts[part].insert(entry.path());
    }
  }
  if (parts.empty()) {
    // RR's root holds two splits of the same reviews, test files and all.
    const bool folder = fs::is_directory(path, ignored);
    for (const fs::path& file :
         folder ? files_under(path, {".txt", ".json", ".jsonl", ".xml"}) : std::vector<fs::path>()) {
      if (file.stem() == "test" || file.parent_path().filename() == "test") {
        throw bad_input("{}: holds the test data {}; name the folder that has the train and dev parts",
                        path.string(), file.string());
      }
    }
    append(corpus.train, path, encoding);
  } else if (!parts.contains("train")) {
    throw bad_input("{}: the folder has a dev or test part, but nothing named train", path.string());
  }
  for (const fs::path& part : parts["train"]) append(corpus.train, part, encoding);
  for (const fs::path& part : parts["dev"]) append(corpus.dev, part, encoding);
}

// The same for one review whatever a corpus did to its spaces, accents and first letter.
std::string review_key(const PairRecord& record) {
  if (record.labelling == Labelling::quotations)
    return record.document.id;  // A journal's decisions open alike.
  std::string letters;
  for (const char c : record.document.review.text) {
    if (c >= 'a' && c <= 'z' && letters.size() < 200) letters += c;
  }
  return letters.size() < 100 ? record.document.review.text : letters;
}

std::string group_of(const PairRecord& record) {
  return record.submission.empty() ? review_key(record) : record.submission;
}

// Stored checkpoints hold a hash of this, so no field may join it. Notes and the like teach nothing anyway.
Json what_it_teaches(const ArgumentPairs& document) {
  ArgumentPairs bare{.id = document.id,
                     .model = document.model,
                     .review = document.review,
                     .rebuttal = document.rebuttal,
                     .pairs = document.pairs};
  for (ArgumentPassage* passage : {&bare.review, &bare.rebuttal}) {
    for (Argument& own : passage->arguments) {
      own = {.span = own.span,
             .first = own.first,
             .last = own.last,
             .text = own.text,
             .probability = own.probability,
             .answered = own.answered,
             .status = own.status};
    }
  }
  Json record = formats::to_json(bare);
  record.erase("no_rebuttal");
  return record;
}

}  // namespace

std::uint64_t Corpus::fingerprint() const {
  std::uint64_t hash = 0;
  for (const PairRecord& record : train) hash = stable_hash(what_it_teaches(record.document).dump(), hash);
  return hash;
}

Corpus read_corpus(const learning::Job& job) {
  Corpus corpus;
  for (const fs::path& path : job.data) read_path(path, job.encoding, corpus);
  if (!job.dev.empty()) corpus.dev.clear();
  for (const fs::path& path : job.dev) append(corpus.dev, path, job.encoding);
  const auto teaches_nothing = [](const PairRecord& record) {
    return record.labelling == Labelling::quotations && record.document.pairs.empty();
  };
  std::erase_if(corpus.dev, teaches_nothing);
  std::erase_if(corpus.train, teaches_nothing);
  if (corpus.train.empty())
    throw bad_input("no response in the training data quotes its decision, so there are no labels");
  // The model predicts by the standard rules, so only such labels can judge it, where there are any.
  if (std::ranges::count(corpus.dev, Labelling::standard, &PairRecord::labelling) > 0)
    std::erase_if(corpus.dev, [](const PairRecord& record) { return !is_standard(record.labelling); });
  // With one kind of label alone, that kind is the standard.
  const Labelling first = corpus.train.front().labelling;
  if (!is_standard(first) && std::ranges::all_of(corpus.train, [&](const PairRecord& record) {
        return record.labelling == first;
      })) {
    for (PairRecord& record : corpus.train) record.labelling = Labelling::standard;
    for (PairRecord& record : corpus.dev) record.labelling = Labelling::standard;
  }
  return corpus;
}

std::vector<std::size_t> assign_folds(const Records& records, std::size_t folds, std::uint64_t seed) {
  std::map<std::string, std::size_t> fold_of;
  for (const PairRecord& record : records) fold_of[group_of(record)];
  if (fold_of.size() < folds)
    throw bad_input("{} folds need as many submissions, and the data has {}", folds, fold_of.size());
  std::vector<std::size_t> deck(fold_of.size());
  for (std::size_t k = 0; k < deck.size(); ++k) deck[k] = k % folds;
  Random({seed}).shuffle(deck);
  for (auto& [group, fold] : fold_of) {
    fold = deck.back();
    deck.pop_back();
  }
  std::vector<std::size_t> assigned;
  for (const PairRecord& record : records) assigned.push_back(fold_of.at(group_of(record)));
  return assigned;
}

void drop_overlap(Records& train, const Records& held_out) {
  std::set<std::string> reviews;
  std::set<std::string> groups;
  for (const PairRecord& record : held_out) {
    reviews.insert(review_key(record));
    groups.insert(group_of(record));
  }
  for (const PairRecord& record : train) {
    if (reviews.contains(review_key(record))) groups.insert(group_of(record));
  }
  std::erase_if(train, [&](const PairRecord& record) { return groups.contains(group_of(record)); });
}

}  // namespace argmine::reviews
