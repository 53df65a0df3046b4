// Isolated work runs in a second copy of this program, which is told on its standard input what to do.
#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <limits>
#include <thread>

#include "base/language.hpp"
#include "io/child_windows.hpp"
#include "io/isolate.hpp"

// This header needs <windows.h> before it.
#include <psapi.h>

namespace thaw::io {
namespace {

constexpr std::string_view kChildArgument = "--isolated-work";
/// The child's exit code is this plus its Mishap.
constexpr DWORD kFirstMishapCode = 100;
constexpr double kNoLimit = std::numeric_limits<double>::infinity();

/// What the child is to do. Its input follows.
struct Request {
  std::uintptr_t workOffset;  ///< From the start of the executable, which each process may load elsewhere.
  Language language;
  std::size_t inputBytes;
};

/// What the child's Allowance leaves it.
struct Limits {
  std::atomic<double> bytes = kNoLimit;
  std::atomic<double> processorSeconds = kNoLimit;
  std::atomic<double> realSeconds = kNoLimit;
} limits;

std::uintptr_t executableStart() { return reinterpret_cast<std::uintptr_t>(GetModuleHandleW(nullptr)); }

void endWith(Mishap mishap) { TerminateProcess(GetCurrentProcess(), kFirstMishapCode + static_cast<DWORD>(mishap)); }

double committedBytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return static_cast<double>(counters.PagefileUsage);
}

double processorSeconds() {
  FILETIME unused{};
  FILETIME kernel{};
  FILETIME user{};
  GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
  const auto seconds = [](FILETIME time) { return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 1e-7; };
  return seconds(kernel) + seconds(user);
}

double realSeconds() { return static_cast<double>(GetTickCount64()) * 1e-3; }

/// Makes an allocation fail if it would take this process past `bytes`.
void limitMemory(double bytes) {
  static const HANDLE job = [] {
    const HANDLE made = CreateJobObjectW(nullptr, nullptr);
    AssignProcessToJobObject(made, GetCurrentProcess());
    return made;
  }();
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limit{};
  if (bytes != kNoLimit) {
    limit.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limit.ProcessMemoryLimit = static_cast<SIZE_T>(bytes);
  }
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limit, sizeof limit);
  limits.bytes = bytes;
}

/// A job cannot limit real time, and Wine enforces none of a job's limits, so a thread of the child watches them all.
void watchLimits(HANDLE worker) {
  constexpr DWORD kPollMs = 10;
  while (WaitForSingleObject(worker, kPollMs) == WAIT_TIMEOUT) {
    if (processorSeconds() > limits.processorSeconds || realSeconds() > limits.realSeconds) endWith(Mishap::NoEnd);
    if (committedBytes() > limits.bytes) endWith(Mishap::NoMemory);
  }
  endWith(Mishap::Crash);  // Under Wine, a stack overflow ends only its own thread.
}

/// The parent reports a crash of this process, so it needs no dialog or message here.
void crashQuietly() {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG {
    endWith(Mishap::Crash);
    return EXCEPTION_EXECUTE_HANDLER;
  });
  _set_error_mode(_OUT_TO_STDERR);
  std::signal(SIGABRT, [](int) { endWith(Mishap::Crash); });
  std::freopen("NUL", "w", stderr);
}

void serve() {
  crashQuietly();
  // The channel takes the pipe for itself, so that nothing a library prints gets into it.
  std::FILE* pipe = _fdopen(_dup(_fileno(stdout)), "wb");
  std::freopen("NUL", "w", stdout);
  _setmode(_fileno(pipe), _O_BINARY);
  _setmode(_fileno(stdin), _O_BINARY);

  Channel fromParent(stdin, false);
  Request request{};
  fromParent.carry(request);
  std::string input(request.inputBytes, '\0');
  if (std::fread(input.data(), 1, input.size(), stdin) != input.size()) return;
  setLanguage(request.language);
  std::thread(watchLimits, OpenThread(SYNCHRONIZE, FALSE, GetCurrentThreadId())).detach();
  Channel channel(pipe, true);
  channel.reportFailures(reinterpret_cast<IsolatedWork>(executableStart() + request.workOffset), input);
  channel.hangUp();
}

}  // namespace

void preferLargePages(void* /*start*/, std::size_t /*bytes*/) {}

void prepareForLargeWork() {}

void Channel::carryBytes(void* bytes, std::size_t count) { transfer(bytes, count); }

void Channel::hangUp() {
  flush();
  TerminateProcess(GetCurrentProcess(), 0);
}

Allowance::Allowance(double bytes, double seconds) {
  limitMemory(committedBytes() + bytes);
  limits.processorSeconds = processorSeconds() + seconds;
  limits.realSeconds = realSeconds() + kRealTimeFactor * seconds;
}

Allowance::~Allowance() {
  limitMemory(kNoLimit);
  limits.processorSeconds = limits.realSeconds = kNoLimit;
}

void isolate(IsolatedWork work, std::string_view input, const std::function<void(Channel&)>& receive) {
  WindowsChild child(ownProgram(), {kChildArgument.begin(), kChildArgument.end()});
  try {
    Channel toChild(child.input(), true);
    Request request{reinterpret_cast<std::uintptr_t>(work) - executableStart(), language(), input.size()};
    toChild.carry(request);
    std::fwrite(input.data(), 1, input.size(), child.input());
    toChild.flush();
    Channel channel(child.output(), false);
    receive(channel);
  } catch (const Channel::Broken&) {
    const DWORD mishap = child.wait() - kFirstMishapCode;
    refuse(mishap <= static_cast<DWORD>(Mishap::NoMemory) ? static_cast<Mishap>(mishap) : Mishap::Crash);
  }
}

void serveIsolatedWork(int argc, char** argv) {
  if (argc != 2 || argv[1] != kChildArgument) return;
  try {
    serve();
  } catch (...) {
    // The parent finds the pipe closed.
  }
  endWith(Mishap::Crash);
}

}  // namespace thaw::io
