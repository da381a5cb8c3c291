#pragma once

#include <functional>
#include <mutex>
#include <optional>

namespace argmine::reviews::pigeon {

// A value that is made when some thread first needs it. With a warm cache, many are never needed.
template <typename T>
class Lazy {
 public:
  explicit Lazy(std::function<T()> make) : make_(std::move(make)) {}

  const T& operator*() const {
    const std::lock_guard lock(mutex_);
    if (!value_) value_.emplace(make_());
    return *value_;
  }

 private:
  std::function<T()> make_;
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace argmine::reviews::pigeon
