#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>

#include "argmine/error.h"

namespace argmine {

// throw bad_input("{}:{}: the review is empty", path, line);
template <typename... Args>
Error bad_input(fmt::format_string<Args...> format, Args&&... args) {
  return {Error::Kind::bad_input, fmt::format(format, std::forward<Args>(args)...)};
}

template <typename... Args>
Error failure(fmt::format_string<Args...> format, Args&&... args) {
  return {Error::Kind::failure, fmt::format(format, std::forward<Args>(args)...)};
}

// Runs `work`, and puts `place` in front of the message of any Error that it throws.
template <typename Work>
decltype(auto) at_place(const std::string& place, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Error& error) {
    throw Error(error.kind(), place + ": " + error.what());
  }
}

}  // namespace argmine
