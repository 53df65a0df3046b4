#pragma once

#include "export/bundle.hpp"

namespace thaw::exporting {

/// An engine that Thaw exports to.
struct Target {
  std::string_view name;   ///< As `thaw export` takes it.
  std::string_view title;  ///< As its makers write it.
  Exporter exporter;
};

std::span<const Target> targets();
/// Takes the name in any letter case. Throws BadInput, suggesting the nearest.
const Target& targetNamed(std::string_view name);

}  // namespace thaw::exporting
