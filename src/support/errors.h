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

// Any exception as people should read it. Memory that ran out gets one message, whoever asked for it.
Error as_error(const std::exception& thrown);

// Runs the body of a public function, which throws nothing but Error.
template <typename Work>
decltype(auto) in_public(Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const std::exception& thrown) {
    throw as_error(thrown);
  }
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
