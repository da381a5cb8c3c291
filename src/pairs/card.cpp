#include "pairs/card.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/scores.h"
#include "support/shipped.h"

namespace argmine::pairs {

std::string model_card(const learning::Recipe& recipe, const std::optional<encoder::EncoderName>& encoder,
                       const std::string& started_from, const Corpus& corpus, const Json& scores) {
  using formats::Labelling;
  std::string card = fmt::format(
      "# {}\n\nFinds the points of an English peer review, and pairs them with the replies in its rebuttal.\n"
      "Use it with `argmine pairs --model FOLDER`. Trained by argmine {}; `config.json` has the recipe.\n\n",
      recipe.name(), version());
  const bool tuned = recipe.has("encoder.tuning") && recipe.text("encoder.tuning") != "frozen";
  card += encoder ? fmt::format("It reads text through the {} encoder `{}`.\n",
                                tuned ? "fine-tuned" : "frozen", encoder->name)
                  : "It needs no pretrained encoder.\n";
  if (recipe.has("follows")) {
    card += fmt::format("It follows {}, and its `answered` is not calibrated.\n", recipe.text("follows"));
  }
  if (!started_from.empty()) {
    card += fmt::format("Training started from the model `{}`, whose terms of use carry over.\n",
                        std::filesystem::path(started_from).filename().string());
  }

  card += "\n## Training data\n\n| labels | documents |\n|---|---|\n";
  for (const auto& [labelling, name] :
       {std::pair{Labelling::standard, "standard (RR's second release, or argmine's JSON)"},
        {Labelling::first_release, "RR's first release"},
        {Labelling::disapere, "derived from DISAPERE"}}) {
    const auto count = std::ranges::count(corpus.train, labelling, &formats::PairRecord::labelling);
    if (count > 0) card += fmt::format("| {} | {} |\n", name, count);
  }
  card +=
      "\nThe data's terms apply to the model. DISAPERE is for non-commercial use only, and RR states no "
      "licence.\n";
  if (!scores.empty()) card += "\n## Held-out scores\n\n```\n" + report::scores_table(scores) + "```\n";
  return card;
}

}  // namespace argmine::pairs
