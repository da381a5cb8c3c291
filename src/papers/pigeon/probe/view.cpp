#include "papers/pigeon/probe/view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/svg.h"
#include "text/unicode.h"

namespace argmine::reviews::pigeon {

using namespace report;
namespace {

using Sentence = ProbeView::Sentence;

constexpr std::size_t longest_word = 20;

std::string shortened(const std::string& text, std::size_t letters) {
  const std::u32string wide = text::to_utf32(printable(text));
  return text::to_utf8(wide.size() <= letters ? wide : wide.substr(0, letters - 1) + U"…");
}

std::vector<std::string> words_of(const ProbeView& probe, std::size_t side, const Sentence& sentence) {
  std::vector<std::string> words;
  for (std::size_t k = sentence.first_word; k < sentence.end_word; ++k)
    words.push_back(shortened(probe.words[side][k], longest_word));
  return words;
}

// Eq. 2, over all the word pairs.
struct Scale {
  explicit Scale(const ProbeView& probe) {
    for (const auto& row : probe.distances) {
      for (const float distance : row) {
        lowest = std::min(lowest, distance);
        highest = std::max(highest, distance);
      }
    }
  }
  float operator()(float distance) const {
    return highest > lowest ? (distance - lowest) / (highest - lowest) : 0;
  }

  float lowest = INFINITY;
  float highest = -INFINITY;
};

std::size_t column_width(const std::string& word) {
  return std::max<std::size_t>(6, text::to_utf32(word).size()) + 2;
}

// Columns that do not fit go into a further table below.
std::string word_table(const ProbeView& probe, const Sentence& a, const Sentence& b, const Scale& scale,
                       const Terminal& terminal) {
  const std::vector<std::string> rows = words_of(probe, 0, a), columns = words_of(probe, 1, b);
  if (rows.empty() || columns.empty()) return "\n(no content words to compare)\n";
  std::size_t margin = 0;
  for (const std::string& word : rows) margin = std::max(margin, column_width(word) - 2);
  std::string table;
  for (std::size_t first = 0, end = 0; first < columns.size(); first = end) {
    table += "\n" + std::string(margin, ' ');
    for (std::size_t used = margin; end < columns.size(); ++end) {
      used += column_width(columns[end]);
      if (end > first && std::cmp_greater(used, terminal.width)) break;
      table += fmt::format("{:>{}}", columns[end], column_width(columns[end]));
    }
    for (std::size_t k = 0; k < rows.size(); ++k) {
      table += fmt::format("\n{:<{}}", rows[k], margin);
      for (std::size_t t = first; t < end; ++t) {
        const float distance = probe.distances[a.first_word + k][b.first_word + t];
        const bool above = scale(distance) > probe.sigma;
        const std::string cell = fmt::format("{}{:.2f}", above ? "*" : "", distance);
        table += paint(terminal, above ? Ink::bold : Ink::plain,
                       fmt::format("{:>{}}", cell, column_width(columns[t])));
      }
    }
    table += "\n";
  }
  return table;
}

struct HeatMap {
  struct Cell {
    double heat;  // from 0 to 1
    std::string label;
    bool bold = false;
  };

  std::vector<std::string> heading, rows, columns;
  std::function<Cell(std::size_t, std::size_t)> cell;
};

constexpr double margin = 20, cell_width = 36, cell_height = 26, text_width = 720;
constexpr Font label_font{13};

double widest(const std::vector<std::string>& labels) {
  double width = 0;
  for (const std::string& label : labels) width = std::max(width, label_font.width_of(label));
  return width;
}

// Draws below `bottom`, and moves that and `right` past what it drew.
void draw(const HeatMap& map, Svg& svg, double& right, double& bottom) {
  for (const std::string& paragraph : map.heading) {
    const Font font = &paragraph == &map.heading.front() ? Font{16, true} : label_font;
    const std::vector<std::string> lines = font.wrap(paragraph, text_width);
    svg.text(margin, bottom, lines, font);
    bottom += font.line_height() * static_cast<double>(lines.size()) + 4;
  }
  const double left = margin + widest(map.rows) + 8, top = bottom + widest(map.columns) + 14;
  const auto x = [&](std::size_t column) { return left + cell_width * static_cast<double>(column); };
  const auto y = [&](std::size_t row) { return top + cell_height * static_cast<double>(row); };
  for (std::size_t j = 0; j < map.columns.size(); ++j)
    svg.text_upwards(x(j) + cell_width / 2 + 4, top - 6, map.columns[j], label_font);
  for (std::size_t i = 0; i < map.rows.size(); ++i) {
    svg.text(margin, y(i) + 4, {map.rows[i]}, label_font);
    for (std::size_t j = 0; j < map.columns.size(); ++j) {
      const auto [heat, label, bold] = map.cell(i, j);
      const auto channel = [&](double cold, double hot) { return std::lround(std::lerp(cold, hot, heat)); };
      svg.line(fmt::format("M{:.0f} {:.0f}h{}", x(j), y(i) + cell_height / 2, cell_width - 2),
               fmt::format("#{:02x}{:02x}{:02x}", channel(243, 8), channel(247, 58), channel(252, 128)),
               cell_height - 2);
      const Font font{11, bold, heat > 0.55 ? "#ffffff" : label_font.colour};
      svg.text(x(j) + (cell_width - font.width_of(label)) / 2, y(i) + 6, {label}, font);
    }
  }
  right = std::max(right, x(map.columns.size()));
  bottom = y(map.rows.size()) + margin;
}

std::string numbered(char text, std::size_t index, const Sentence& sentence) {
  return fmt::format("{}{}: {}", text, index + 1, printable(sentence.text));
}

}  // namespace

Json probe_json(const ProbeView& probe) {
  Json distances = Json::array(), sentences = Json::array();
  for (const auto& row : probe.distances) {
    distances.push_back(Json::array());
    for (const double distance : row) distances.back().push_back(std::round(distance * 1e5) / 1e5);
  }
  for (const auto& side : probe.sentences) {
    sentences.push_back(Json::array());
    for (const Sentence& sentence : side)
      sentences.back().push_back(
          {{"text", sentence.text}, {"words", sentence.end_word - sentence.first_word}});
  }
  return {{"format", 1},
          {"words", probe.words},
          {"distances", distances},
          {"method", probe.method},
          {"encoder", probe.encoder},
          {"sentences", sentences},
          {"sigma", probe.sigma},
          {"counts", probe.counts}};
}

std::string probe_text(const ProbeView& probe, const Terminal& terminal) {
  const Scale scale(probe);
  std::string text = wrap(
      terminal,
      fmt::format(
          "The {} probe with {}. A larger distance means more related, and * marks those above sigma = {}.",
          probe.method, probe.encoder, probe.sigma),
      "", "", Ink::dim);
  const auto& [first, second] = probe.sentences;
  for (std::size_t i = 0; i < first.size(); ++i) {
    for (std::size_t j = 0; j < second.size(); ++j) {
      text += "\n" + wrap(terminal, numbered('A', i, first[i]), "", "    ") +
              wrap(terminal, numbered('B', j, second[j]), "", "    ");
      text += word_table(probe, first[i], second[j], scale, terminal);
    }
  }
  return text;
}

std::string probe_svg(const ProbeView& probe) {
  const auto& [first, second] = probe.sentences;
  HeatMap sentences{{"Sentences", fmt::format("Word pairs above sigma = {}, by the {} probe with {}.",
                                              probe.sigma, probe.method, probe.encoder)}};
  std::size_t a = 0, b = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    sentences.rows.push_back(shortened(numbered('A', i, first[i]), 48));
    for (std::size_t j = 0; j < second.size(); ++j) {
      if (i == 0) sentences.columns.push_back(shortened(numbered('B', j, second[j]), 30));
      if (probe.counts[i][j] > probe.counts[a][b]) std::tie(a, b) = std::pair(i, j);
    }
  }
  sentences.cell = [&](std::size_t i, std::size_t j) {
    const int count = probe.counts[i][j];
    return HeatMap::Cell{count / std::max<double>(1, probe.counts[a][b]),
                         count > 0 ? std::to_string(count) : ""};
  };
  const Scale scale(probe);
  const HeatMap words{
      {"Words", numbered('A', a, first[a]), numbered('B', b, second[b]),
       "A larger distance means more related. Those above sigma are in bold."},
      words_of(probe, 0, first[a]),
      words_of(probe, 1, second[b]),
      [&](std::size_t k, std::size_t t) {
        const float distance = probe.distances[first[a].first_word + k][second[b].first_word + t];
        return HeatMap::Cell{scale(distance), fmt::format("{:.1f}", distance), scale(distance) > probe.sigma};
      }};
  Svg svg;
  double right = margin + text_width, bottom = margin;
  if (first.size() * second.size() > 1) draw(sentences, svg, right, bottom);
  draw(words, svg, right, bottom);
  return svg.finish(right + margin, bottom, "Probe distances");
}

}  // namespace argmine::reviews::pigeon
