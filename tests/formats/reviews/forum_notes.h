#pragma once

#include "formats/reviews/openreview/openreview.h"
#include "helpers.h"
#include "support/json.h"

// Invented notes of the forum "f", as OpenReview's second API gives them.
namespace argmine::tests {

inline Json paper_groups(const std::vector<std::string>& names) {
  Json ids = Json::array();
  for (const std::string& name : names)
    ids.push_back(name == "everyone" || name[0] == '~' ? name : "Example.org/2025/Submission7/" + name);
  return ids;
}

inline Json forum_note(const std::string& id, const std::string& parent, const std::string& kind,
                       const std::string& signer, const Json& content) {
  Json note = {{"id", id},
               {"forum", "f"},
               {"replyto", parent},
               {"invitations", paper_groups({"-/" + kind})},
               {"signatures", paper_groups({signer})},
               {"tcdate", 1000}};
  for (const auto& [name, value] : content.items()) note["content"][name]["value"] = value;
  return note;
}

// Its id is its reviewer's.
inline Json forum_review(const std::string& id, Json more = Json::object()) {
  more["weaknesses"] = "Lemma 2 has no proof.";
  return forum_note(id, "f", "Official_Review", "Reviewer_" + id, more);
}

inline Json forum_reply(const std::string& id, const std::string& parent, const std::string& title = "") {
  return forum_note(id, parent, "Official_Comment", "Authors",
                    {{"title", title}, {"comment", "We added " + id}});
}

inline Json with_member(Json object, const std::string& key, Json value) {
  object[key] = std::move(value);
  return object;
}

inline Json read_by(Json note, const std::vector<std::string>& readers) {
  return with_member(std::move(note), "readers", paper_groups(readers));
}

inline formats::Forum forum_of(const std::vector<Json>& notes) {
  return formats::read_forums(Json(notes).dump()).at(0);
}

inline std::vector<std::string> note_ids(const std::vector<formats::ForumNote>& notes) {
  std::vector<std::string> ids;
  ids.reserve(notes.size());
  for (const formats::ForumNote& note : notes) ids.push_back(note.id);
  return ids;
}

// Every text that can reach a user from it.
inline std::string all_words(const formats::Forum& forum) {
  std::string words = forum.title;
  for (const std::string& notice : forum.notices) words += notice;
  for (const formats::ForumNote& note : forum.general) words += note.title + note.text;
  for (const formats::ForumReview& review : forum.reviews) {
    words += review.text + review.rating + review.follow_up;
    for (const formats::ForumNote& note : review.replies) words += note.title + note.text;
  }
  return words;
}

}  // namespace argmine::tests
