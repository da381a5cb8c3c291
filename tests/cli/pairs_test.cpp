// `argmine pairs` as its users run it, with the shipped models.
#include "helpers.h"
#include "support/json.h"
#include "text/unicode.h"

namespace argmine {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using tests::Outcome;
using tests::run_argmine;

const std::string review_file = "examples/review.txt";
const std::string rebuttal_file = "examples/rebuttal.txt";

std::vector<Json> records(const std::string& lines) {
  std::vector<Json> parsed;
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) parsed.push_back(parse_json(line));
  return parsed;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

Json mine(const std::string& review, const std::string& rebuttal, const std::string& model = "lite") {
  const tests::Scratch scratch;
  const Outcome outcome =
      run_argmine({"pairs", scratch.write("a.txt", review), scratch.write("b.txt", rebuttal), "--model",
                   model, "--format", "json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return parse_json(outcome.out);
}

// The status of the point that holds `words`, then its replies.
std::string verdict(const Json& result, std::string_view words) {
  const Json& points = result["review"]["arguments"];
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i]["text"].get<std::string>().find(words) == std::string::npos) continue;
    std::string found = points[i]["status"];
    for (const Json& pair : result["pairs"]) {
      if (pair["review"] == i)
        found +=
            ": " +
            result["rebuttal"]["arguments"][pair["rebuttal"].get<std::size_t>()]["text"].get<std::string>();
    }
    return found;
  }
  return "no such point";
}

auto answered_with(const std::string& words) {
  return AllOf(testing::StartsWith("answered"), HasSubstr(words));
}

void expect_the_examples_pairs(const Json& result) {
  EXPECT_THAT(verdict(result, "comparison is incomplete"), answered_with("two late-interaction"));
  EXPECT_THAT(verdict(result, "single run"), answered_with("five seeds"));
  EXPECT_THAT(verdict(result, "memory cost"), answered_with("3.1 GB"));
  EXPECT_THAT(verdict(result, "eviction threshold"), answered_with("development set"));
  EXPECT_EQ(verdict(result, "English Wikipedia"), "unanswered");
  EXPECT_EQ(verdict(result, "What happens"), "unanswered");
  EXPECT_EQ(verdict(result, "easy to follow"), "no such point");
}

TEST(Pairs, PairsTheExample) {
  expect_the_examples_pairs(mine(read_bytes(review_file), read_bytes(rebuttal_file)));
}

TEST(Pairs, PairsTheExampleWithBase) {
  const Outcome outcome = run_argmine({"pairs", review_file, rebuttal_file, "--format", "json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(parse_json(outcome.out)["model"], "base");
  expect_the_examples_pairs(parse_json(outcome.out));
}

TEST(Pairs, FallsBackToLiteOnlyByDefault) {
  const tests::Scratch scratch;
  const std::vector<std::string> offline = {"HF_HUB_OFFLINE=1", "HF_HUB_CACHE=" + scratch.path()};
  const Outcome fallback =
      run_argmine({"pairs", review_file, rebuttal_file, "--format", "json"}, "", offline);
  EXPECT_EQ(fallback.status, 0);
  EXPECT_EQ(parse_json(fallback.out)["model"], "lite");
  EXPECT_THAT(fallback.err, testing::MatchesRegex("argmine: using the lite model[^\n]*\n"));
  const Outcome refused = run_argmine({"pairs", review_file, rebuttal_file, "--model", "base"}, "", offline);
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("all-MiniLM-L6-v2"));
}

TEST(Pairs, OffsetsCountCodePointsOfTheUsersOwnText) {
  const std::string review =
      replaced(replaced(read_bytes(review_file), "\n", "\r\n"), "Summary:", "Summary 😀 cafe\u0301:");
  const Json result = mine("\xEF\xBB\xBF" + review, read_bytes(rebuttal_file));
  EXPECT_EQ(result["review"]["text"], review);
  expect_the_examples_pairs(result);
  const std::u32string wide = text::to_utf32(review);
  for (const Json& point : result["review"]["arguments"])
    EXPECT_EQ(point["text"], text::to_utf8(text::slice(wide, {point["start"], point["end"]})));
}

TEST(Pairs, AQuotationAHeadingOrAPlaceholderIsNeverAnAnswer) {
  const Json result = mine(
      read_bytes(review_file),
      "## Baselines\n\n> The comparison is incomplete.\n\nW2: TODO\n\n"
      "\"The memory cost of the cache is never reported.\"\n\nResponse: TBD\n\n**Q1: Eviction threshold**\n");
  EXPECT_TRUE(result["pairs"].empty());
  EXPECT_EQ(result["unanswered"].size(), result["review"]["arguments"].size());
}

TEST(Pairs, AReviewAloneGivesItsPoints) {
  const Json result = mine(read_bytes(review_file), "");
  EXPECT_EQ(verdict(result, "single run"), "unanswered");
  EXPECT_GE(result["unanswered"].size(), 6U);
  EXPECT_EQ(result["unanswered"].size(), result["review"]["arguments"].size());
}

TEST(Pairs, FollowsNumbersAloneAcrossRestartedLists) {
  const Json result =
      mine(read_bytes(review_file),
           "Q2: They are dropped, and we now say so.\n\nW1: We have added both, and ours stays ahead.\n");
  EXPECT_THAT(verdict(result, "What happens"), HasSubstr("dropped"));
  EXPECT_THAT(verdict(result, "comparison is incomplete"), HasSubstr("added both"));
  EXPECT_EQ(verdict(result, "single run"), "unanswered");
  EXPECT_EQ(verdict(result, "eviction threshold"), "unanswered");
}

TEST(Pairs, StreamsACollectionPastABadRecordOnAnyNumberOfThreads) {
  std::string lines;
  for (int i = 0; i < 70; ++i) {
    lines += (i == 1 ? "{" : "") +
             Json{{"id", i},
                  {"review", read_bytes(review_file).substr(4 * i)},
                  {"rebuttal", read_bytes(rebuttal_file)}}
                 .dump() +
             "\n";
  }
  const Outcome one =
      run_argmine({"pairs", "-", "--model", "lite", "--format", "json", "--threads", "1"}, lines);
  EXPECT_EQ(one.status, 2);
  EXPECT_THAT(one.err, HasSubstr("standard input:2: not valid JSON"));
  ASSERT_EQ(records(one.out).size(), 69U);
  EXPECT_EQ(records(one.out)[1]["id"], "2");

  const tests::Scratch scratch;
  run_argmine({"pairs", "-", "--model", "lite", "-o", scratch.path("out.jsonl"), "--threads", "3"}, lines);
  EXPECT_EQ(read_bytes(scratch.path("out.jsonl")), one.out);
}

TEST(Pairs, KeepsGivenSentencesAndNoticesAnotherLanguage) {
  const Outcome outcome =
      run_argmine({"pairs", "-", "--model", "lite", "--format", "json"},
                  R"({"id": "r", "review": ["Почему так медленно? Нет кода.", "", " "], "rebuttal": [""]})");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("r: the review does not look like English"));
  EXPECT_EQ(parse_json(outcome.out)["review"]["sentences"].size(), 3U);
}

TEST(Pairs, RefusesBadInputByName) {
  const tests::Scratch scratch;
  fs::copy("models/pairs-lite", scratch.path("model"));
  fs::resize_file(scratch.path("model/weights.safetensors"), 100'000);
  const std::string own = scratch.write("own.txt", "Why?");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{scratch.path("gone.txt"), rebuttal_file}, "gone.txt: cannot open"},
      {{scratch.write("blank.txt", " \n"), rebuttal_file}, "blank.txt: the review is empty"},
      {{review_file, scratch.write("b.bin", std::string("ab\0\1cd", 6))}, "b.bin: is binary"},
      {{review_file, scratch.write("long.txt", replaced(std::string(2001, 'x'), "x", "Yes\n"))},
       "long.txt: the rebuttal has 2001 sentences"},
      {{review_file}, "review.txt:1: not a collection"},
      {{own, rebuttal_file, "-o", own}, "would overwrite it"},
      {{review_file, rebuttal_file, "-o", scratch.path("a.pdf")}, "a.pdf: the extension names no format"},
      {{review_file, rebuttal_file, "--model", scratch.path("model")}, "weights.safetensors: damaged"},
      {{review_file, rebuttal_file, "--device", "abacus"}, "'abacus' is not available"}};
  for (auto [arguments, message] : cases) {
    arguments.insert(arguments.begin(), "pairs");
    const Outcome outcome = run_argmine(arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_EQ(read_bytes(own), "Why?");
}

}  // namespace
}  // namespace argmine
