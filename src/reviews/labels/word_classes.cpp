#include "reviews/labels/word_classes.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace argmine::reviews {
namespace {

// An entry that ends in "-" stands for every word that starts with it.
constexpr std::pair<std::string_view, std::string_view> classes[] = {
    {"replicability",
     "reproduc- replica- reimplement- implement- code detail- hyperparam- hyper parameters setting- setup "
     "specif- release- github chosen choose select- tuned tuning initiali- seed- split- size exact- "
     "procedure"},
    {"comparison",
     "compar- baseline- related prior previous existing literature cite- citation- citing reference- al "
     "et sota art competi- versus vs against recent arxiv alternative-"},
    {"originality",
     "novel- new original- incremental- innovat- known straightforward- similar- already extension "
     "combination creative trivial contribution- first"},
    {"impact",
     "motivat- impact- importan- significan- practical- useful- relevan- interest- community application- "
     "applicab- valuable promising benefit- timely potential-"},
    {"clarity",
     "clear- unclear clarity clarif- written writing write read readab- reader- follow confus- typo- "
     "notation- grammar grammat- presentation presented organi- structured define- definition- undefined "
     "caption- legend sentence- wording phras- rephras- understand- exposition polish- font vague- "
     "ambigu- mean meant"},
    {"soundness",
     "correct- incorrect- wrong- error- flaw- sound- valid- invalid justif- unjustif- convinc- unconvinc- "
     "claim- assum- proof- prove- theor- rigor- rigour- fair unfair mislead- true hold holds support- "
     "bias- guarantee-"},
    {"substance",
     "experiment- dataset- ablation- analys- analyz- evaluat- empirical- result- benchmark- task- "
     "extensive- thorough- study studies test- larger additional performance"},
    {"place", "figure- fig table- section- sec eq eqn equation- page line lines appendix paragraph abstract"},
    {"praise",
     "good great nice- well excellent impress- elegant- strong solid enjoy- like liked appreciat- "
     "interesting clever neat promising thorough- convincing easy novel sensible reasonable outperform- "
     "effective"},
    {"blame",
     "lack- missing miss weak- limited poor- insufficient- unclear hard difficult fail- concern- problem- "
     "issue- unfortunately marginal- confus- doubt- questionable only worse omit- unconvinc- drawback- "
     "strange odd"},
    {"negation",
     "not no never nor none cannot neither nothing without t don't doesn't isn't didn't can't aren't"},
    {"contrast",
     "however but although though yet while whereas rather instead unlike contrary nevertheless still"},
    {"asking",
     "should please suggest- recommend- could would encourag- need- consider helpful wonder- curious better"},
    {"question", "how why what which whether where when ?"},
    {"dispute",
     "disagree- respectful- misunderst- misconception emphasi- stress believe argue note actually fact "
     "fundamental- different- differ- difference- goal focus purpose aim necessar- unnecessar- merely "
     "main intend-"},
    {"refusal",
     "scope beyond infeasible impossible impractical prohibit- expensive unable unfortunately constraint- "
     "orthogonal"},
    {"conceding",
     "agree- right indeed apolog- sorry acknowledg- admit- true correct mistake oversight valid"},
    {"done",
     "added revised updated fixed corrected changed included removed rewritten rewrote clarified modified "
     "moved replaced conducted ran addressed expanded now revision"},
    {"promise", "will final camera ready next shall ll we'll"},
    {"future", "future leave plan explor- investigat- direction- avenue- ongoing"},
    {"thanks", "thank- grateful appreciat- glad hope happy pleased feedback insightful constructive kind"},
    {"verdict", "accept- reject- score rating recommend- vote overall borderline iclr publication rebuttal"}};

}  // namespace

std::vector<std::string_view> word_classes(std::string_view folded) {
  // By their first two letters.
  static const auto entries = [] {
    std::unordered_multimap<std::string_view, std::pair<std::string_view, std::string_view>> all;
    for (const auto& [name, words] : classes) {
      for (const auto part : std::views::split(words, ' ')) {
        const std::string_view entry(part.begin(), part.end());
        all.emplace(entry.substr(0, 2), std::pair(entry, name));
      }
    }
    return all;
  }();
  std::vector<std::string_view> found;
  for (auto [match, end] = entries.equal_range(folded.substr(0, 2)); match != end; ++match) {
    const auto [entry, name] = match->second;
    if (entry.ends_with('-') ? folded.starts_with(entry.substr(0, entry.size() - 1)) : folded == entry)
      found.push_back(name);
  }
  return found;
}

}  // namespace argmine::reviews
