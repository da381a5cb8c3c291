#pragma once

#include <vector>

#include "reviews/outline/table.h"
#include "reviews/span_grid/reading.h"

namespace argmine::reviews {

// Stored models depend on the order and the meaning of the channels: add new ones under a new setting.
constexpr std::size_t word_channel_count = 20;

// The grid: for each channel, a table with a row for each review sentence and a column for each rebuttal
// sentence. `similarity` is an encoder's view of the same cells, or null; it sharpens the alignment.
std::vector<Table> word_channels(const Reading& reading, const Table* similarity);

}  // namespace argmine::reviews
