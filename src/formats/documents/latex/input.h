#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/documents/latex/lexer.h"

namespace argmine::formats::latex {

// LaTeX's input stream: tokens are taken from the front, and a macro's expansion is put back there.
class Input {
 public:
  // While it lasts, the input is this file or these tokens alone.
  class Aside {
   public:
    Aside(Input& input, Lexer file);
    Aside(Input& input, const Tokens& tokens);
    Aside(const Aside&) = delete;
    Aside& operator=(const Aside&) = delete;
    ~Aside() { input_.frames_.pop_back(); }

   private:
    Input& input_;
  };

  Names names;

  Token take();
  Token peek(std::size_t skipped = 0);
  void put_back(const Tokens& tokens);
  void skip_spaces();
  // These look past spaces, and leave them if they find something else.
  Token peek_past_spaces();
  bool take_if(const Token& wanted);

  // A group without its braces, or one token.
  Tokens argument();
  std::optional<Tokens> option(char32_t opener = U'[', char32_t closer = U']');
  // What comes before `delimiter` outside braces. Takes nothing if the group or the input ends first.
  std::optional<Tokens> until(const Tokens& delimiter);
  // What is left of the paragraph, the group or the environment. The \par stays.
  Tokens rest_of_paragraph();
  // What comes before the \end that matches, which stays. Braces need not match.
  Tokens environment_body(const std::string& name);
  // The file's characters before `closer`, if the input stands in a file and not in an expansion.
  std::optional<std::u32string> raw_until(std::u32string_view closer);
  void end_file();
  void drop_expansions() { frames_.back().pending.clear(); }

  // Puts back tokens that carry `style` for as long as they last. No mark closes them, since it would stand
  // between a macro at their end and its arguments.
  void put_back_styled(const Tokens& tokens, std::string_view style);
  // Between two commands: forgets the expansions that are used up, and says whether styles() changed.
  bool settle();
  std::vector<std::string_view> styles() const;

  // Work is counted in tokens, and the room for it grows with the files.
  void allow_for(std::size_t bytes);
  void spend(std::size_t work);
  // Tokens that stay in memory cost more.
  void spend_on_keeping(std::size_t tokens) { spend(32 * tokens + 50); }
  // Refuses an expansion that has grown to this many tokens, if the files cannot account for it.
  void check_room(std::size_t tokens) const;

  // Notes that `macro` is expanded at this depth, once its arguments are taken.
  void trace(std::size_t depth, std::string_view macro);
  // The macro that has been calling itself, if any. To be asked once a limit is hit, since a macro may call
  // itself and still end.
  std::string_view looping_macro() const;

 private:
  struct Styled {
    std::string_view style;
    std::size_t height;  // of `pending` below its tokens
  };
  struct Call {
    std::string_view macro;
    std::size_t depth;
    std::pair<std::size_t, std::size_t> place;  // the frame, and the height of its `pending`
  };
  struct Frame {
    std::optional<Lexer> file;
    std::deque<Token> ahead;  // cut from the file, and not yet taken
    Tokens pending;           // backwards
    std::vector<Styled> styled;
  };

  Frame& push_frame();
  bool comes_next(const Tokens& tokens);

  std::vector<Frame> frames_;
  bool restyled_ = false;
  std::size_t bytes_ = 0;
  std::size_t spent_ = 0;
  std::size_t spent_at_call_ = 0;
  std::size_t spent_deep_ = 0;
  std::vector<Call> trail_;  // those under way, from the outermost
};

// The error for an `opened` whose `body` runs to the end of the input.
[[noreturn]] void refuse_unclosed(std::string_view opened, const Tokens& body);

}  // namespace argmine::formats::latex
