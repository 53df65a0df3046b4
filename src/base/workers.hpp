#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace thaw {

/// Threads that wait for loops. inParallel() starts its own each time, which takes longer than a loop of a few
/// microseconds does.
class Workers {
 public:
  Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  /// Calls `work`, which must not throw, with each number below `count`. One thread at a time may call it.
  void run(std::uint32_t count, const std::function<void(std::size_t)>& work);

 private:
  void serve();
  void drain();

  const std::function<void(std::size_t)>* work_ = nullptr;
  std::atomic<std::uint32_t> unclaimed_ = 0;
  std::atomic<std::uint32_t> unfinished_ = 0;
  std::atomic<std::uint32_t> loops_ = 0;
  std::atomic<bool> stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace thaw
