// Isolated work runs in a fork of this process, under resource limits.
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <memory>
#include <system_error>

#include "io/isolate.hpp"

namespace thaw::io {
namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void failToStart() { throw std::system_error(errno, std::generic_category(), "cannot start a reader"); }

/// Returns the limit that there was.
rlim_t limitMemory(const std::function<rlim_t(rlim_t)>& change) {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  const rlimit changed{change(limit.rlim_cur), limit.rlim_max};
  setrlimit(RLIMIT_AS, &changed);
  return limit.rlim_cur;
}

void limitTime(time_t seconds) {
  const itimerval timer{{}, {seconds, 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
  alarm(static_cast<unsigned>(Allowance::kRealTimeFactor * seconds));
}

void runChild(IsolatedWork work, std::string_view input, std::FILE* pipe) noexcept {
  // The parent reports a crash of this process, so it needs no handler, core file or message here.
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPROF, SIGALRM}) std::signal(signal, SIG_DFL);
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  Channel channel(pipe, true);
  try {
    channel.reportFailures(work, input);
  } catch (...) {
    _exit(1);
  }
  channel.hangUp();
}

class Child {
 public:
  explicit Child(pid_t id) : id_(id) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ > 0) stop();
  }

  /// Returns the signal that ended it.
  int stop() {
    kill(id_, SIGKILL);
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
    id_ = 0;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  }

 private:
  pid_t id_;
};

}  // namespace

void preferLargePages(void* start, std::size_t bytes) {
  constexpr std::size_t kLargePage = 2 << 20;
  if (std::align(kLargePage, kLargePage, start, bytes) != nullptr)
    madvise(start, bytes - bytes % kLargePage, MADV_HUGEPAGE);
}

void prepareForLargeWork() {
  constexpr std::size_t kStretchBytes = 512 << 20;
  malloc_trim(0);  // Otherwise each free page would be copied from the parent when it is first used.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  char* stretch = static_cast<char*>(std::malloc(kStretchBytes));
  const std::size_t heapBytes = mallinfo2().arena;
  if (stretch != nullptr) preferLargePages(stretch + kStretchBytes - heapBytes, heapBytes);
  std::free(stretch);
}

void Channel::carryBytes(void* bytes, std::size_t count) {
  ssize_t lent = 0;
  if (sending_ && count >= kPieceBytes / 2) {
    // Lending the pipe the pages themselves saves a copy.
    flush();
    const iovec pages{bytes, count};
    lent = std::max<ssize_t>(vmsplice(fileno(pipe_), &pages, 1, 0), 0);
  }
  transfer(static_cast<char*>(bytes) + lent, count - lent);
}

void Channel::hangUp() {
  flush();
  _exit(0);
}

Allowance::Allowance(double bytes, double seconds) {
  double pagesHeld = 0;
  if (!(std::ifstream("/proc/self/statm") >> pagesHeld)) pagesHeld = 1e12;
  const auto most = static_cast<rlim_t>(pagesHeld * getpagesize() + bytes);
  formerBytes_ = limitMemory([&](rlim_t former) { return std::min(former, most); });
  limitTime(static_cast<time_t>(seconds));
}

Allowance::~Allowance() {
  limitMemory([&](rlim_t) { return formerBytes_; });
  limitTime(0);
}

void isolate(IsolatedWork work, std::string_view input, const std::function<void(Channel&)>& receive) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) failToStart();
  fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
  Stream in(fdopen(ends[0], "r"), std::fclose);
  Stream out(fdopen(ends[1], "w"), std::fclose);
  const pid_t id = in && out ? fork() : -1;
  if (id < 0) failToStart();
  if (id == 0) {
    in.reset();
    runChild(work, input, out.get());
  }
  out.reset();
  Child child(id);
  try {
    Channel channel(in.get(), false);
    receive(channel);
  } catch (const Channel::Broken&) {
    const int signal = child.stop();
    refuse(signal == SIGPROF || signal == SIGALRM ? Mishap::NoEnd : Mishap::Crash);
  }
}

void serveIsolatedWork(int /*argc*/, char** /*argv*/) {}

}  // namespace thaw::io
