#pragma once

#include <cstdio>
#include <exception>
#include <string>
#include <vector>

namespace thaw::editor {

/// Messages that show over the scene for a while.
class Notices {
 public:
  struct Notice {
    std::string text;
    bool isFault;
    double secondsLeft;
  };

  void say(const std::string& text) { add({text, false, 4}); }
  void warn(const std::string& text) {
    if (add({text, true, 15})) std::fprintf(stderr, "thaw: %s\n", text.c_str());
  }

  /// Runs `work`, and shows what it throws instead of letting it close the window.
  template <class Work>
  bool attempt(Work&& work) {
    try {
      work();
      return true;
    } catch (const std::exception& error) {
      warn(error.what());
      return false;
    }
  }

  void age(double seconds) {
    for (Notice& notice : shown_) notice.secondsLeft -= seconds;
    std::erase_if(shown_, [](const Notice& notice) { return notice.secondsLeft <= 0; });
  }
  void clear() { shown_.clear(); }
  [[nodiscard]] const std::vector<Notice>& shown() const { return shown_; }

 private:
  static constexpr std::size_t kMostShown = 4;

  /// Returns false if the same message is showing already.
  bool add(const Notice& notice) {
    const bool isNew = std::erase_if(shown_, [&](const Notice& old) { return old.text == notice.text; }) == 0;
    shown_.push_back(notice);
    if (shown_.size() > kMostShown) shown_.erase(shown_.begin());
    return isNew;
  }

  std::vector<Notice> shown_;
};

}  // namespace thaw::editor
