#pragma once

#include "formats/documents/pdf/page.h"

namespace argmine::formats::pdf {

// Takes out the numbers that count lines in a margin, and says whether there were any. Those of a list or of
// a table stay: they share their strip of the page with other text, or count items that are not lines.
bool take_line_numbers(std::vector<Page>& pages);

}  // namespace argmine::formats::pdf
