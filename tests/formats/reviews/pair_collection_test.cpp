#include "formats/reviews/pair_collection.h"

#include "formats/reviews/pairs_json.h"
#include "helpers.h"
#include "support/errors.h"
#include "support/random.h"

namespace argmine::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using tests::refusal;

const std::string rr_document =
    "Nice work.\tO\tO\tReview\t7\n"
    "<sep> <sep> It‚Äôs slow.\tB-Review\tB-1\tReview\t7\n"
    "Why?\tI-Review\tI-2\tReview\t7\n"
    "<sep> -<tab>No code.\tB-Review\tB-2\tReview\t7\n"
    "<sep> &gt; Why?\tI-Reply\tI-2\tReply\t7\n"
    "<sep> It is fast.\tB-Reply\tB-1\tReply\t7\n";

// Each record's id, or the error in its place.
std::vector<std::string> read_all(const std::string& path) {
  std::vector<std::string> seen;
  PairCollection collection(path);
  while (true) {
    try {
      const auto record = collection.next();
      if (!record) return seen;
      seen.push_back(record->document.id);
    } catch (const Error& error) {
      seen.emplace_back(error.what());
    }
  }
}

class Collection : public testing::Test {
 protected:
  PairRecord first(const std::string& bytes) {
    return PairCollection(scratch.write("in", bytes)).next().value();
  }

  tests::Scratch scratch;
};

TEST_F(Collection, RestoresTheTextOfRr) {
  const PairRecord record = first(rr_document);
  EXPECT_EQ(record.labelling, Labelling::standard);
  EXPECT_EQ(record.document.review.text, "Nice work.\n\nIt’s slow. Why?\n-\tNo code.");
  EXPECT_EQ(record.document.review.arguments[0].text, "It’s slow. Why?");
  // A span starts only at a B, and keeps its first sentence's number.
  ASSERT_EQ(record.document.rebuttal.arguments.size(), 1U);
  EXPECT_THAT(record.document.pairs, ElementsAre(ArgumentPair{0, 0}));
  EXPECT_THAT(record.document.unanswered(), ElementsAre(1));
}

TEST_F(Collection, KnowsRrsFirstRelease) {
  const PairRecord record = first("Cons:[line_break_token]Slow.\tB-Review\tB-1\tReview\t7\r\n");
  EXPECT_EQ(record.labelling, Labelling::first_release);
  EXPECT_EQ(record.document.review.text, "Cons:\nSlow.");
}

TEST_F(Collection, GoesOnAfterABrokenRrDocument) {
  EXPECT_THAT(read_all(scratch.write(
                  "rr.txt", rr_document + "\nFine.\tO\tO\tReview\t8\nBad.\tO\nMore.\tO\tO\tReply\t8\n\n" +
                                rr_document)),
              ElementsAre("7-1", HasSubstr("rr.txt:9: an RR line needs 5"), "7-3"));
}

TEST_F(Collection, ReadsRrWithoutItsEmptyLinesOrWithDoubledCarriageReturns) {
  EXPECT_THAT(read_all(scratch.write("a.txt", rr_document + rr_document)), ElementsAre("7-1", "7-2"));
  std::string doubled;
  for (const char c : rr_document) doubled += c == '\n' ? "\r\r\n" : std::string(1, c);
  EXPECT_EQ(first(doubled).document, first(rr_document).document);
  EXPECT_THAT(read_all(scratch.write("b.txt", "Slow.\tO\tO\tReview\t7\n\nFast.\tO\tO\tReply\t7\n")),
              ElementsAre("7-1", HasSubstr("the empty line before it may be a stray")));
}

TEST_F(Collection, ReadsRrThatASpreadsheetHasSaved) {
  const PairRecord record =
      first("\"Why \"\"fast\"\"?\"\tO\tO\tReview\t7\n\"A quotation.\"\tO\tO\tReply\t7\n");
  EXPECT_EQ(record.document.review.text, "Why \"fast\"?");
  EXPECT_EQ(record.document.rebuttal.text, "\"A quotation.\"");
}

TEST_F(Collection, ReadsANamedEncodingAndElseRefusesTheBadLineAlone) {
  const std::string path = scratch.write("a.jsonl",
                                         "{\"id\": \"\xDF\", \"review\": \"Slow.\", \"rebuttal\": \"\"}\n"
                                         R"({"id": "z", "review": "Slow.", "rebuttal": ""})");
  EXPECT_EQ(PairCollection(path, "windows-1251").next()->document.id, "Я");
  EXPECT_THAT(read_all(path), ElementsAre(HasSubstr("a.jsonl:1: column 9: the byte 0xDF"), "z"));
}

TEST_F(Collection, ReadsValidJsonInAnyLayout) {
  const std::vector<std::string> tokens = {"[",
                                           "{",
                                           R"("id")",
                                           ":",
                                           R"("a")",
                                           ",",
                                           R"("review")",
                                           ":",
                                           "[",
                                           R"("}{\"")",
                                           "]",
                                           ",",
                                           R"("rebuttal")",
                                           ":",
                                           "{",
                                           R"("text")",
                                           ":",
                                           R"("")",
                                           "}",
                                           "}",
                                           ",",
                                           "{",
                                           R"("id":"b","review":"So.")",
                                           ",",
                                           R"("rebuttal":"")",
                                           "}",
                                           "]"};
  Random random({1});
  for (int trial = 0; trial < 200; ++trial) {
    std::string json;
    for (const std::string& token : tokens)
      json += token + std::array{"", "", "\n", "\r\n  ", " "}[random.next() % 5];
    ASSERT_THAT(read_all(scratch.write("a.json", json)), ElementsAre("a", "b")) << json;
  }
}

TEST_F(Collection, StreamsAListOnOneLineThatIsPastTheLimitOfADocument) {
  const Json record = {{"review", "Slow."}, {"rebuttal", ""}, {"paper", std::string(2'000'000, 'a')}};
  EXPECT_THAT(read_all(scratch.write("a.json", Json{record, record, {{"id", "x"}}, record}.dump())),
              ElementsAre("1", "2", HasSubstr("a.json:1 (item 3): the record has no"), "4"));
}

TEST_F(Collection, LosesNoRecordAfterALineThatIsTornAnywhere) {
  const std::string line = R"({"id": "a", "review": ["Slow.", "Why?"], "rebuttal": {"text": ""}})";
  for (std::size_t size = 1; size < line.size(); ++size) {
    EXPECT_THAT(read_all(scratch.write(
                    "a.jsonl", line + "\n" + line.substr(0, size) + "\n" + line + "\n" + line + "\n{}")),
                ElementsAre("a", HasSubstr("a.jsonl:2: not valid JSON"), "a", "a",
                            HasSubstr("a.jsonl:5: the record")))
        << size;
  }
}

TEST_F(Collection, NamesAFieldOfTheWrongTypeOrRange) {
  const Json sound = to_json(first(rr_document).document);
  for (const auto& [path, value] :
       std::vector<std::pair<std::string, Json>>{{"/pairs/0/probability", "0.5"},
                                                 {"/review/arguments/0/answered", 1.5},
                                                 {"/review/arguments/0/probability", -1},
                                                 {"/review/sentences/0/labels", "x"},
                                                 {"/unanswered", 1},
                                                 {"/model", 3},
                                                 {"/format", "1"},
                                                 {"/id", true}}) {
    Json record = sound;
    record[Json::json_pointer(path)] = value;
    EXPECT_THAT(refusal([&] { from_pairs_json(record); }),
                HasSubstr('"' + path.substr(path.rfind('/') + 1) + "\" must be"));
  }
  Json record = sound;
  record["unanswered"] = {7};
  EXPECT_THAT(refusal([&] { from_pairs_json(record); }), HasSubstr("unanswered[0]: it must be the index"));
}

TEST(ParseJson, KeepsTheOrderOfKeysAndTheLastOfTwoValues) {
  EXPECT_EQ(parse_json(R"({"b": 1, "a": [null, {"c": -2.5, "c": true}], "b": "x"})").dump(),
            R"({"b":"x","a":[null,{"c":true}]})");
  std::string many = "{";
  for (int key = 0; key < 400'000; ++key) many += fmt::format("\"{}\":0,", key);
  EXPECT_EQ(parse_json(many + R"("last":1})").size(), 400'001U);
}

TEST_F(Collection, ReadsDisapereWithKeysInAnyCaseAndNulls) {
  const PairRecord record = first(R"({
      "Metadata": {"Review_ID": "r1"}, "Rebuttal_Sentences": [],
      "REVIEW_SENTENCES": [{"Text": "Add code.", "Suffix": null, "Review_Action": "arg_request"}]})");
  EXPECT_EQ(record.document.id, "r1");
  EXPECT_EQ(record.document.review.arguments.at(0).text, "Add code.");
}

TEST_F(Collection, GoesOnAfterBrokenJsonLines) {
  const std::string lines = R"({"id": "a", "review": "Slow.", "rebutt
{"ID": 7, "Review": ["Slow.", ""], "Rebuttal": ""}

{"review": "Slow."}
{"review": " ", "rebuttal": "Fast."}
{"review": [1], "rebuttal": "Fast."}
)" + std::string(201, '[') + "\n" +
                            R"({"id": "z", "review": "Slow.", "rebuttal": null})";
  EXPECT_THAT(read_all(scratch.write("a.jsonl", lines)),
              ElementsAre(HasSubstr("a.jsonl:1: not valid JSON"), "7",
                          HasSubstr(":4: the record has no \"rebuttal\""),
                          HasSubstr(":5: the review is empty"), HasSubstr(":6: \"review\": must be a string"),
                          HasSubstr(":7: JSON is nested past the limit of 200"), "z"));
}

TEST_F(Collection, RefusesABinaryFileOnceAndABinaryLineAlone) {
  const std::string line = R"({"review": "Slow.", "rebuttal": ""})" + std::string("\n");
  const std::string binary("\1\0\2\n", 4);
  EXPECT_THAT(read_all(scratch.write("a.jsonl", line + binary + line)),
              ElementsAre("1", HasSubstr("a.jsonl:2: is binary"), "2"));
  EXPECT_THAT(refusal([&] { read_all(scratch.write("b.jsonl", binary + binary)); }),
              HasSubstr("b.jsonl: is binary"));
}

TEST_F(Collection, RefusesRecordsPastALimit) {
  const Json many = {{"review", std::vector<std::string>(2001, "Slow.")}, {"rebuttal", ""}};
  const Json large = {{"review", std::string(5'000'000, 'a')}, {"rebuttal", ""}};
  EXPECT_THAT(read_all(scratch.write("a.jsonl", many.dump() + "\n" + large.dump() + "\n" +
                                                    R"({"id": "z", "review": "Slow.", "rebuttal": ""})")),
              ElementsAre(HasSubstr("2001 sentences, past the limit of 2000"),
                          HasSubstr(":2: larger than the limit"), "z"));
}

TEST_F(Collection, ReadsListsIndentedJsonUtf16AndFolders) {
  const Json records = {{{"id", "a"}, {"review", "Slow."}, {"rebuttal", ""}},
                        {{"id", "b"}, {"review", "{[\""}, {"rebuttal", ""}}};
  std::string wide = "\xFF\xFE";
  for (const char c : records[0].dump() + "\r\n" + records[1].dump()) wide += std::string{c, '\0'};
  scratch.write("in/1 list.json", records.dump());
  scratch.write("in/2 indented.json", records.dump(2));
  scratch.write("in/é/3.jsonl", wide);
  scratch.write("in/notes.txt", "Not a collection.");
  EXPECT_THAT(read_all(scratch.path("in")),
              ElementsAre("a", "b", "a", "b", HasSubstr("notes.txt:1: not a collection"), "a", "b"));
}

TEST_F(Collection, DerivesArgumentsFromDisapere) {
  const PairRecord record = first(R"({
      "metadata": {"review_id": "r1"}, "review_sentences": [
      {"text": "Nice.", "suffix": "\n", "review_action": "arg_evaluative", "polarity": "pol_positive"},
      {"text": "Slow.", "suffix": "", "review_action": "arg_evaluative", "polarity": "pol_negative"},
      {"text": "Add code.", "suffix": "", "review_action": "arg_request"}], "rebuttal_sentences": [
      {"text": "Q: Slow", "rebuttal_action": "rebuttal_structuring", "alignment": ["context_sentences", [1]]},
      {"text": "No.", "rebuttal_action": "rebuttal_answer", "alignment": ["context_sentences", [1]]},
      {"text": "Fast.", "rebuttal_action": "rebuttal_answer", "alignment": ["context_sentences", [1]]}]})");
  EXPECT_EQ(record.document.id, "r1");
  EXPECT_EQ(record.document.review.arguments.at(0).text, "Slow.");
  EXPECT_EQ(record.document.rebuttal.arguments.at(0).text, "No. Fast.");
  EXPECT_THAT(record.document.unanswered(), ElementsAre(1));
}

TEST_F(Collection, ReadsBackWhatItWrites) {
  ArgumentPairs document = first(rr_document).document;
  document.model = "lite";
  document.review.arguments[1].status = Status::unsure;
  document.review.arguments[1].answered = 0.5;
  EXPECT_EQ(from_pairs_json(to_json(document)).document, document);
}

TEST(JsonLine, HoldsNoKindOfLineBreak) { EXPECT_EQ(json_line("é\n\u2028"), "\"é\\n\\u2028\"\n"); }

TEST_F(Collection, TakesCorrectionsInAnyOrderAndRefusesImpossibleOnes) {
  Json record = parse_json(
      R"({"review": {"text": "One. Two. Three.", "arguments": [{"first": 2, "last": 2}, {"start": 0, "end": 9}]},
      "rebuttal": {"text": "Yes.", "arguments": [{"first": 0, "last": 0}]}, "pairs": [{"review": 0, "rebuttal": 0}]})");
  const ArgumentPairs document = from_pairs_json(record).document;
  EXPECT_EQ(document.review.arguments[0].text, "One. Two.");
  EXPECT_THAT(document.pairs, ElementsAre(ArgumentPair{1, 0}));

  record["pairs"][0]["rebuttal"] = 1U;
  EXPECT_THAT(refusal([&] { from_pairs_json(record); }),
              HasSubstr("pairs[0]: the rebuttal has no argument 1"));
  record["review"]["arguments"][0]["first"] = 1U;
  EXPECT_THAT(refusal([&] { from_pairs_json(record); }), HasSubstr("overlaps"));
  record["review"]["arguments"][0]["last"] = 3U;
  EXPECT_THAT(refusal([&] { from_pairs_json(record); }), HasSubstr("\"review\": arguments[0]"));
}

}  // namespace
}  // namespace argmine::formats
