#include "papers/pigeon/tagging/reader.h"

#include <cmath>
#include <numbers>

#include "reviews/outline/outline.h"
#include "reviews/span_grid/cues.h"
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

constexpr int counted_items = 10, waves = 4;
constexpr std::size_t order_cue_count = counted_items + 2 * waves + 1;

// The span grid's cues, and what lets a network follow the order of the points with no sight of both
// passages: the number of the list item that a sentence lies in, and its place in its passage as waves.
Table outline_cues(const Passage& review, const Passage& rebuttal, formats::Labelling labelling) {
  const Reading reading = read_document(review, rebuttal, {.idfs = {1}});
  const Table own = sentence_cues(reading, labelling);
  Table table{own.rows, own.columns + order_cue_count};
  std::size_t row = 0;
  for (const ReadSide& side : reading) {
    int item = 0;
    for (std::size_t i = 0; i < side.size(); ++i, ++row) {
      float* cues = std::copy_n(&own.values[row * own.columns], own.columns, &table(row, 0));
      const text::ListMark& mark = side.outline[i].mark;
      if (!mark.numbers.empty()) item = mark.numbers.front().number;
      if (item > 0) cues[(item - 1) % counted_items] = 2;
      const double place = (static_cast<double>(i) + 0.5) / static_cast<double>(side.size());
      for (int k = 0; k < waves; ++k) {
        cues[counted_items + 2 * k] = static_cast<float>(std::cos(std::numbers::pi * (k + 1) * place));
        cues[counted_items + 2 * k + 1] = static_cast<float>(std::sin(std::numbers::pi * (k + 1) * place));
      }
      cues[order_cue_count - 1] = labelling == formats::Labelling::quotations ? 1 : 0;
    }
  }
  return table;
}

// The others read tokens, or read a passage anew for each query.
bool takes_sentence_vectors(const learning::Recipe& recipe) {
  return !recipe.has("network.token_width") &&
         (!recipe.has("network.window") || recipe.integer("network.window") == 0);
}

}  // namespace

Reader::Reader(const learning::Recipe& recipe, const encoder::EncoderName& name, const Options& options,
               encoder::Cache cache)
    : with_cues_(recipe.flag("reading.cues")),
      with_outline_(with_cues_ && recipe.flag("reading.outline")),
      with_vectors_(recipe.text("encoder.tuning") == "frozen" && takes_sentence_vectors(recipe)),
      line_break_(recipe.text("reading.line_break")),
      most_pieces_(recipe.integer("reading.most_pieces")),
      encoder_(name, recipe.integer("encoder.layer", -1, 100), options, cache) {
  if (recipe.has("graph.source")) graph_ = open_graph_source(recipe, encoder_, options, cache);
}

std::size_t Reader::cue_count() const {
  return with_outline_ ? reviews::cue_count + order_cue_count
         : with_cues_  ? layout_cues({}, false, {}).size()
                       : 0;
}

void Reader::add(const Passage& passage, formats::Labelling labelling, Document& document) const {
  const std::u32string text = text::to_utf32(passage.text);
  const Outline outline = read_outline(passage);
  const bool in_rebuttal = !document.sentences.empty();
  for (std::size_t i = 0; i < outline.size(); ++i) {
    std::string sentence;
    for (int k = 0; i > 0 && k < outline[i].breaks; ++k) sentence += line_break_;
    sentence += with_outline_ ? outline[i].plain : text::squeeze(text::slice(text, passage.sentences[i]));
    document.sentences.push_back(most_pieces_ > 0 ? encoder_.cut(sentence, most_pieces_) : sentence);
    if (!with_cues_ || with_outline_) continue;
    const std::vector<float> cues = layout_cues(outline[i], in_rebuttal, labelling);
    document.cues.values.insert(document.cues.values.end(), cues.begin(), cues.end());
  }
}

Document Reader::read(const Passage& review, const Passage& rebuttal, formats::Labelling labelling) const {
  Document document{{review.sentences.size(), rebuttal.sentences.size()}};
  document.cues = {document.rows(rebuttal_side).end, cue_count(), {}};
  add(review, labelling, document);
  add(rebuttal, labelling, document);
  if (with_outline_) document.cues = outline_cues(review, rebuttal, labelling);
  if (with_vectors_) document.vectors = encoder_.sentence_vectors(document);
  if (graph_) document.relation = graph_(document);
  return document;
}

}  // namespace argmine::reviews::pigeon
