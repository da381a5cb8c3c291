#pragma once

#include <string>
#include <vector>

namespace argmine::formats::word {

// A field, such as a citation or a cross-reference, is an instruction and then the result that the page
// shows. Its parts are marks between runs, and one may stand in another.
class Fields {
 public:
  // Takes a w:fldChar's type. At the end of a field that stores no result, it returns what that shows.
  std::u32string pass(std::string_view mark);
  void add_instruction(std::u32string_view words);
  bool in_instruction() const { return instructions_ > 0; }
  // A field that lost its end must not hide the rest of the file.
  void end_paragraph();

 private:
  struct Field {
    std::u32string instruction;
    bool has_result = false;
  };

  std::vector<Field> open_;
  int instructions_ = 0;  // the open fields that have not reached their result
};

}  // namespace argmine::formats::word
