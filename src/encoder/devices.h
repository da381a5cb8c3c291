#pragma once

#include <string>

#include "encoder/network.h"

namespace argmine::encoder {

// What libtorch adds to the encoders. It sets these as it is loaded.
struct Devices {
  bool (*has_gpu)() = nullptr;
  decltype(&open_network) open = nullptr;
};
Devices& devices();

// Any device but the CPU loads libtorch, and is bad input where that finds no GPU.
void check_device(const std::string& device);

}  // namespace argmine::encoder
