#include "formats/tables/separated.h"

#include <utility>

#include "support/errors.h"
#include "support/limits.h"

namespace argmine::formats {
namespace {

class RowSplitter {
 public:
  // `more` is null to stop after the opening lines.
  RowSplitter(std::vector<std::string> opening, std::shared_ptr<LineReader> more, std::string name,
              char separator)
      : opening_(std::move(opening)), more_(std::move(more)), name_(std::move(name)), separator_(separator) {}

  std::optional<TableRow> operator()() {
    if (!next_line()) return std::nullopt;
    TableRow row{number_};
    for (std::size_t at = 0; at <= line_.size(); ++at) {
      const std::size_t start = line_.find_first_not_of(' ', at);
      std::optional<std::string> cell;
      if (start != std::string::npos && line_[start] == '"') cell = quoted(start + 1, at);
      if (!cell) {
        const std::size_t end = std::min(line_.find(separator_, at), line_.size());
        cell = start < end ? line_.substr(start, end - start) : "";
        at = end;
      }
      if (row.cells.size() < most_columns) {
        row.cells.push_back(std::move(*cell));
      } else if (!cell->empty()) {
        throw bad_input("{}:{}: the row is past the limit of {} columns", name_, row.line, most_columns);
      }
    }
    return row;
  }

 private:
  bool next_line() {
    std::optional<std::string> line = number_ < opening_.size() ? opening_[number_]
                                      : more_                   ? more_->next()
                                                                : std::nullopt;
    if (!line) return false;
    line_ = std::move(*line);
    ++number_;
    return true;
  }

  // Moves `end` past the cell. Nothing where the marks are the writer's own, as in: "Hello," she said.
  std::optional<std::string> quoted(std::size_t at, std::size_t& end) {
    const std::size_t opened = number_;
    std::string cell;
    while (true) {
      const std::size_t mark = line_.find('"', at);
      cell.append(line_, at, mark - at);
      if (mark == std::string::npos) {
        if (cell.size() > limits::document_bytes || !next_line())
          throw bad_input("{}:{}: a cell opens with a quotation mark that is never closed", name_, opened);
        cell += '\n';
        at = 0;
      } else if (line_[mark + 1] == '"') {
        cell += '"';
        at = mark + 2;
      } else {
        const std::size_t after = std::min(line_.find_first_not_of(' ', mark + 1), line_.size());
        if (after == line_.size() || line_[after] == separator_) {
          end = after;
          return cell;
        }
        if (number_ == opened) return std::nullopt;
        throw bad_input(
            "{}:{}: the quoted cell that starts here has a lone quotation mark in line {}; double it", name_,
            opened, number_);
      }
    }
  }

  std::vector<std::string> opening_;
  std::shared_ptr<LineReader> more_;
  std::string name_;
  char separator_;
  std::string line_;
  std::size_t number_ = 0;
};

}  // namespace

SeparatedText::SeparatedText(LineReader lines) : lines_(std::make_shared<LineReader>(std::move(lines))) {
  constexpr std::size_t opening_lines = 50;
  while (opening_.size() < opening_lines) {
    std::optional<std::string> line = lines_->next();
    if (!line) break;
    opening_.push_back(std::move(*line));
  }
}

std::vector<TableRow> SeparatedText::opening(char separator) const {
  std::vector<TableRow> rows;
  RowSplitter next(opening_, nullptr, "", separator);
  try {
    while (std::optional<TableRow> row = next()) rows.push_back(std::move(*row));
  } catch (const Error&) {
    return rows;  // It may be the wrong separator, or a cell that goes on below.
  }
  return rows;
}

NextRow SeparatedText::rows(char separator) const {
  return RowSplitter(opening_, lines_, lines_->name(), separator);
}

}  // namespace argmine::formats
