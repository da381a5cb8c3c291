#include "reviews/analysis.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "encoder/vectors.h"
#include "reviews/labels/outcome.h"
#include "reviews/references.h"
#include "text/arguments.h"

namespace argmine::reviews {
namespace {

// Calling a criticism praise hides it, so no sentence of praise may be even this likely to ask or to
// criticise.
constexpr float doubt_in_praise = 0.25F;
constexpr float likely = 0.5F;

// How likely a sentence of the review is to ask or to criticise.
float pressure_of(const Analysis& analysis, std::size_t i) {
  const bool leads_in = analysis.outlines[review_side][i].last == U':';
  return std::max(analysis.labels.probability(labels::review_action, i, "request"),
                  leads_in ? 0 : 0.8F * analysis.labels.probability(labels::polarity, i, "negative"));
}

void describe_point(const Analysis& analysis, Argument& point) {
  std::map<std::string, int> aspects;
  bool requests = false;
  bool criticises = false;
  bool praises = false;
  float doubt = 0;
  for (std::size_t i = point.first; i <= point.last; ++i) {
    const SentenceLabels& own = analysis.labels.labels[review_side][i];
    requests = requests || own.action == "request";
    criticises = criticises || own.polarity == "negative";
    praises = praises || own.polarity == "positive";
    doubt = std::max({doubt, analysis.labels.probability(labels::review_action, i, "request"),
                      analysis.labels.probability(labels::polarity, i, "negative"),
                      analysis.outlines[review_side][i].last == U'?' ? 1.0F : 0.0F});
    if (own.aspect != "none" && own.aspect != "other") ++aspects[own.aspect];
  }
  point.kind = requests                             ? PointKind::request
               : criticises                         ? PointKind::criticism
               : praises && doubt < doubt_in_praise ? PointKind::praise
                                                    : PointKind::remark;
  if (!aspects.empty())
    point.aspect = std::ranges::max_element(aspects, {}, [](const auto& item) { return item.second; })->first;
}

void describe_reply(const Analysis& analysis, Argument& reply) {
  std::vector<std::size_t> sentences(reply.last + 1 - reply.first);
  std::iota(sentences.begin(), sentences.end(), reply.first);
  reply.action = labels::telling_action(analysis.labels, sentences);
  reply.stance = labels::stance_of(reply.action);
}

}  // namespace

void Analysis::keep_vectors(const TokenStates& tokens) {
  for (std::size_t i = 0; i < outlines[review_side].size() && tokens.width > 0; ++i) {
    const Span rows{static_cast<std::size_t>(tokens.starts[i]),
                    static_cast<std::size_t>(tokens.starts[i + 1])};
    encoder::append(vectors, encoder::unit(encoder::mean_of_rows(tokens.layers[0], tokens.width, rows)));
  }
}

std::vector<float> Analysis::vector_of(Range range) const {
  const std::size_t width = vectors.size() / outlines[review_side].size();
  std::vector<float> sum(width);
  for (std::size_t i = range.first; i <= range.last; ++i) {
    const auto weight = static_cast<float>(outlines[review_side][i].count_words());
    for (std::size_t k = 0; k < width; ++k) sum[k] += weight * vectors[i * width + k];
  }
  return encoder::unit(std::move(sum));
}

void describe(Analysis& analysis) {
  ArgumentPairs& document = analysis.document;
  find_references(analysis);
  if (analysis.labels.labels[review_side].empty()) return;
  document.review.labels = analysis.labels.labels[review_side];
  document.rebuttal.labels = analysis.labels.labels[rebuttal_side];
  for (Argument& point : document.review.arguments) describe_point(analysis, point);
  for (Argument& reply : document.rebuttal.arguments) describe_reply(analysis, reply);
  std::map<std::size_t, std::vector<std::string_view>> actions;
  for (const ArgumentPair& pair : document.pairs)
    actions[pair.review].push_back(document.rebuttal.arguments[pair.rebuttal].action);
  for (const auto& [point, own] : actions) document.review.arguments[point].outcome = labels::outcome_of(own);
}

std::vector<Range> numbered_requests(const Analysis& analysis, double least) {
  const Outline& review = analysis.outlines[review_side];
  std::vector<Range> items;
  for (std::size_t first = 0, last = 0; first < analysis.labels.labels[review_side].size(); first = ++last) {
    float pressure = pressure_of(analysis, first);
    while (last + 1 < review.size() && review[last + 1].paragraph == review[first].paragraph)
      pressure = std::max(pressure, pressure_of(analysis, ++last));
    if (!review[first].mark.numbers.empty() && !review[last].heading && pressure > least)
      items.push_back({first, last});
  }
  return items;
}

void add_missed_points(Analysis& analysis) {
  if (analysis.labels.labels[review_side].empty()) return;
  const Outline& review = analysis.outlines[review_side];
  std::vector<Argument>& points = analysis.document.review.arguments;
  std::vector<bool> taken(review.size());
  for (const Argument& point : points) {
    for (std::size_t i = point.first; i <= point.last; ++i) taken[i] = true;
  }
  const auto is_free = [&](std::size_t i) {
    return !taken[i] && !review[i].heading && review[i].count_words() > 0;
  };
  const auto presses = [&](std::size_t i) { return pressure_of(analysis, i); };
  for (std::size_t first = 0, last = 0; first < review.size(); first = ++last) {
    if (!is_free(first)) continue;
    float pressure = presses(first);
    while (last + 1 < review.size() && is_free(last + 1) &&
           review[last + 1].paragraph == review[first].paragraph)
      pressure = std::max(pressure, presses(++last));
    if (pressure < likely) continue;
    // A list's item is one point, but in prose the praise or the summary before a request is no part of it.
    while (!review[first].mark.present() && presses(first) < doubt_in_praise) ++first;
    const auto place = std::ranges::lower_bound(points, first, {}, &Argument::first);
    for (ArgumentPair& pair : analysis.document.pairs)
      pair.review += std::cmp_greater_equal(pair.review, place - points.begin()) ? 1 : 0;
    points.insert(place, {.first = first, .last = last, .probability = pressure});
  }
  text::locate_arguments(analysis.document.review);
}

}  // namespace argmine::reviews
