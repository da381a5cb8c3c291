#pragma once

#include "formats/trees/labelled_essay.h"
#include "learning/job.h"
#include "support/random.h"
#include "trees/essay/phrases.h"

// What an essay model learns from.
namespace argmine::trees {

struct EssayCorpus {
  // Of the last two, it is known only whether they argue.
  enum class Source { essays, short_texts, plain_texts, arguing_texts };
  struct Text {
    formats::LabelledEssay essay;
    Source source = Source::essays;
  };

  std::vector<Text> train;
  std::vector<formats::LabelledEssay> dev;
};

// Labelled essays or argument trees; the root of the Microtexts; or a treebank, for the genres that the
// recipe names. In a folder, what is named `dev...` is held out and `test...` is never read.
EssayCorpus read_essay_corpus(const learning::Job& job);

// An essay's phrases with their labels.
struct TaggedEssay {
  struct Label {
    UnitKind kind = UnitKind::none;
    std::size_t span = 0;  // the same for the phrases of one span
    std::optional<bool> ineffective;
    std::int64_t row = 0;  // the phrase's place in the original essay
  };

  TaggedEssay() = default;
  TaggedEssay(std::vector<Phrase> phrases, const formats::LabelledEssay& essay);

  std::vector<int> tags() const;

  std::vector<Phrase> phrases;
  std::vector<Label> labels;
};

// The corpora differ in length and layout, which a model must not take for the sign of an argument. And
// pupils put the thesis first, which others do not. So each showing cuts and rearranges the text anew.
TaggedEssay rearrange(const TaggedEssay& essay, EssayCorpus::Source source, const learning::Recipe& recipe,
                      Random& random);

}  // namespace argmine::trees
