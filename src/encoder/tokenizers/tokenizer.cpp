#include "encoder/tokenizers/tokenizer.h"

#include <algorithm>

#include "encoder/tokenizers/characters.h"
#include "encoder/tokenizers/normaliser.h"
#include "encoder/tokenizers/splitter.h"
#include "encoder/tokenizers/word_model.h"
#include "support/errors.h"
#include "support/files.h"
#include "text/unicode.h"

namespace argmine::encoder {
namespace {

// A frame is a list of special tokens and of places for the texts.
struct Slot {
  static constexpr int first_text = -1;
  static constexpr int second_text = -2;

  int id = 0;
  int segment = 0;
};
using Frame = std::vector<Slot>;

struct Frames {
  Frame single;
  Frame pair;
};

Frame read_template(const Json& slots, const Json& special_tokens) {
  Frame frame;
  for (const Json& slot : slots) {
    if (slot.contains("Sequence")) {
      const Json& text = slot.at("Sequence");
      frame.push_back({text.at("id") == "A" ? Slot::first_text : Slot::second_text, text.at("type_id")});
      continue;
    }
    const Json& special = slot.at("SpecialToken");
    for (const Json& id : special_tokens.at(special.at("id").get<std::string>()).at("ids")) {
      if (!id.is_number_unsigned()) throw bad_input("a special token has the id {}", id.dump());
      frame.push_back({id, special.at("type_id")});
    }
  }
  if (std::ranges::count(frame, Slot::first_text, &Slot::id) != 1)
    throw bad_input("a template must hold the text once");
  return frame;
}

Frames read_frames(const Json& processor) {
  const std::string type = processor.is_null() ? "none" : processor.at("type");
  if (type == "TemplateProcessing") {
    const Json& specials = processor.at("special_tokens");
    return {read_template(processor.at("single"), specials), read_template(processor.at("pair"), specials)};
  }
  if (type != "BertProcessing" && type != "RobertaProcessing")
    throw bad_input("the post-processor '{}' is not supported", type);
  const int open = processor.at("cls").at(1), close = processor.at("sep").at(1);
  const Frame single = {{open}, {Slot::first_text}, {close}};
  if (type == "BertProcessing")
    return {single, {{open}, {Slot::first_text}, {close}, {Slot::second_text, 1}, {close, 1}}};
  return {single, {{open}, {Slot::first_text}, {close}, {close}, {Slot::second_text}, {close}}};
}

Sequence fill(const Frame& frame, std::span<const int> first, std::span<const int> second) {
  Sequence sequence;
  for (const Slot& slot : frame) {
    const std::span<const int> ids = slot.id == Slot::first_text    ? first
                                     : slot.id == Slot::second_text ? second
                                                                    : std::span(&slot.id, 1);
    sequence.ids.insert(sequence.ids.end(), ids.begin(), ids.end());
    sequence.segments.resize(sequence.ids.size(), slot.segment);
  }
  return sequence;
}

int slots_before(const Frame& frame, int id) {
  return static_cast<int>(std::ranges::find(frame, id, &Slot::id) - frame.begin());
}

// Older files do not say which model they hold.
std::string model_type(const TokenizerFile& file) {
  const Json& model = file.settings.at("model");
  if (model.contains("type")) return model.at("type");
  if (!file.scores.empty()) return "Unigram";
  return model.contains("max_input_chars_per_word") ? "WordPiece" : "BPE";
}

std::unique_ptr<WordModel> read_word_model(TokenizerFile& file) {
  const Json& model = file.settings.at("model");
  int unknown = Vocabulary::missing;
  if (const Json* id = find_member(model, "unk_id")) unknown = *id;
  if (const Json* piece = find_member(model, "unk_token"))
    unknown = file.vocabulary.find(piece->get<std::string>());
  for (const Json& added : file.settings.at("added_tokens")) {
    const std::string content = added.at("content");
    if (!added.at("special").get<bool>())
      throw bad_input("the added token '{}' is not supported, only special ones", content);
    file.vocabulary.hide(content);
  }
  if (model.value("byte_fallback", false)) throw bad_input("'byte_fallback' is not supported");
  const std::string type = model_type(file);
  if (type == "WordPiece") return make_wordpiece(file, unknown);
  if (type == "Unigram") return make_unigram(file, unknown);
  if (type == "BPE") return make_bpe(file, unknown);
  throw bad_input("the tokenizer model '{}' is not supported; use WordPiece, Unigram or BPE", type);
}

}  // namespace

struct Tokenizer::Parts {
  explicit Parts(TokenizerFile file)
      : normaliser(read_normaliser(file.settings.at("normalizer"))),
        splitter(read_splitter(file.settings.at("pre_tokenizer"))),
        frames(read_frames(file.settings.at("post_processor"))),
        largest_id(file.vocabulary.largest_id()),
        model(read_word_model(file)) {
    for (const Json& added : file.settings.at("added_tokens")) {
      if (added.at("content") == "[MASK]" || added.at("content") == "<mask>") mask_id = added.at("id");
    }
  }

  std::vector<NormaliserStep> normaliser;
  Splitter splitter;
  Frames frames;
  int largest_id;
  std::unique_ptr<WordModel> model;
  int mask_id = Vocabulary::missing;
};

Tokenizer::Tokenizer(const fs::path& folder) {
  const fs::path path = folder / "tokenizer.json";
  TokenizerFile file = read_tokenizer_file(path);
  parts_ = at_place(path.string(), [&] {
    try {
      return std::make_shared<const Parts>(std::move(file));
    } catch (const Json::exception& error) {
      const std::string_view cause = error.what();
      throw bad_input("not a tokenizer: {}", cause.substr(cause.find("] ") + 2));
    }
  });
}

Tokens Tokenizer::tokenize(std::string_view utf8) const {
  const std::u32string original = text::to_utf32(utf8);
  AlignedText text{original, std::vector<Span>(original.size())};
  for (std::size_t i = 0; i < original.size(); ++i) text.origins[i] = {i, i + 1};
  for (const NormaliserStep& step : parts_->normaliser) text = step(text);

  Tokens tokens;
  if (text.empty()) return tokens;
  parts_->splitter(text, [&](const AlignedText& word) {
    for (const Piece& piece : parts_->model->cut(Word(text::to_utf8(word.characters)))) {
      Span span = word.origin(piece.characters);
      while (span.size() > 0 && is_white_space(original[span.start])) ++span.start;
      tokens.ids.push_back(piece.id);
      tokens.spans.push_back(span);
    }
  });
  return tokens;
}

Sequence Tokenizer::frame(std::span<const int> text) const { return fill(parts_->frames.single, text, {}); }

Sequence Tokenizer::frame(std::span<const int> first, std::span<const int> second) const {
  return fill(parts_->frames.pair, first, second);
}

int Tokenizer::first_offset() const { return slots_before(parts_->frames.single, Slot::first_text); }

int Tokenizer::second_offset(int first_size) const {
  return slots_before(parts_->frames.pair, Slot::second_text) - 1 + first_size;
}

int Tokenizer::mask_id() const {
  if (parts_->mask_id == Vocabulary::missing) throw bad_input("the encoder has no mask token");
  return parts_->mask_id;
}

int Tokenizer::largest_id() const { return parts_->largest_id; }

}  // namespace argmine::encoder
