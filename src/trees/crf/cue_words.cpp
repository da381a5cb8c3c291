#include "trees/crf/cue_words.h"

#include <algorithm>
#include <array>
#include <utility>

#include "text/word_list.h"

namespace argmine::trees {
namespace {

using text::WordList;

// "_" joins the two words of a phrase.
const auto& lexicon() {
  static const std::array<std::pair<std::string_view, WordList>, 13> kinds = {{
      {"contrast",
       WordList("but however yet nevertheless nonetheless still other_hand instead whereas contrary "
                "но однако зато не_менее все_же всё_же другой_стороны напротив вместо")},
      {"concession",
       WordList("although though while despite admittedly granted of_course even_if sure certainly "
                "true yes one_hand хотя несмотря конечно правда разумеется безусловно даже_если "
                "одной_стороны да пусть")},
      {"others",
       WordList("some_people some_say some_would critics opponents proponents argue argued many_people "
                "некоторые многие критики противники сторонники утверждают говорят считают")},
      {"reason", WordList("because since after_all due_to потому поскольку так_как ведь конце_концов")},
      {"result",
       WordList("therefore thus hence so consequently accordingly is_why s_why this_reason conclusion "
                "overall in_short поэтому следовательно таким_образом так_что значит итак почему "
                "этой_причине заключение")},
      {"addition", WordList("also besides moreover furthermore addition additionally another secondly second "
                            "finally plus также кроме более_того тому_же вторых наконец помимо")},
      {"and", WordList("and or и а или")},
      {"example", WordList("example instance such_as particular например частности примеру")},
      {"advice",
       WordList("should shouldn must ought need_to needs_to have_to должен должна должно должны следует "
                "нужно надо необходимо стоит нельзя")},
      {"opinion",
       WordList("i_think i_believe i_feel opinion my_view i_am favour favor считаю думаю полагаю мнению "
                "моему мой_взгляд")},
      {"hedge", WordList("may might could perhaps maybe possibly seem seems может могут возможно кажется")},
      {"negation", WordList("not no never cannot t nothing nobody hardly не нет ни никогда")},
      {"pointer", WordList("this that these it they such это этот эта эти этого они он она такой такие")},
  }};
  return kinds;
}

}  // namespace

std::vector<Cue> cues_in(const discourse::Reading& reading, discourse::WordRange range) {
  std::vector<Cue> cues;
  for (std::size_t i = range.first; i < range.end; ++i) {
    const std::string& word = reading.words[i].folded;
    const std::string phrase = i + 1 < range.end ? word + "_" + reading.words[i + 1].folded : word;
    for (const std::string* form : {&phrase, &word}) {
      const auto* found =
          std::ranges::find_if(lexicon(), [&](const auto& kind) { return kind.second.contains(*form); });
      if (found == lexicon().end()) continue;
      cues.push_back({found->first, i - range.first});
      break;
    }
  }
  return cues;
}

}  // namespace argmine::trees
