#include "render/meshes/lod_fades.hpp"

namespace thaw::render {

void LodFades::nextFrame() {
  ++frame_;
  fading_.clear();
}

void LodFades::apply(std::size_t chunk, MeshDraw& draw) {
  // A greater change of size on screen in one frame is a cut, or a change of quality, and hides the change of level.
  constexpr float kSmoothChange = 0.09F;
  if (chunk >= chunks_.size()) chunks_.resize(chunk + 1);
  Fade& fade = chunks_[chunk];
  const float change = std::abs(draw.allowedError - fade.allowedError);
  if (fade.seenIn + 1 != frame_ || change > kSmoothChange * draw.allowedError) fade = {.to = draw.level};
  fade.seenIn = frame_;
  fade.allowedError = draw.allowedError;
  if (fade.age == kFrames && fade.to != draw.level) {
    fade.from = std::exchange(fade.to, draw.level);
    fade.age = 0;
  }
  fade.age = std::min(fade.age + 1, kFrames);
  const bool fadingIn = 2 * fade.age < kFrames;
  draw.level = fadingIn ? fade.from : fade.to;
  if (fade.age == kFrames) return;
  MeshDraw& other = fading_.emplace_back(draw);
  other.level = fadingIn ? fade.to : fade.from;
  other.opacity = static_cast<float>(2 * std::min(fade.age, kFrames - fade.age)) / (kFrames + 1);
}

}  // namespace thaw::render
