#pragma once

#include <cstddef>

// Input past one of these is refused at once, by name. A collection has no limit, since it streams.
namespace argmine::limits {

constexpr std::size_t passage_sentences = 2'000;
constexpr std::size_t text_words = 20'000;
constexpr std::size_t document_bytes = 5'000'000;
constexpr int nesting = 200;

}  // namespace argmine::limits
