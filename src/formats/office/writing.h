#pragma once

#include <string>
#include <vector>

// Makes workbooks and Word files. Text goes in as text, so no cell can become a formula.
namespace argmine::formats::office {

struct Cell {
  std::string text;
  bool number = false;
};

struct Sheet {
  std::string name;
  std::vector<std::string> header;
  std::vector<std::vector<Cell>> rows;
};

// A text too long for one cell goes on in the rows below it.
std::string workbook_file(const std::vector<Sheet>& sheets);

struct Paragraph {
  enum class Style { body, title, heading, quote, aside, note };

  Style style = Style::body;
  std::string lead;  // in bold, before the text
  std::string text;
  std::size_t indent = 0;
  bool new_page = false;
  std::string language = "en";
};

std::string word_file(const std::vector<Paragraph>& paragraphs);

}  // namespace argmine::formats::office
