#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "encoder/tokenizers/vocabulary.h"
#include "support/json.h"

namespace argmine::encoder {

// tokenizer.json. Its two long lists go straight into these members as they are parsed, and never into a
// tree of JSON values, which for a multilingual model would take 60 MB.
struct TokenizerFile {
  Json settings;  // all the rest
  Vocabulary vocabulary;
  std::vector<double> scores;       // Unigram's, by id
  std::vector<std::string> merges;  // BPE's, in order: left, right, left, right, ...
};

TokenizerFile parse_tokenizer_file(std::string_view text);
// A large one is parsed once, and then comes from the cache of prepared files.
TokenizerFile read_tokenizer_file(const std::filesystem::path& path);

}  // namespace argmine::encoder
