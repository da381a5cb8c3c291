#include "argmine/discourse_parser.h"

#include "discourse/pipeline.h"
#include "support/parallel.h"

namespace argmine {

struct DiscourseParser::State {
  discourse::Pipeline pipeline;
};

DiscourseParser::DiscourseParser(const std::string& model, const Options& options)
    : state_(std::make_shared<State>(
          discourse::Pipeline::open(model, options, discourse::WordEncoder::Cache::off))) {}

DiscourseTree DiscourseParser::parse(const TextInput& input, const std::string& relations) const {
  const auto& [model, encoder, options] = state_->pipeline;
  const discourse::Reading reading = discourse::read(input);
  discourse::notice_language(reading, input.id, options);
  const std::size_t scheme =
      relations.empty() ? model.schemes.for_language(reading.language) : model.schemes.named(relations);
  const discourse::WordStates states = encoder.encode(reading);
  // The network is small: more threads would gain little, and could change the last bits of its scores.
  const ThreadLimit alone(1);
  DiscourseTree tree = model.analyse(reading, states, {input.units, input.units.empty(), scheme}).tree;
  tree.id = input.id;
  return tree;
}

const std::string& DiscourseParser::model() const { return state_->pipeline.model.name; }

}  // namespace argmine
