#pragma once

#include <cstddef>
#include <string_view>

// Input past one of these is refused at once, by name. A collection has no limit, since it streams.
namespace argmine::limits {

constexpr std::size_t passage_sentences = 2'000;
constexpr std::size_t text_words = 20'000;
constexpr std::size_t document_bytes = 5'000'000;
constexpr int nesting = 200;

}  // namespace argmine::limits

namespace argmine {

// Refuses a document of more than `limit` bytes. `name` starts the message, unless it is empty.
void check_document_size(std::size_t bytes, std::string_view name = "",
                         std::size_t limit = limits::document_bytes);

}  // namespace argmine
