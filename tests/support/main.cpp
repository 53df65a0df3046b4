#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <iostream>

#include "io/isolate.hpp"
#include "support/gpu.hpp"

int main(int argc, char** argv) {
  thaw::io::serveIsolatedWork(argc, argv);
  const int failures = Catch::Session().run(argc, argv);
  const std::vector<std::string> errors = thaw::test::closeDevice();
  for (const std::string& error : errors) std::cerr << "OpenGL error: " << error << '\n';
  return failures != 0 || !errors.empty() ? 1 : 0;
}
