#pragma once

#include <optional>

#include "editor/tools/input.hpp"
#include "world/terrain/terrain.hpp"

/// Ways to move a camera. Drags are measured in heights of the picture.
namespace thaw::editor {

inline constexpr float kFarthest = 200;

void orbit(scene::Camera& camera, vec2 drag);
/// Turns the camera without moving it.
void lookAround(scene::Camera& camera, vec2 drag);
/// Slides the camera sideways, so that a point as far away as the target stays under the pointer.
void pan(scene::Camera& camera, vec2 drag);
void zoom(scene::Camera& camera, float notches, float farthest = kFarthest);
/// How far from its target the camera may zoom out. A large heightmap allows more than kFarthest.
float farthestOver(const scene::Terrain& terrain);
/// Moves the camera by so many metres to the right, up the world's Y, and forward.
void fly(scene::Camera& camera, vec3 metres);
void frame(scene::Camera& camera, const Box& box);
/// Frames a wide, flat box from above, keeping the heading.
void lookDownOn(scene::Camera& camera, const Box& box);
/// Eases towards a third-person view of `point`, no farther from it than `farthest`.
void follow(scene::Camera& camera, vec3 point, float farthest, float seconds);
/// Keeps the camera in the world and above the ground. It may go under water.
void confine(scene::Camera& camera, const scene::Terrain& terrain);

/// Where a point shows in the pane, unless it is behind the camera.
std::optional<vec2> project(const scene::Camera& camera, const Pane& pane, vec3 point);

}  // namespace thaw::editor
