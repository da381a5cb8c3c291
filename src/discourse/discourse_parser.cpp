#include "argmine/discourse_parser.h"

#include "discourse/pipeline.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace argmine {

struct DiscourseParser::State {
  discourse::Pipeline pipeline;
};

DiscourseParser::DiscourseParser(const std::string& model, const Options& options)
    : state_(in_public([&] { return std::make_shared<State>(discourse::Pipeline::open(model, options)); })) {}

DiscourseTree DiscourseParser::parse(const TextInput& input, const std::string& relations) const {
  return std::move(parse_together(std::span(&input, 1), relations).front());
}

std::vector<DiscourseTree> DiscourseParser::parse_together(std::span<const TextInput> inputs,
                                                           const std::string& relations) const {
  return in_public([&] {
    const auto& [model, encoder, options] = state_->pipeline;
    std::vector<discourse::Reading> readings;
    for (const TextInput& input : inputs) readings.push_back(discourse::read(input));
    const std::vector<discourse::WordStates> states = discourse::encode_words(encoder, readings);
    // The network is small: more threads would gain little.
    const ThreadLimit alone(1);
    std::vector<DiscourseTree> trees;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const std::vector<Span>& units = inputs[i].units;
      const std::size_t scheme = relations.empty() ? model.schemes.for_language(readings[i].language)
                                                   : model.schemes.named(relations);
      discourse::notice_language(readings[i], inputs[i].id, options);
      trees.push_back(model.analyse(readings[i], states[i], {units, units.empty(), scheme}).tree);
      trees.back().id = inputs[i].id;
      trees.back().fields = inputs[i].fields;
    }
    return trees;
  });
}

const std::string& DiscourseParser::model() const { return state_->pipeline.model.name; }

}  // namespace argmine
