#pragma once

#include "world/scene/scene.hpp"

/// Where an object is and how it is held there. Each function gives a new spec, and changes nothing.
namespace thaw::editor {

enum class Role : std::uint8_t {
  Loose,  ///< It rests on what is under it, presses the snow and floats.
  Fixed,  ///< It is scenery, which stays where it is put.
  Ground  ///< It is scenery whose upward faces take prints.
};

Role roleOf(const scene::Object& object);
/// `spec`, which is the object's, in another role and in the same place.
scene::ObjectSpec withRole(const scene::Object& object, scene::ObjectSpec spec, Role role);

/// The point at which the spec holds its object, unless that stands on the ground or follows a path.
std::optional<vec3> heldPoint(const scene::ObjectSpec& spec);
/// `spec`, which is the object's, with a held point that keeps the object where it now is.
scene::ObjectSpec heldInPlace(const scene::Object& object, scene::ObjectSpec spec);

/// The point about which an object is turned and scaled.
vec3 pivotOf(const scene::Scene& scene, const scene::Object& object, const scene::ObjectSpec& spec);
/// The axes of the three angles of a spec's rotation, as columns.
mat3 rotationAxes(const scene::ObjectSpec& spec);

/// The offset's Y moves only a spec that has a held point.
scene::ObjectSpec shifted(scene::ObjectSpec spec, vec3 offset);
/// Adds `degrees` to one angle of the rotation. A turn about Y turns a path instead.
scene::ObjectSpec turnedAbout(scene::ObjectSpec spec, vec3 pivot, int axis, float degrees);
scene::ObjectSpec scaledAbout(scene::ObjectSpec spec, vec3 pivot, float factor);
/// `spec`, which is the object's, lowered or raised until the object rests on what is under it.
scene::ObjectSpec setDown(const scene::Scene& scene, const scene::Object& object, scene::ObjectSpec spec);
/// `spec` with its object standing on `path`, or where that began if it has fewer than two points.
scene::ObjectSpec withPath(scene::ObjectSpec spec, std::vector<vec2> path);

/// The height of the water at `point`, or else of the ground.
float surfaceHeight(const scene::Scene& scene, vec2 point);
/// What something would stand on that is put down near `point`: the terrain, the water, or ground that is no ceiling.
scene::Hit surfaceNear(const scene::Scene& scene, vec3 point);
/// The middle of the underside of a box.
inline vec3 footOf(const Box& box) { return atHeight(xz(box.centre()), box.min.y); }

}  // namespace thaw::editor
