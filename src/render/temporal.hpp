#pragma once

#include <array>

#include "gl/buffer_texture.hpp"
#include "render/scene_state.hpp"
#include "render/stillness.hpp"
#include "render/view.hpp"

namespace thaw::render {

/// `scale` times as many pixels each way.
inline ivec2 scaledSize(ivec2 size, float scale) { return glm::max(ivec2(glm::round(vec2(size) * scale)), 1); }

/// Temporal anti-aliasing (TAA) and upsampling (Karis, 2014). Each frame is jittered by part of a pixel and blended
/// into the history, which is first reprojected by the motion of the camera and of the followed objects.
class Temporal {
 public:
  /// The view in which to draw the next frame of `size`, with `scale` times as many pixels each way.
  View nextView(const scene::Camera& camera, ivec2 size, float scale);
  /// Lets the next frames replace the history quickly.
  void shortenHistory() { frames_ = std::min(frames_, 2); }
  /// Blends a tone-mapped picture, drawn in nextView(), into the history. The result stays valid until the next call.
  const gl::Texture& blend(gl::Device& device, const gl::Texture& picture, const gl::Texture& depth,
                           const SceneState& world);

 private:
  /// For each number that a surface may write, the rows that give its x, y and w in the last frame's clip space.
  const gl::Texture& measureMotion(const scene::Scene& scene);

  std::array<gl::Texture, 2> pictures_;  ///< The latest, and the one before.
  glm::dmat4 clipFromWorld_{1};
  glm::dmat4 earlierFromWorld_{1};
  Followed followed_;
  /// By their numbers: whose each followed object or joint was in the latest picture, and where.
  std::vector<std::pair<std::optional<std::uint32_t>, mat4>> places_;
  gl::BufferTexture motions_{"motion"};
  ivec2 size_{0};
  ivec2 blendedSize_{0};  ///< Less than `size_` below a scale of a third.
  vec2 jitter_{0};
  double seconds_ = 0;
  std::uint32_t turn_ = 0;
  int frames_ = 0;  ///< How many frames the history holds.
};

}  // namespace thaw::render
