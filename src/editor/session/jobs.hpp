#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <string>

namespace thaw::editor {

/// Runs slow work off the UI thread, one job at a time and in order.
class Jobs {
 public:
  using Progress = std::atomic<float>;
  /// What is left to do on the UI thread. May be empty.
  using Finish = std::function<void()>;
  using Work = std::function<Finish(Progress&)>;

  void add(std::string label, Work work) {
    queue_.push_back({std::move(label), std::move(work)});
    startNext();
  }

  /// Finishes the first job if its work is done, or throws what it threw. With `wait`, it waits for that.
  void poll(bool wait = false) {
    if (!busy() || (!wait && running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)) return;
    std::future<Finish> done = std::move(running_);
    done.wait();
    queue_.pop_front();
    startNext();
    if (const Finish finish = done.get()) finish();
  }

  [[nodiscard]] bool busy() const { return !queue_.empty(); }
  [[nodiscard]] const std::string& label() const { return queue_.front().label; }
  [[nodiscard]] float progress() const { return progress_; }

 private:
  struct Job {
    std::string label;
    Work work;
  };

  void startNext() {
    if (running_.valid() || !busy()) return;
    progress_ = 0;
    running_ = std::async(std::launch::async, std::cref(queue_.front().work), std::ref(progress_));
  }

  std::deque<Job> queue_;
  Progress progress_ = 0;
  std::future<Finish> running_;  ///< It is declared last, so its thread ends before the queue is destroyed.
};

}  // namespace thaw::editor
