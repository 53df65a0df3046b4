/* thaw.com, which runs the thaw.exe beside it and waits for it. thaw.exe opens no console, so a shell would not wait for
   it or learn its exit status. A shell takes `thaw` to mean this file, because it tries .com before .exe. */
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

enum { kLongestPath = 32768 };

/* Ctrl+C also reaches thaw.exe, which decides when to end. */
static BOOL WINAPI keepWaiting(DWORD event) { return event == CTRL_C_EVENT; }

int main(void) {
  static wchar_t program[kLongestPath];
  const DWORD length = GetModuleFileNameW(NULL, program, kLongestPath);
  wmemcpy(program + length - 3, L"exe", 3);

  /* If this process is killed, its job takes thaw.exe with it. What thaw.exe starts is left alone. */
  const HANDLE job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  SetConsoleCtrlHandler(keepWaiting, TRUE);

  STARTUPINFOW start = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                        .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started;
  if (!CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &started)) {
    fputs("thaw: cannot start thaw.exe, which must be in the same folder as thaw.com\n", stderr);
    return 1;
  }
  AssignProcessToJobObject(job, started.hProcess);
  WaitForSingleObject(started.hProcess, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(started.hProcess, &status);
  return (int)status;
}
