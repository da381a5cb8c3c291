#include "text/prose.h"

#include "helpers.h"

namespace argmine::text {
namespace {

TEST(Prose, IsNotJsonInAnyLayout) {
  for (const char* json : {R"({"notes": []})", "[\n  {\n \"id\"\n: 1}]", "My essays\n{\"text\": \"So.\"}\n",
                           R"(["One.", "Two."])", "```json\n{\"a\": 1}\n```"})
    EXPECT_EQ(kind_of_data(json), "JSON") << json;
}

TEST(Prose, IsNotATable) {
  for (const char* table :
       {"id,text\n1,\"We should, too.\nYes.\"\n2,No.\n", "Class 7;\r\nName;Essay text\r\n\r\nAda;Walk.\r\n",
        ",review,rebuttal\n0,Slow.,Fast.\n", "Slow.\tO\tO\tReview\t7\nNo.\tO\tO\tReply\t7\n"})
    EXPECT_EQ(kind_of_data(table), "a table") << table;
}

TEST(Prose, MayHaveCommasTabsBracketsAndATableInIt) {
  for (const char* prose :
       {"Dear editor,\nThank you,\nAda", "1.\tIt is slow.\n2.\tIt is long.\n3.\tFix it.",
        "First, walk\nThen, run\n", "\tIt is slow.\n\tIt is long.", "[1] is wrong. {\"a\": 1} is its output.",
        "[\"Quoted\"] is a list.", "We ran it again.\n\n| a | b |\n|---|---|\n| 1 | 2 |",
        "Q1\tIt is slow.\nA1\tIt is not.", "I have\n3 points to answer: speed, size and cost."})
    EXPECT_EQ(kind_of_data(prose), "") << prose;
}

}  // namespace
}  // namespace argmine::text
