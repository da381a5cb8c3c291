#include "discourse/model_card.h"

#include <fmt/format.h>

namespace argmine::discourse {

std::string model_card(const learning::Job& job, const std::optional<encoder::EncoderName>& encoder,
                       const std::vector<std::string>& data, const Json& dev_scores) {
  const learning::Recipe& recipe = job.recipe;
  std::string card =
      fmt::format("# {}\n\n{}\nUse it with `argmine {} --model FOLDER`. `config.json` holds its recipe.\n\n",
                  recipe.name(), recipe.text("card.summary"), recipe.text("task"));
  card += encoder ? fmt::format("It reads the frozen encoder `{}`, which has a licence of its own.\n",
                                encoder->name)
                  : "It needs no encoder and no download.\n";
  card += "\n## Training data\n\n";
  if (!job.start_from.empty()) card += fmt::format("- all that the model `{}` had learned\n", job.start_from);
  for (const std::string& line : data) card += fmt::format("- {}\n", line);
  if (!dev_scores.empty()) {
    card += "\n## Scores on held-out data\n\n| score | % |\n|---|---|\n";
    for (const auto& item : dev_scores.items())
      card += fmt::format("| {} | {} |\n", item.key(), item.value().dump());
  }
  return card + fmt::format("\n## Limits\n\n{}\n## Credit and licence\n\n{}", recipe.text("card.limits"),
                            recipe.text("card.credit"));
}

}  // namespace argmine::discourse
