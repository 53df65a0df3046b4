#pragma once

#include <windows.h>

#include <cstdio>
#include <memory>
#include <string>

#include "io/file.hpp"

namespace thaw::io {

using WindowsHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// The executable of this process.
Path ownProgram();

/// A program that runs with no shell and no console window, and with pipes for its standard input and output. It is in
/// a job object, so it ends with this object, or with this process if that is killed.
class WindowsChild {
 public:
  /// Throws std::system_error if it cannot be started.
  WindowsChild(const Path& program, const std::wstring& arguments);

  [[nodiscard]] std::FILE* input() const { return input_.get(); }
  [[nodiscard]] std::FILE* output() const { return output_.get(); }
  /// Closes both pipes, waits for it, and returns its exit code.
  DWORD wait();

 private:
  using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  Stream input_{nullptr, std::fclose};
  Stream output_{nullptr, std::fclose};
  WindowsHandle process_{nullptr, CloseHandle};
  WindowsHandle job_{nullptr, CloseHandle};
};

}  // namespace thaw::io
