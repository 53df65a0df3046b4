#include "io/child_windows.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <system_error>
#include <vector>

namespace thaw::io {
namespace {

constexpr DWORD kPipeBytes = 1 << 20;
constexpr DWORD kLongestPath = 32768;

void require(bool succeeded) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), "cannot start");
}

struct Pipe {
  Pipe() {
    HANDLE readEnd = nullptr;
    HANDLE writeEnd = nullptr;
    require(CreatePipe(&readEnd, &writeEnd, nullptr, kPipeBytes));
    reading.reset(readEnd);
    writing.reset(writeEnd);
  }

  WindowsHandle reading{nullptr, CloseHandle};
  WindowsHandle writing{nullptr, CloseHandle};
};

/// A copy that a child can inherit. It is null if the handle is not open.
WindowsHandle inheritable(HANDLE handle) {
  HANDLE copy = nullptr;
  if (handle != INVALID_HANDLE_VALUE)
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
  return {copy, CloseHandle};
}

std::FILE* streamOf(WindowsHandle handle, const char* mode) {
  std::FILE* stream = _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()), _O_BINARY), mode);
  require(stream != nullptr);
  return stream;
}

/// Starts it suspended, with these standard input, output and error. The last may be null.
PROCESS_INFORMATION startSuspended(const Path& program, const std::wstring& arguments, std::array<HANDLE, 3> standard) {
  // Without a list it would inherit the pipes of a child that another thread is starting, and keep them open.
  SIZE_T listBytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &listBytes);
  std::vector<std::byte> list(listBytes);
  STARTUPINFOEXW start{};
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data());
  require(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &listBytes));
  require(UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, standard.data(),
                                    (standard[2] != nullptr ? 3 : 2) * sizeof(HANDLE), nullptr, nullptr));
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
  start.StartupInfo.hStdInput = standard[0];
  start.StartupInfo.hStdOutput = standard[1];
  start.StartupInfo.hStdError = standard[2];

  const bool hasConsole = GetConsoleCP() != 0;
  const DWORD flags = CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT | (hasConsole ? 0 : CREATE_NO_WINDOW);
  std::wstring line = L'"' + program.native() + L"\" " + arguments;
  PROCESS_INFORMATION started{};
  require(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags, nullptr, nullptr,
                         &start.StartupInfo, &started));
  DeleteProcThreadAttributeList(start.lpAttributeList);
  return started;
}

}  // namespace

Path ownProgram() {
  std::wstring name(kLongestPath, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), kLongestPath));
  return name;
}

WindowsChild::WindowsChild(const Path& program, const std::wstring& arguments) {
  job_.reset(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  require(SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));

  Pipe in;
  Pipe out;
  input_.reset(streamOf(std::move(in.writing), "wb"));
  output_.reset(streamOf(std::move(out.reading), "rb"));
  const PROCESS_INFORMATION started =
      startSuspended(program, arguments,
                     {inheritable(in.reading.get()).get(), inheritable(out.writing.get()).get(),
                      inheritable(GetStdHandle(STD_ERROR_HANDLE)).get()});
  process_.reset(started.hProcess);
  const WindowsHandle thread(started.hThread, CloseHandle);
  AssignProcessToJobObject(job_.get(), process_.get());
  ResumeThread(thread.get());
}

DWORD WindowsChild::wait() {
  input_.reset();
  output_.reset();
  WaitForSingleObject(process_.get(), INFINITE);
  DWORD code = 1;
  GetExitCodeProcess(process_.get(), &code);
  return code;
}

}  // namespace thaw::io
