#pragma once

#include <functional>
#include <vector>

#include "encoder/tokenizers/aligned_text.h"
#include "support/json.h"

namespace argmine::encoder {

// Cuts a text that is not empty into words that are not, and hands them on in order. No token crosses from
// one word into the next.
using WordSink = std::function<void(const AlignedText&)>;
using Splitter = std::function<void(const AlignedText&, const WordSink&)>;

// From tokenizer.json's "pre_tokenizer". One that is not supported is refused by name.
Splitter read_splitter(const Json& description);

}  // namespace argmine::encoder
