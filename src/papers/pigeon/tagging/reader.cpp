#include "papers/pigeon/tagging/reader.h"

#include <cmath>

#include "reviews/outline/outline.h"
#include "text/unicode.h"

namespace argmine::reviews::pigeon {
namespace {

// A fine-tuned encoder learns to notice these in RR's text. The mean of a frozen one's states loses them.
// Stored models depend on their order.
std::vector<float> layout_cues(const Sentence& sentence, bool in_rebuttal, formats::Labelling labelling) {
  std::vector<float> cues = {std::log1p(static_cast<float>(sentence.count_words())) - 3};
  for (const bool cue :
       {sentence.breaks > 0, sentence.breaks > 1, sentence.inner_break, sentence.mark.present(),
        !sentence.mark.numbers.empty(), sentence.heading,
        sentence.on_quoted_line || sentence.in_quotation_marks, sentence.last == U'?', sentence.last == U':',
        sentence.closed, in_rebuttal, labelling == formats::Labelling::first_release,
        labelling == formats::Labelling::disapere}) {
    cues.push_back(cue ? 1 : 0);
  }
  return cues;
}

// The others read tokens, or read a passage anew for each query.
bool takes_sentence_vectors(const learning::Recipe& recipe) {
  return !recipe.has("network.token_width") && !recipe.has("network.window");
}

}  // namespace

Reader::Reader(const learning::Recipe& recipe, const encoder::EncoderName& name, const Options& options,
               encoder::Cache cache)
    : with_cues_(recipe.flag("reading.cues")),
      with_vectors_(recipe.text("encoder.tuning") == "frozen" && takes_sentence_vectors(recipe)),
      line_break_(recipe.text("reading.line_break")),
      most_pieces_(recipe.integer("reading.most_pieces")),
      encoder_(name, recipe.integer("encoder.layer", -1, 100), options, cache) {
  if (recipe.has("graph.source")) graph_ = open_graph_source(recipe, encoder_, options, cache);
}

std::size_t Reader::cue_count() const { return with_cues_ ? layout_cues({}, false, {}).size() : 0; }

void Reader::add(const Passage& passage, formats::Labelling labelling, Document& document) const {
  const std::u32string text = text::to_utf32(passage.text);
  const Outline outline = read_outline(passage);
  const bool in_rebuttal = !document.sentences.empty();
  for (std::size_t i = 0; i < outline.size(); ++i) {
    std::string sentence;
    for (int k = 0; i > 0 && k < outline[i].breaks; ++k) sentence += line_break_;
    sentence += text::squeeze(text::slice(text, passage.sentences[i]));
    document.sentences.push_back(most_pieces_ > 0 ? encoder_.cut(sentence, most_pieces_) : sentence);
    if (!with_cues_) continue;
    const std::vector<float> cues = layout_cues(outline[i], in_rebuttal, labelling);
    document.cues.values.insert(document.cues.values.end(), cues.begin(), cues.end());
  }
}

Document Reader::read(const Passage& review, const Passage& rebuttal, formats::Labelling labelling) const {
  Document document{{review.sentences.size(), rebuttal.sentences.size()}};
  document.cues = {document.rows(rebuttal_side).end, cue_count(), {}};
  add(review, labelling, document);
  add(rebuttal, labelling, document);
  const Encodings encodings([&] { return encoder_.encode(document.sentences); });
  if (with_vectors_) document.vectors = encoder_.sentence_vectors(document, encodings);
  if (graph_) document.relation = graph_(document, encodings);
  return document;
}

}  // namespace argmine::reviews::pigeon
