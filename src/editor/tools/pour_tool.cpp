#include "editor/tools/pour_tool.hpp"

#include "world/files/file_fields.hpp"

namespace thaw::editor {
namespace {

scene::Pour pourWithin(vec2 at, vec2 size, float depth) {
  namespace file = scene::file;
  return {glm::clamp(rounded(at, 1000), file::kPlace.min, file::kPlace.max),
          glm::clamp(rounded(size, 1000), file::kPourSize.min, file::kPourSize.max),
          std::min(depth, file::kPourDepth.max)};
}

}  // namespace

void PourTool::press(Document& document, const Pointer& pointer) {
  constexpr float kSecondsInClick = 0.15F;
  move(document, pointer);
  corner_ = pointer.shift ? point_ : std::nullopt;
  stepsHeld_ = 0;
  if (point_ && !corner_) pour(document, kSecondsInClick);
}

void PourTool::move(Document& document, const Pointer& pointer) {
  const std::optional<scene::Hit> hit = pickInReach(document.scene(), pointer.ray, false);
  if (hit) point_ = hit->point;
  if (!hit && !corner_) point_.reset();
}

void PourTool::release(Document& document) {
  const auto corners = rectangle();
  point_ = corner_ = std::nullopt;
  if (!corners) return;
  const vec2 size = glm::abs(xz(corners->second - corners->first));
  if (std::min(size.x, size.y) >= scene::file::kPourSize.min)
    document.apply(pourWithin(xz(corners->first + corners->second) / 2.0F, size, depth));
}

void PourTool::hold(Document& document) {
  constexpr int kStepsBetweenSplashes = 15;
  constexpr float kSplashStrength = 0.3F;
  if (!point_ || corner_) return;
  pour(document, static_cast<float>(engine::Engine::kStepSeconds));
  if (stepsHeld_++ % kStepsBetweenSplashes == 0)
    document.apply(scene::Splash{rounded(xz(*point_), 1000), radius, kSplashStrength});
}

std::optional<std::pair<vec3, vec3>> PourTool::rectangle() const {
  return corner_ && point_ ? std::optional(std::pair(*corner_, *point_)) : std::nullopt;
}

void PourTool::pour(Document& document, float seconds) const {
  const float side = rounded(radius * std::sqrt(kPi), 1000);  // The square has the area of the ring.
  if (point_) document.apply(pourWithin(xz(*point_), vec2(side), flow * seconds / (side * side)));
}

}  // namespace thaw::editor
