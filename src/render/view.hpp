#pragma once

#include <array>

#include "gl/pass.hpp"
#include "render/checkerboard.hpp"
#include "world/scene/camera.hpp"

namespace thaw::render {

/// One way of looking at the scene: the camera's, its mirror image, or the sun's. Shaders read it in common/view.glsl.
class View {
 public:
  static constexpr float kNear = 0.05F;

  View(const scene::Camera& camera, ivec2 size);
  /// The same view on a target of `size`, jittered by `jitter` of its pixels. The shading keeps the LOD of the
  /// original.
  [[nodiscard]] View sampled(ivec2 size, vec2 jitter, Checkerboard checkerboard = Checkerboard::None) const;
  /// The scene as reflected in level water, on a target of `size`. A surface point has the same uv in both views.
  [[nodiscard]] View mirroredIn(float level, ivec2 size) const;
  /// The same view with no jitter, and with `margin` more pixels on each side.
  [[nodiscard]] View steadiedAndWidened(int margin) const;
  /// Another projection of the scene. It keeps this view's eye and focal length, which set LOD and outline widths.
  [[nodiscard]] View through(const mat4& viewProjection) const;
  /// The same view, with its culling frustum narrowed to `rect`.
  [[nodiscard]] View croppedTo(gl::Rect rect) const;

  /// Makes this the view of the draws that follow.
  void makeCurrent(gl::Device& device) const;
  /// `state` with the winding, clip plane and depth clamp that this view needs.
  [[nodiscard]] gl::State adapt(gl::State state) const;
  /// The frustum test. It is conservative: false only if none of the box shows.
  [[nodiscard]] bool sees(const Box& box) const;

  [[nodiscard]] const mat4& viewProjection() const { return viewProjection_; }
  [[nodiscard]] vec3 eye() const { return eye_; }
  [[nodiscard]] vec3 forward() const { return forward_; }
  [[nodiscard]] ivec2 size() const { return size_; }
  /// The pixels that 1 m covers at a distance of 1 m.
  [[nodiscard]] float focalPixels() const { return focal_ * static_cast<float>(size_.y); }
  /// How many pixels of the display, each way, one pixel of this view becomes.
  [[nodiscard]] float upsampling() const { return upsampling_; }
  [[nodiscard]] bool mirrored() const { return mirrored_; }
  [[nodiscard]] Checkerboard checkerboard() const { return checkerboard_; }

 private:
  void setProjection(const mat4& viewProjection);

  mat4 viewProjection_{};
  std::array<vec4, 5> planes_{};  ///< The frustum's four sides, and the clip plane.
  vec3 eye_;
  vec3 forward_;
  ivec2 size_;
  float focal_;
  float upsampling_ = 1;
  vec2 jitter_{0};  ///< In clip space.
  Checkerboard checkerboard_ = Checkerboard::None;
  bool mirrored_ = false;
  bool parallel_ = false;
};

}  // namespace thaw::render
