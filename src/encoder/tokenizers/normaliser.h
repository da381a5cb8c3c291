#pragma once

#include <functional>
#include <vector>

#include "encoder/tokenizers/aligned_text.h"
#include "support/json.h"

namespace argmine::encoder {

using NormaliserStep = std::function<AlignedText(const AlignedText&)>;

// The steps of tokenizer.json's "normalizer", in order. One that is not supported is refused by name.
std::vector<NormaliserStep> read_normaliser(const Json& description);

}  // namespace argmine::encoder
