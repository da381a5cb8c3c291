#include "reviews/span_grid/features.h"

#include <algorithm>

#include "reviews/span_grid/channels.h"
#include "reviews/span_grid/cues.h"
#include "reviews/span_grid/meaning.h"

namespace argmine::reviews {
namespace {

// Each sentence's cues, then each channel's maximum and mean along its row or column of the grid.
Table with_summaries(const Table& cues, const std::vector<Table>& channels) {
  Table wide{cues.rows, cues.columns + 2 * channels.size()};
  for (std::size_t s = 0; s < cues.rows; ++s)
    std::copy_n(&cues.values[s * cues.columns], cues.columns, &wide(s, 0));
  for (std::size_t c = 0; c < channels.size(); ++c) {
    const Table& channel = channels[c];
    const auto take = [&](std::size_t sentence, float value, std::size_t of) {
      float* summary = &wide(sentence, cues.columns + 2 * c);
      summary[0] = std::max(summary[0], value);
      summary[1] += value / static_cast<float>(of);
    };
    for (std::size_t i = 0; i < channel.rows; ++i) {
      for (std::size_t j = 0; j < channel.columns; ++j) {
        take(i, channel(i, j), channel.columns);
        take(channel.rows + j, channel(i, j), channel.rows);
      }
    }
  }
  return wide;
}

}  // namespace

Features FeatureReader::read(const Passage& review, const Passage& rebuttal,
                             formats::Labelling labelling) const {
  return read(read_document(review, rebuttal, vocabulary), labelling, {});
}

Features FeatureReader::read(const Reading& reading, formats::Labelling labelling,
                             TokenStates encoded) const {
  Features features{reading[review_side].size(), reading[rebuttal_side].size()};

  const Outline& points = reading[review_side].outline;
  const Outline& replies = reading[rebuttal_side].outline;
  if (encoded.width == 0)
    encoded = words.width > 0 ? words.read(points, replies)
                              : encode_document(points, replies, encoder, window_words);
  const bool meant = vector_width() > 0;
  Meaning meaning = meant ? read_meaning(reading, std::move(encoded), paragraphs) : Meaning();
  std::vector<Table> channels = word_channels(reading, meant ? meaning.channels.data() : nullptr);
  for (Table& channel : meaning.channels) channels.push_back(std::move(channel));
  features.vectors = std::move(meaning.vectors);
  features.cues = with_summaries(sentence_cues(reading, labelling), channels);
  features.cells = Table::of(features.review * features.rebuttal, channels.size(),
                             [&](std::size_t cell, std::size_t c) { return channels[c].values[cell]; });

  for (const ReadSide& side : reading) {
    for (std::size_t i = 0; i < side.size(); ++i) {
      const auto bags = vocabulary.bags(side.outline[i]);
      for (std::size_t b = 0; b < bag_count; ++b) {
        features.bag_starts[b].push_back(static_cast<std::int64_t>(features.bags[b].size()));
        features.bags[b].insert(features.bags[b].end(), bags[b].begin(), bags[b].end());
      }
      features.substantial.push_back((!only_content || side.roles[i] == Role::content) &&
                                     side.outline[i].count_words() > 0);
    }
  }
  return features;
}

std::size_t FeatureReader::cue_width() const { return cue_count + 2 * cell_width(); }

std::size_t FeatureReader::vector_width() const {
  const std::size_t width = encoder ? encoder.width() : words.width;
  return width > 0 ? width + meaning_cue_count : 0;
}

std::size_t FeatureReader::cell_width() const {
  return word_channel_count +
         (vector_width() == 0 ? 0 : meaning_channel_count + (paragraphs ? paragraph_channel_count : 0));
}

}  // namespace argmine::reviews
