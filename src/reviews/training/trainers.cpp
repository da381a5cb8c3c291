// How each shipped model of reviews is trained.
#include "learning/registry.h"
#include "reviews/training/labels.h"
#include "reviews/training/letters.h"
#include "reviews/training/matcher.h"
#include "reviews/training/span_grid.h"

namespace argmine::reviews {
namespace {

const learning::Registry<learning::Trainer> span_grid_trainer("pairs", "span-grid",
                                                              trainer_for(train_span_grid));
const learning::Registry<learning::Trainer> matcher_trainer("matcher", "bi-encoder", {train_matcher});
const learning::Registry<learning::Trainer> letter_trainer("letters", "two-readings", {letters::train});
const learning::Registry<learning::Trainer> label_trainer("labels", "bilstm", {labels::train});

}  // namespace
}  // namespace argmine::reviews
