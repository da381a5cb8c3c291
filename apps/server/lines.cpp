#include <sstream>

#include "formats/json_fields.h"
#include "formats/json_lines.h"
#include "formats/reviews/pairs_json.h"
#include "formats/trees/tree_json.h"
#include "server/api.h"
#include "support/errors.h"
#include "support/interrupt.h"

namespace argmine::server {
namespace {

Json analyse(Models& models, const std::string& task, const Json& record, const std::string& number) {
  if (task == "pairs") {
    Exchange exchange = formats::from_pairs_json(record).exchange();
    exchange.id = formats::record_id(record, number);
    return formats::to_json(models.pairs().mine(exchange));
  }
  TextInput input = formats::text_input_from(record);
  input.id = formats::record_id(record, number);
  return task == "tree" ? formats::to_json(models.tree().parse(input))
                        : formats::to_json(models.discourse().parse(input));
}

}  // namespace

std::string answer_lines(Models& models, const std::string& task, const std::string& body) {
  formats::JsonLinesReader reader(formats::LineReader(std::make_unique<std::istringstream>(body), "request"));
  std::string lines;
  std::size_t count = 0;
  while (const auto record = reader.next()) {
    check_interrupt();
    Notices notices;
    Json result = at_place(record->place,
                           [&] { return analyse(models, task, record->value, std::to_string(++count)); });
    if (const auto said = notices.take(); !said.empty()) result["notices"] = said;
    lines += formats::json_line(result);
  }
  if (count == 0) throw bad_input("the request is empty; send one JSON object, or one on each line");
  return lines;
}

}  // namespace argmine::server
