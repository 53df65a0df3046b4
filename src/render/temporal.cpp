#include "render/temporal.hpp"

#include "gl/per_pixel.hpp"

namespace thaw::render {
namespace {

/// Sixteen spots in a pixel, no two in one row or column. Each run of four visits all of its quarters.
vec2 spot(std::uint32_t turn) {
  constexpr std::array<ivec2, 4> kQuarters{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
  const ivec2 quarter = kQuarters[turn % 4];
  const ivec2 part = kQuarters[(turn / 4 + turn) % 4];
  const ivec2 cell = 2 * quarter + part;
  return (vec2(4 * cell + ivec2(cell.y, 3 - cell.x)) + 0.5F) / 16.0F - 0.5F;
}

}  // namespace

stage::View Temporal::nextView(const scene::Camera& camera, ivec2 size, float scale) {
  if (std::exchange(size_, size) != size) frames_ = 0;
  const stage::View whole(camera, size);
  const glm::dmat4 earlier = std::exchange(clipFromWorld_, glm::dmat4(whole.viewProjection()));
  earlierFromClip_ = mat4(earlier * glm::inverse(clipFromWorld_));
  jitter_ = spot(turn_++);
  return whole.sampled(glm::max(ivec2(glm::round(vec2(size) * scale)), 1), jitter_);
}

const gl::Texture& Temporal::blend(gl::Device& device, const gl::Texture& picture, const gl::Texture& depth,
                                   double seconds) {
  constexpr int kLongestMemory = 9;
  std::swap(pictures_[0], pictures_[1]);
  for (gl::Texture& kept : pictures_) gl::fit(kept, "blended frames", size_, gl::Format::Rgba8, gl::Filter::Linear);
  frames_ = std::min(frames_ + 1, kLongestMemory);
  constexpr double kStaleSeconds = 0.03;
  const double stale = 1 - std::exp(-std::abs(seconds - std::exchange(seconds_, seconds)) / kStaleSeconds);
  gl::dispatchOver(gl::Pass(device, "anti-aliasing")
                       .use({"render/temporal.comp"})
                       .set("uPicture", picture)
                       .set("uDepth", depth)
                       .set("uEarlier", pictures_[1])
                       .set("uEarlierFromClip", earlierFromClip_)
                       .set("uJitter", jitter_)
                       .set("uShare", 1 / static_cast<float>(frames_))
                       .set("uStale", static_cast<float>(stale))
                       .set("uResult", pictures_[0]),
                   {{0, 0}, size_});
  return pictures_[0];
}

}  // namespace thaw::render
