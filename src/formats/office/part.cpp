#include "formats/office/part.h"

#include <expat.h>

#include <exception>
#include <map>
#include <memory>

#include "support/errors.h"
#include "support/interrupt.h"
#include "support/limits.h"

namespace argmine::formats::office {
namespace {

// What a node or an attribute costs in memory, beside its text.
constexpr std::size_t node_bytes = 64;
constexpr std::size_t most_held_bytes = 4 * limits::document_bytes;

class PartParser {
 public:
  PartParser(std::string_view noun, std::string_view part, std::string_view root, PartReader& reader)
      : noun_(noun), part_(part), root_(root), reader_(reader) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), call<&PartParser::open>, call<&PartParser::close>);
    XML_SetCharacterDataHandler(parser_.get(), call<&PartParser::add_text>);
    XML_SetStartDoctypeDeclHandler(parser_.get(), call<&PartParser::refuse_doctype>);
  }

  // No bytes end the part.
  void feed(std::string_view bytes) {
    check_interrupt();
    if (XML_Parse(parser_.get(), bytes.data(), static_cast<int>(bytes.size()), bytes.empty()) ==
        XML_STATUS_OK)
      return;
    if (thrown_) std::rethrow_exception(thrown_);
    throw damage(fmt::format("not valid XML: {}", XML_ErrorString(XML_GetErrorCode(parser_.get()))));
  }

 private:
  // An exception must not pass through the parser, which is C.
  template <auto method, typename... Arguments>
  static void call(void* data, Arguments... arguments) {
    auto& self = *static_cast<PartParser*>(data);
    try {
      if (!self.thrown_) (self.*method)(arguments...);
    } catch (...) {
      self.thrown_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  Error damage(const std::string& cause) const {
    return bad_input("a damaged {}: {}: line {}: {}", noun_, part_, XML_GetCurrentLineNumber(parser_.get()),
                     cause);
  }

  void refuse_doctype(const char*, const char*, const char*, int) {
    throw damage("it has a DOCTYPE, which Office neither writes nor reads");
  }

  void learn_prefixes(const char** attributes) {
    for (; *attributes != nullptr; attributes += 2) {
      std::string_view name = attributes[0];
      const std::string_view address = attributes[1];
      if (name != "xmlns" && !name.starts_with("xmlns:")) continue;
      const std::string prefix = name == "xmlns" ? "" : std::string(name.substr(6)) + ":";
      for (const auto& [ending, usual] : {std::pair{"/wordprocessingml/2006/main", "w:"},
                                          {"/wordprocessingml/main", "w:"},
                                          {"/spreadsheetml/2006/main", ""},
                                          {"/spreadsheetml/main", ""},
                                          {"/math", "m:"},
                                          {"/markup-compatibility/2006", "mc:"}}) {
        if (address.ends_with(ending) && prefix != usual) prefixes_[prefix] = usual;
      }
    }
  }

  // Valid until the next call.
  const char* usual_name(const char* name) {
    if (prefixes_.empty()) return name;
    const std::string_view written = name;
    const std::size_t local = written.find(':') + 1;
    const auto usual = prefixes_.find(written.substr(0, local));
    if (usual == prefixes_.end()) return name;
    return renamed_.assign(usual->second).append(written.substr(local)).c_str();
  }

  void open(const char* written, const char** attributes) {
    if (++depth_ > limits::nesting)
      throw damage(fmt::format("XML is nested past the limit of {} levels", limits::nesting));
    if (skipped_ > 0) return;
    if (depth_ == 1) learn_prefixes(attributes);
    const std::string_view name = usual_name(written);
    if (depth_ == 1) {
      if (name != root_) throw damage(fmt::format("it should start with <{}>, but has <{}>", root_, name));
      return;
    }
    if (held_.empty()) {
      const PartReader::Take take = reader_.open(name);
      if (take == PartReader::Take::skip) skipped_ = depth_;
      if (take != PartReader::Take::whole) return;
      tree_.reset();
      held_ = tree_;
      held_bytes_ = 0;
    }
    hold(name.size());
    held_ = held_.append_child(std::string(name).c_str());
    for (; *attributes != nullptr; attributes += 2) {
      hold(std::string_view(attributes[0]).size() + std::string_view(attributes[1]).size());
      held_.append_attribute(usual_name(attributes[0])).set_value(attributes[1]);
    }
    text_.clear();
  }

  void add_text(const char* text, int size) {
    if (held_.empty()) return;
    check_document_size(text_.append(text, size).size(), "its text");
  }

  void close(const char* written) {
    const int depth = depth_--;
    if (skipped_ > 0 || depth == 1) {
      if (skipped_ == depth) skipped_ = 0;
    } else if (held_.empty()) {
      reader_.close(usual_name(written));
    } else {
      // Only an element without children holds words.
      if (!text_.empty() && held_.first_child().empty()) {
        hold(text_.size());
        held_.text().set(text_.c_str());
      }
      held_ = held_.parent();
      if (held_ != tree_) return;
      held_ = {};
      reader_.take(tree_.first_child());
    }
  }

  void hold(std::size_t bytes) {
    held_bytes_ += node_bytes + bytes;
    if (held_bytes_ > most_held_bytes) {
      throw damage(fmt::format("one <{}> is larger than the limit of {} MB", tree_.first_child().name(),
                               most_held_bytes / 1'000'000));
    }
  }

  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr),
                                                                       XML_ParserFree};
  std::string_view noun_;
  std::string_view part_;
  std::string_view root_;
  PartReader& reader_;
  std::exception_ptr thrown_;
  std::map<std::string, const char*, std::less<>> prefixes_;  // those that are not the usual ones
  std::string renamed_;
  int depth_ = 0;
  int skipped_ = 0;  // the depth of the element that is being skipped
  pugi::xml_document tree_;
  Node held_;  // the open element in `tree_`
  std::size_t held_bytes_ = 0;
  std::string text_;
};

}  // namespace

void read_part(const Archive& archive, const std::string& name, std::string_view root, PartReader& reader) {
  PartParser parser(archive.noun(), name, root, reader);
  archive.unpack(name, [&](std::string_view block) { parser.feed(block); });
  parser.feed("");
}

}  // namespace argmine::formats::office
