#include "trees/training/essay_data.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "discourse/training/treebank.h"
#include "support/errors.h"
#include "support/files.h"
#include "trees/essay/tags.h"
#include "trees/training/job_data.h"

namespace argmine::trees {
namespace {

using discourse::Break;
using Source = EssayCorpus::Source;

void read_genres(const fs::path& folder, const learning::Job& job, const formats::ReadSettings& reading,
                 EssayCorpus& corpus) {
  for (DiscourseTree& tree : discourse::read_gold(folder, reading)) {
    for (const auto& [setting, source] : {std::pair("data.plain_genres", Source::plain_texts),
                                          {"data.arguing_genres", Source::arguing_texts}}) {
      std::istringstream genres(job.recipe.text(setting));
      for (std::string genre; genres >> genre;) {
        if (tree.id.find("_" + genre + "_") != std::string::npos)
          corpus.train.push_back({{tree.id, "", tree.text}, source});
      }
    }
  }
}

// The entries of a folder whose names start with "train" or with "dev". Any other path is all for training.
std::array<std::set<fs::path>, 2> parts_of(const fs::path& path) {
  std::array<std::set<fs::path>, 2> parts;
  bool divided = false;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with("train")) parts[0].insert(entry.path());
    if (name.starts_with("dev")) parts[1].insert(entry.path());
    divided = divided || name.starts_with("dev") || name.starts_with("test");
  }
  if (parts[0].empty() && divided)
    throw bad_input("{}: the folder has a dev or test part, but nothing named train", path.string());
  if (parts[0].empty()) parts[0] = {path};
  return parts;
}

// A sentence, as its phrases' places.
using Sentence = Span;

std::vector<Sentence> sentences_of(const TaggedEssay& essay) {
  std::vector<Sentence> sentences;
  for (std::size_t i = 0; i < essay.phrases.size(); ++i) {
    if (i == 0 || essay.phrases[i].before != Break::none) sentences.push_back({i, i});
    ++sentences.back().end;
  }
  return sentences;
}

class Rearrangement {
 public:
  Rearrangement(const TaggedEssay& essay, Random& random) : essay_(essay), random_(random) {
    for (const Sentence sentence : sentences_of(essay))
      kept_.push_back({sentence, essay.phrases[sentence.start].before});
  }

  void keep_excerpt(std::size_t fewest) {
    const std::size_t count = std::min(kept_.size(), fewest + random_.below(random_.chance(0.3) ? 7 : 50));
    const std::size_t first = random_.chance(0.4) ? 0 : random_.below(kept_.size() - count + 1);
    kept_ = {&kept_[first], &kept_[first + count - 1] + 1};
  }

  void break_paragraphs(double share) {
    for (Placed& placed : kept_) placed.before = random_.chance(share) ? Break::paragraph : Break::sentence;
  }

  // A sentence that holds the thesis stays.
  void drop(UnitKind kind, double share = 1) {
    Break carried = Break::none;
    std::vector<Placed> rest;
    for (Placed placed : kept_) {
      carried = placed.before = std::max(placed.before, carried);
      if (has(placed, kind) && !has(placed, UnitKind::thesis) && random_.chance(share)) continue;
      rest.push_back(placed);
      carried = Break::none;
    }
    if (!rest.empty()) kept_ = std::move(rest);
  }

  // As a column does: the thesis takes the conclusion's place.
  void put_thesis_last() {
    const auto states = [&](const Placed& placed) { return has(placed, UnitKind::thesis); };
    const auto first = std::ranges::find_if(kept_, states);
    if (first == kept_.end() || kept_.size() < 8) return;
    const auto end = std::find_if_not(first, kept_.end(), states);
    if (end == kept_.end()) return;
    end->before = std::max(end->before, first->before);
    first->before = Break::paragraph;
    std::rotate(first, end, kept_.end());
    drop(UnitKind::conclusion);
  }

  TaggedEssay result() const {
    TaggedEssay result;
    for (const auto& [sentence, before] : kept_) {
      for (std::size_t i = sentence.start; i < sentence.end; ++i) {
        result.phrases.push_back(essay_.phrases[i]);
        if (i == sentence.start) result.phrases.back().before = before;
        result.labels.push_back(essay_.labels[i]);
      }
    }
    result.phrases.front().before = Break::paragraph;
    return result;
  }

 private:
  struct Placed {
    Sentence sentence;
    Break before;
  };

  bool has(const Placed& placed, UnitKind kind) const {
    const auto labels = std::span(essay_.labels).subspan(placed.sentence.start, placed.sentence.size());
    return std::ranges::count(labels, kind, &TaggedEssay::Label::kind) > 0;
  }

  const TaggedEssay& essay_;
  Random& random_;
  std::vector<Placed> kept_;
};

}  // namespace

EssayCorpus read_essay_corpus(const learning::Job& job) {
  const CorpusChoice choice = corpus_choice(job);
  EssayCorpus corpus;
  const auto hold_out = [&](const fs::path& path) {
    std::ranges::move(formats::read_essays(path, choice.reading), std::back_inserter(corpus.dev));
  };
  std::error_code ignored;
  for (const fs::path& path : job.data) {
    if (fs::exists(path / "folds.json", ignored)) {
      for (const Sample& sample : read_corpus({path}, choice).samples)
        corpus.train.push_back({formats::essay_of(sample.tree), Source::short_texts});
      continue;
    }
    const auto [train, dev] = parts_of(path);
    const fs::path& first = *train.begin();
    if (fs::is_directory(first, ignored) && !files_under(first, {".rs3", ".rs4"}).empty()) {
      for (const fs::path& part : train) read_genres(part, job, choice.reading, corpus);
      continue;
    }
    for (const fs::path& part : train) {
      for (formats::LabelledEssay& essay : formats::read_essays(part, choice.reading))
        corpus.train.push_back({std::move(essay)});
    }
    if (job.dev.empty()) std::ranges::for_each(dev, hold_out);
  }
  std::ranges::for_each(job.dev, hold_out);
  std::set<std::string> held_out;
  for (const formats::LabelledEssay& essay : corpus.dev) held_out.insert(essay.text);
  std::erase_if(corpus.train,
                [&](const EssayCorpus::Text& own) { return held_out.contains(own.essay.text); });
  if (std::ranges::all_of(corpus.train, [](const EssayCorpus::Text& own) { return own.essay.spans.empty(); }))
    throw bad_input("{}: no labelled essay is left to train on", display_name(job.data.front()));
  return corpus;
}

TaggedEssay::TaggedEssay(std::vector<Phrase> phrases, const formats::LabelledEssay& essay)
    : phrases(std::move(phrases)) {
  std::size_t next = 0;
  for (const Phrase& phrase : this->phrases) {
    const std::size_t middle = phrase.span.start + phrase.span.size() / 2;
    while (next < essay.spans.size() && essay.spans[next].span.end <= middle) ++next;
    Label label{.row = std::ssize(labels)};
    if (next < essay.spans.size() && essay.spans[next].span.start <= middle)
      label = {essay.spans[next].kind, next + 1, essay.spans[next].ineffective, label.row};
    labels.push_back(label);
  }
}

std::vector<int> TaggedEssay::tags() const {
  std::vector<int> tags;
  tags.reserve(labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i)
    tags.push_back(tag_of(labels[i].kind, i == 0 || labels[i - 1].span != labels[i].span));
  return tags;
}

TaggedEssay rearrange(const TaggedEssay& essay, Source source, const learning::Recipe& recipe,
                      Random& random) {
  Rearrangement copy(essay, random);
  if (source == Source::plain_texts) copy.keep_excerpt(1);
  if (source == Source::arguing_texts) copy.keep_excerpt(20);
  if (source == Source::short_texts && random.chance(0.3)) {
    for (const UnitKind kind : {UnitKind::reason, UnitKind::evidence}) copy.drop(kind, 0.7);
  }
  if (source != Source::essays) {
    copy.break_paragraphs(random.chance(0.3) ? 0 : 0.15 + 0.3 * random.uniform());
    return copy.result();
  }
  const double varied = recipe.number("data.varied_share", 0, 1);
  if (random.chance(recipe.number("data.thesis_last_share", 0, 1))) copy.put_thesis_last();
  if (random.chance(varied)) copy.drop(UnitKind::evidence, 0.5);
  if (random.chance(varied / 3)) copy.drop(UnitKind::lead);
  if (random.chance(varied / 3)) copy.break_paragraphs(random.chance(0.5) ? 0 : 0.4);
  return copy.result();
}

}  // namespace argmine::trees
