#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace thaw::io {

/// Memory that is about to be filled for the first time costs far less in large pages.
void preferLargePages(void* start, std::size_t bytes);

/// Makes room for `count` items in a vector or string, on large pages.
template <class List>
void reserveOnLargePages(List& list, std::size_t count) {
  list.reserve(count);
  preferLargePages(list.data(), count * sizeof list[0]);
}

/// Puts everything that this process allocates from now on in large pages. It is for isolated work only.
void prepareForLargeWork();

class Channel;

/// Work for a child process. On Windows the child shares no memory with its caller, so the work has only its `input`.
using IsolatedWork = void (*)(Channel& channel, std::string_view input);

/// One end of the pipe from isolated work to its caller. carry() sends at one end and receives at the other, so one
/// function can list what crosses for both.
class Channel {
 public:
  /// The other end has gone.
  struct Broken {};

  Channel(std::FILE* pipe, bool sending) : pipe_(pipe), sending_(sending) {}

  /// Carries a plain value, or a string or vector of them, over the receiver's own. The sender must not change a long
  /// one afterwards, because the pipe borrows its memory.
  template <class T>
  void carry(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      carryBytes(&value, sizeof value);
    } else {
      static_assert(std::is_trivially_copyable_v<typename T::value_type>);
      std::size_t size = value.size();
      carry(size);
      if (value.size() != size) value.resize(value.capacity() < size ? 0 : std::min(value.size(), size));
      reserveOnLargePages(value, size);
      // Each piece is small enough to stay in the cache, and crosses while the other end works on the next.
      for (std::size_t done = 0; done < size;) {
        const std::size_t piece = std::min(size - done, kPieceBytes / sizeof value[0]);
        if (value.size() < done + piece) value.resize(done + piece);
        carryBytes(&value[done], piece * sizeof value[0]);
        done += piece;
      }
    }
  }

  template <class... T>
  void carryEach(T&... values) {
    (carry(values), ...);
  }

  template <class T, class CarryItem>
  void carry(std::vector<T>& list, CarryItem carryItem) {
    std::size_t size = list.size();
    carry(size);
    list.resize(size);
    for (T& item : list) carryItem(item);
  }

  /// Both ends call this after each step of the work that may throw. If it did, the receiver's call throws in its
  /// stead.
  void checkpoint();
  /// Runs `work` at the sending end, and reports an exception to the receiver's next checkpoint().
  void reportFailures(IsolatedWork work, std::string_view input);

  void flush() { std::fflush(pipe_); }
  /// Ends isolated work, without the time that freeing its memory piece by piece would take.
  void hangUp();

 private:
  static constexpr std::size_t kPieceBytes = 1 << 18;

  void carryBytes(void* bytes, std::size_t count);
  void transfer(void* bytes, std::size_t count);

  std::FILE* pipe_;
  bool sending_;
};

/// While it lives, isolated work may take only so much more memory and processor time.
class Allowance {
 public:
  /// A busy machine does not use up processor time. So many times as much real time ends work that waits for ever.
  static constexpr int kRealTimeFactor = 20;

  Allowance(double bytes, double seconds);
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance();

 private:
  std::size_t formerBytes_ = 0;
};

enum class Mishap : std::uint8_t { Crash, NoEnd, NoMemory };
/// Throws the BadInput for a file on which isolated work ended in this way.
[[noreturn]] void refuse(Mishap mishap);

/// Runs `work` in a child process, for a library that may crash, hang or allocate without end on a damaged file, while
/// `receive` takes what it sends. Throws BadInput if the child dies, or with the message of an exception that `work`
/// throws just before a Channel::checkpoint().
void isolate(IsolatedWork work, std::string_view input, const std::function<void(Channel&)>& receive);

/// Windows cannot fork, so there isolate() starts this program again. main() must call this first: in such a child it
/// does the work and never returns.
void serveIsolatedWork(int argc, char** argv);

}  // namespace thaw::io
