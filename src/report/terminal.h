#pragma once

#include <string>
#include <string_view>

namespace argmine::report {

struct Terminal {
  int width = 100;
  bool colour = false;
};

enum class Ink { plain, bold, dim, red, green, yellow, blue };

// `text` between colour codes, if the terminal takes them.
std::string paint(const Terminal& terminal, Ink ink, std::string_view text);

// A user's text on one line, with nothing in it that a terminal would obey. Runs of spaces stay, as a
// file's name in a message needs.
std::string harmless(std::string_view text);

// The same with single spaces.
std::string printable(std::string_view text);

// A user's text, made printable and wrapped to the terminal. The first line starts with `first` and the
// others with `rest`; both may be painted. Every line ends with a line break.
std::string wrap(const Terminal& terminal, std::string_view text, std::string_view first,
                 std::string_view rest, Ink ink = Ink::plain);

}  // namespace argmine::report
