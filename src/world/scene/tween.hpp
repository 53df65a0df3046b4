#pragma once

#include "world/scene/camera.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {

/// Interpolates moving objects between the last two steps, so that they move smoothly at any frame rate (Fiedler, "Fix
/// Your Timestep!"). A `share` of 0 is the step before the last, and 1 is the last.
class Tween {
 public:
  /// Notes where the moving objects are. Call it before a step.
  void remember(Scene& scene);
  [[nodiscard]] mat4 transformOf(const Object& object, float share) const;

  /// While it lives, the scene's objects have their interpolated places and poses. The scene must be posed, and must
  /// not be stepped or edited meanwhile.
  class Shown {
   public:
    Shown(const Tween& tween, Scene& scene, float share);
    Shown(const Shown&) = delete;
    Shown& operator=(const Shown&) = delete;
    ~Shown();

   private:
    struct Moved {
      Object* object;
      mat4 transform;
      std::vector<mat4> joints;  ///< Empty if the pose is the same at both steps.

      void exchange();
    };
    std::vector<Moved> moved_;
  };

 private:
  struct Pose {
    std::uint32_t id;
    const io::Model* model;
    mat4 transform;
    std::vector<mat4> joints;
  };

  /// Null if the object has not come from there by its own motion.
  [[nodiscard]] const Pose* earlierPoseOf(const Object& object) const;

  std::vector<Pose> earlier_;  ///< In order of id.
};

/// Turns and moves at an even rate about `pivot`, a point in the space that both transforms map from.
mat4 interpolate(const mat4& from, const mat4& to, float share, vec3 pivot);
Camera interpolate(const Camera& from, const Camera& to, float share);
/// Whether the cameras are too far apart for one step of a camera's motion.
bool isCut(const Camera& from, const Camera& to);

}  // namespace thaw::scene
