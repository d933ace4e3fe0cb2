#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace fx2dio {

/// Returns a system call's result, or throws its failure as `std::system_error`.
template <class Result>
Result checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

/// Owns an open file.
class Descriptor {
 public:
  /// Takes the result of the call that opened it, and throws if that failed.
  explicit Descriptor(int result) : number_(checked(result)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  int number() const { return number_; }
  /// Some file systems tell of a failed write only here.
  void close() { checked(::close(std::exchange(number_, -1))); }

 private:
  int number_;
};

}  // namespace fx2dio
