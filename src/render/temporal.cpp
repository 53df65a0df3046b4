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
  // The blend fills a checkerboard in from the history's texels, so they must be the same size as the picture's.
  const ivec2 drawn = scaledSize(size, scale);
  return whole.sampled(drawn, jitter_, frames_ > 0 && drawn == blendedSize_ ? half : Checkerboard::None);
}

const gl::Texture& Temporal::measureMotion(const scene::Scene& scene) {
  const glm::dmat4 worldFromClip = glm::inverse(clipFromWorld_);
  // The first and last numbers are those of all other surfaces.
  std::vector<mat4> reprojections(kLastJointNumber + 2, mat4(earlierFromWorld_ * worldFromClip));
  places_.resize(reprojections.size());
  for (const Followed::Mover& mover : followed_.in(scene)) {
    const scene::Object& object = *mover.object;
    for (std::size_t i = 0; i < std::max<std::size_t>(mover.joints, 1); ++i) {
      const mat4 place = mover.joints > 0 ? object.transform * object.joints[i] : object.transform;
      const auto [owner, earlier] = std::exchange(places_[mover.number + i], {object.id, place});
      if (owner != object.id || earlier == place || glm::determinant(place) == 0) continue;
      const glm::dmat4 back = glm::dmat4(earlier) * glm::inverse(glm::dmat4(place));
      reprojections[mover.number + i] = mat4(earlierFromWorld_ * back * worldFromClip);
    }
  }
  std::vector<vec4> rows;
  rows.reserve(3 * reprojections.size());
  for (const mat4& reprojection : reprojections) {
    const mat4 transposed = glm::transpose(reprojection);
    rows.insert(rows.end(), {transposed[0], transposed[1], transposed[3]});
  }
  return motions_.upload(rows);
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
                       .read("uMotions", measureMotion(world.scene))
                       .set("uJitter", jitter_)
                       .set("uShare", 1 / static_cast<float>(frames_))
                       .set("uStale", static_cast<float>(stale))
                       .write("uResult", pictures_[0]),
                   {{0, 0}, blendedSize_});
  return pictures_[0];
}

}  // namespace thaw::render
