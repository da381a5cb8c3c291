#pragma once

#include "formats/documents/pdf/page.h"

// What stands on a page but is no part of its text. Each function takes it out, and returns its words.
namespace argmine::formats::pdf {

// Watermarks, and labels that run up the page. A whole table or page that is turned stays, as rows at the
// end.
std::vector<std::u32string> take_stamps(std::vector<Page>& pages, double body_size);

// Running heads and feet. Page numbers go too, and are not returned.
std::vector<std::u32string> take_running_heads(std::vector<Page>& pages, double body_size);

}  // namespace argmine::formats::pdf
