#include <csignal>
#include <cstdio>

#include "app/console.hpp"

namespace thaw::app {

void prepareOutput() {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past a limit on file size then fails, and says so.
}

void reportFailure(const std::string& message) { std::fprintf(stderr, "thaw: %s\n", message.c_str()); }

}  // namespace thaw::app
