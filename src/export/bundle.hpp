#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/embedded.hpp"
#include "params/table.hpp"

namespace thaw::scene {
struct Description;
}

/// Taking the effects to a game engine.
namespace thaw::exporting {

/// An export before it is written.
struct Bundle {
  /// Each file's bytes, by its path inside the export's folder. Paths use forward slashes.
  std::map<std::string, std::string> files;
  /// What the export could not carry, one sentence each.
  std::vector<std::string> leftOut;
  /// The files that are only a start, which the engine itself goes on to rewrite. One that exists is left alone.
  std::set<std::string> seeds;
};

/// An exporter uses no OpenGL and writes no file, so it can run on any thread.
using Exporter = Bundle (*)(const scene::Description& scene, const params::Values& values);

/// Adds the image or the gradient that a parameter's value names, as a PNG. Returns false if there is none, or if it
/// cannot be read, which the bundle's `leftOut` then says.
bool addImage(Bundle& bundle, const std::string& path, const params::Spec& spec, const params::Value& value);

/// Adds the embedded files whose paths start with `folder`, with `into` in its place.
void addFolder(Bundle& bundle, std::span<const embedded::File> files, std::string_view folder, std::string_view into);

/// Says in `leftOut` that the simulations which run on the CPU stay in Thaw, and how to take their results.
void leaveOutSimulations(Bundle& bundle);

/// Sixteen hexadecimal digits that depend on the bytes alone, in every release and on every platform.
std::string digestOf(std::string_view bytes);

}  // namespace thaw::exporting
