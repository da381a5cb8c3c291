// PIGEON, and the models that its paper compares it with.
#include "learning/registry.h"
#include "papers/pigeon/baselines/baselines.h"
#include "papers/pigeon/network/pigeon.h"
#include "papers/pigeon/training/probe_fitting.h"
#include "papers/pigeon/training/training.h"

namespace argmine::reviews::pigeon {
namespace {

struct Tagger {
  Tagger(const std::string& name, MakeNetwork make)
      : network("pairs", name, make),
        model("pairs", name, open_tagger),
        trainer("pairs", name, trainer_for(train)) {}

  learning::Registry<MakeNetwork> network;
  learning::Registry<OpenPairModel> model;
  learning::Registry<learning::Trainer> trainer;
};

const learning::Registry<learning::Trainer> probe_trainer("probe", "distilled", {train_probe});

const Tagger taggers[] = {{"pigeon", make_pigeon},
                          {"h-lstm-crf", make_h_lstm_crf},
                          {"mlmc", make_mlmc},
                          {"mgf", make_mgf},
                          {"mrc-ape", make_mrc_ape}};

}  // namespace
}  // namespace argmine::reviews::pigeon
