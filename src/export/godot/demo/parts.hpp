#pragma once

#include <map>

#include "export/bundle.hpp"
#include "export/godot/demo/array_mesh.hpp"
#include "export/godot/demo/text_file.hpp"
#include "world/scene/scene.hpp"

/// The steps that write the main scene.
namespace thaw::exporting::godot {

/// The side, in metres, of the square round the origin that is the add-on's snow ground.
inline constexpr float kDemoGroundSide = 64;

/// The main scene as it is being written.
struct Demo {
  Bundle& bundle;
  const params::Values& values;
  const scene::Scene& scene;
  TextFile file;
  float lampGain = 0;
  std::map<std::pair<const io::Model*, toon::Lips>, std::string> meshPaths;
  std::map<std::string, int> nameCounts;
};

/// The sun and the sky. It sets `lampGain`.
void addLight(Demo& demo);
/// The snow ground, the land beyond it, and the water.
void addLand(Demo& demo);
/// Every object but the character.
void addProps(Demo& demo);
/// The character with its route, which it has been walking for `seconds` already. Returns where that leaves it.
vec3 addWalker(Demo& demo, float seconds);

/// Writes the object's mesh unless it is there already, and returns the value that refers to it.
std::string addMesh(Demo& demo, const scene::Object& object, SeenFrom seenFrom);
/// Adds a ThawToon under the node at `parent`, with the object's own values.
void addToon(Demo& demo, const std::string& parent, const scene::Object& object, SeenFrom seenFrom);

}  // namespace thaw::exporting::godot
