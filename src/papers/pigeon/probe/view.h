#pragma once

#include <array>
#include <string>
#include <vector>

#include "report/terminal.h"
#include "support/json.h"

namespace argmine::reviews::pigeon {

// Two texts, probed against each other. Each array holds the first text's, then the second's.
struct ProbeView {
  struct Sentence {
    std::string text;
    std::size_t first_word = 0;  // its content words, among `words`
    std::size_t end_word = 0;
  };

  std::string method;
  std::string encoder;
  double sigma = 0.5;
  std::array<std::vector<Sentence>, 2> sentences;
  std::array<std::vector<std::string>, 2> words;
  std::vector<std::vector<float>> distances;  // a row for each word of the first text
  std::vector<std::vector<int>> counts;       // of word pairs above sigma; a row for each of its sentences
};

Json probe_json(const ProbeView& probe);
// A table of distances for each pair of sentences.
std::string probe_text(const ProbeView& probe, const report::Terminal& terminal);
// The paper's Figure 4: a heat map of the sentences, and one of the words of the pair with the highest count.
std::string probe_svg(const ProbeView& probe);

}  // namespace argmine::reviews::pigeon
