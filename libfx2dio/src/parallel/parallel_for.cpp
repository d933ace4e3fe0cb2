#include "parallel/parallel_for.hpp"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <thread>
#include <vector>

namespace fx2dio {
namespace {

int thread_limit() {
  const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  int wanted = 0;
  if (const char* text = std::getenv("FX2DIO_THREADS")) {
    std::from_chars(text, text + std::strlen(text), wanted);
  }
  return wanted > 0 ? std::min(wanted, cores) : cores;
}

/// The cores on which no loop is running.
std::atomic<int>& spare_cores() {
  static std::atomic<int> spare{thread_limit() - 1};
  return spare;
}

bool claim_core() {
  int spare = spare_cores().load();
  while (spare > 0) {
    if (spare_cores().compare_exchange_weak(spare, spare - 1)) return true;
  }
  return false;
}

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next{0};
  std::vector<std::exception_ptr> failures(count);
  const auto run_next = [&] {
    const std::size_t index = next++;
    if (index >= count) return false;
    try {
      work(index);
    } catch (...) {
      failures[index] = std::current_exception();
    }
    return true;
  };

  std::vector<std::jthread> helpers;
  do {
    // Cores fall free as other loops end, so ask again before each piece of work.
    while (next + helpers.size() + 1 < count && claim_core()) {
      helpers.emplace_back([&] {
        while (run_next()) continue;
        ++spare_cores();
      });
    }
  } while (run_next());

  // While this thread only waits, its core can serve the loops inside the helpers.
  const int lent = helpers.empty() ? 0 : 1;
  spare_cores() += lent;
  helpers.clear();
  spare_cores() -= lent;

  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace fx2dio
