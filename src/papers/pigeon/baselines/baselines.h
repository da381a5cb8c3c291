#pragma once

#include "papers/pigeon/tagging/kinds.h"

// The models that PIGEON's Table 1 compares it with, as far as that paper describes them.
namespace argmine::reviews::pigeon {

// PL-H-LSTM-CRF and MT-H-LSTM-CRF (Cheng et al. 2020).
std::shared_ptr<Network> make_h_lstm_crf(const Parts& parts);
// MLMC (Cheng et al. 2021).
std::shared_ptr<Network> make_mlmc(const Parts& parts);
// MGF (Bao et al. 2021).
std::shared_ptr<Network> make_mgf(const Parts& parts);
// MRC-APE (Bao et al. 2022).
std::shared_ptr<Network> make_mrc_ape(const Parts& parts);

}  // namespace argmine::reviews::pigeon
