#pragma once

#include "io/file.hpp"
#include "params/table.hpp"

namespace thaw::app {

struct ExportOptions {
  std::string engine;
  io::Path folder;
  std::optional<std::string> scene;
  params::Overrides params;
};

/// Writes the export, and prints what it kept and what it could not carry.
void runExport(const ExportOptions& options);

}  // namespace thaw::app
