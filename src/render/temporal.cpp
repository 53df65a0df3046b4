#include "render/temporal.hpp"

#include "gl/per_pixel.hpp"

namespace thaw::render {
namespace {

/// The TAA jitter sequence: 16 offsets within a pixel, no two in one row or column. Each run of four visits all four
/// quarters of the pixel.
vec2 spot(std::uint32_t turn) {
  constexpr std::array<ivec2, 4> kQuarters{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
  const ivec2 quarter = kQuarters[turn % 4];
  const ivec2 part = kQuarters[(turn / 4 + turn) % 4];
  const ivec2 cell = 2 * quarter + part;
  return (vec2(4 * cell + ivec2(cell.y, 3 - cell.x)) + 0.5F) / 16.0F - 0.5F;
}

}  // namespace

View Temporal::nextView(const scene::Camera& camera, ivec2 size, float scale) {
  if (std::exchange(size_, size) != size) frames_ = 0;
  // The samples of a few frames cannot fill more pixels than this, so blending into more would only cost time.
  constexpr float kMostUpsampling = 3.1F;
  blendedSize_ = scaledSize(size, std::min(kMostUpsampling * scale, 1.0F));
  const View whole(camera, blendedSize_);
  earlierFromWorld_ = std::exchange(clipFromWorld_, glm::dmat4(whole.viewProjection()));
  jitter_ = spot(turn_++);
  const Checkerboard half = turn_ % 2 == 0 ? Checkerboard::Even : Checkerboard::Odd;
  return whole.sampled(scaledSize(size, scale), jitter_, frames_ > 0 ? half : Checkerboard::None);
}

const gl::Texture& Temporal::measureMotion(const scene::Scene& scene) {
  std::vector<vec4> motions(kMostFollowed + 2);  // The first and last entries stay 0, for all other surfaces.
  const auto moving = followed_.in(scene);
  for (std::size_t i = 0; i < moving.size(); ++i) {
    const vec3 place = transformPoint(moving[i]->transform, moving[i]->mesh().bounds.centre());
    motions[i + 1] = mat4(earlierFromWorld_) * vec4(std::exchange(places_[i], place) - place, 0) / View::kNear;
  }
  return motions_.upload(motions);
}

const gl::Texture& Temporal::blend(gl::Device& device, const gl::Texture& picture, const gl::Texture& depth,
                                   const SceneState& world) {
  // While the camera rests, a longer history gathers the pixels that a smaller picture leaves out.
  constexpr float kMemoryInFrames = 9;
  const float upsampling = static_cast<float>(blendedSize_.y) / static_cast<float>(picture.size().y);
  const float memory = kMemoryInFrames * (clipFromWorld_ == earlierFromWorld_ ? upsampling : 1);
  std::swap(pictures_[0], pictures_[1]);
  for (gl::Texture& kept : std::span(pictures_).first(frames_ == 0 ? 2 : 1))
    gl::fit(kept, "blended frames", blendedSize_, gl::Format::Rgba8, gl::Filter::Linear);
  frames_ = std::min(frames_ + 1, static_cast<int>(memory));
  constexpr double kStaleSeconds = 0.03;
  const double stale = 1 - std::exp(-std::abs(world.seconds - std::exchange(seconds_, world.seconds)) / kStaleSeconds);
  gl::dispatchOver(gl::Pass(device, "anti-aliasing")
                       .use({"render/temporal.comp"})
                       .read("uPicture", picture)
                       .read("uDepth", depth)
                       .read("uEarlier", pictures_[1])
                       .set("uEarlierFromClip", mat4(earlierFromWorld_ * glm::inverse(clipFromWorld_)))
                       .read("uMotions", measureMotion(world.scene))
                       .set("uJitter", jitter_)
                       .set("uShare", 1 / static_cast<float>(frames_))
                       .set("uStale", static_cast<float>(stale))
                       .write("uResult", pictures_[0]),
                   {{0, 0}, blendedSize_});
  return pictures_[0];
}

}  // namespace thaw::render
