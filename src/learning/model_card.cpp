#include "learning/model_card.h"

#include <fmt/format.h>

#include "report/scores.h"
#include "support/shipped.h"

namespace argmine::learning {

Card Card::from(const Recipe& recipe) {
  return {recipe.text("card.summary"), recipe.text("task") + " --model", recipe.text("card.limits"),
          recipe.text("card.credit")};
}

std::string model_card(const Job& job, const std::optional<encoder::EncoderName>& encoder, const Card& card,
                       const std::vector<std::string>& data, const Json& held_out_scores) {
  const Recipe& recipe = job.recipe;
  std::string page = fmt::format(
      "# {}\n\n{}\nUse it with `argmine {}{}FOLDER`. Trained by argmine {}; `config.json` holds its "
      "recipe.\n\n",
      recipe.name(), card.summary, card.command, card.command.ends_with('=') ? "" : " ", version());
  const bool tuned = (encoder && encoder->tuned) ||
                     (recipe.has("encoder.tuning") && recipe.text("encoder.tuning") != "frozen");
  page += encoder ? fmt::format("It reads the {} encoder `{}`, which has a licence of its own.\n",
                                tuned ? "fine-tuned" : "frozen", encoder->name)
                  : "It needs no encoder and no download.\n";
  page += "\n## Training data\n\n";
  if (!job.start_from.empty()) {
    page += fmt::format("- all that the model `{}` had learned, whose terms of use carry over\n",
                        std::filesystem::path(job.start_from).filename().string());
  }
  for (const std::string& line : data) page += fmt::format("- {}\n", line);
  if (!held_out_scores.empty())
    page += "\n## Held-out scores\n\n```\n" + report::scores_table(held_out_scores) + "```\n";
  return page + fmt::format("\n## Limits\n\n{}\n## Credit and licence\n\n{}", card.limits, card.credit);
}

}  // namespace argmine::learning
