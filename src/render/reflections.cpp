#include "render/reflections.hpp"

#include "render/tiles.hpp"
#include "render/water/screen_bounds.hpp"

namespace thaw::render {
namespace {

/// Clouds drift, reeds sway and shadows pass, so a kept picture lasts no longer than this.
constexpr int kMostUses = 8;
constexpr double kLongestSeconds = 0.12;
/// How far the eye may move, as a share of its height. Nothing in a reflection is nearer than the water, so this bounds
/// the parallax.
constexpr float kMostTravel = 0.04F;
/// A kept picture reaches further on each side by the height over this, so that the camera can turn.
constexpr int kMarginsPerHeight = 24;

mat4 keptFromClip(const View& kept, const View& now) {
  return mat4(glm::dmat4(kept.viewProjection()) * glm::inverse(glm::dmat4(now.viewProjection())));
}

}  // namespace

bool Reflections::Kept::serves(const View& mirrored, gl::Rect needed, float height, Moment now) const {
  if (!view || uses >= kMostUses || now.revision != moment.revision ||
      std::abs(now.seconds - moment.seconds) > kLongestSeconds ||
      glm::distance(view->eye(), mirrored.eye()) > kMostTravel * height)
    return false;
  const mat4 change = keptFromClip(*view, mirrored);
  for (const ivec2 corner : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
    const vec4 clip =
        change * vec4(2.0F * vec2(needed.origin + corner * needed.size) / vec2(mirrored.size()) - 1.0F, 0, 1);
    if (clip.w <= 0) return false;
    const vec2 texel = (vec2(clip) / clip.w + 1.0F) * vec2(view->size()) / 2.0F;
    if (glm::clamp(texel, vec2(drawn.origin), vec2(drawn.origin + drawn.size)) != texel) return false;
  }
  return true;
}

void Reflections::Kept::redraw(gl::Device& device, const View& mirrored, gl::Rect needed, Moment now,
                               const Painter& paint) {
  const int margin = mirrored.size().y / kMarginsPerHeight + 1;
  view = mirrored.steadiedAndWidened(margin);
  drawn = grown({needed.origin + margin, needed.size}, margin, view->size());
  moment = now;
  uses = 0;
  gl::fit(color, "kept reflection", view->size(), gl::Format::Rgba16F, gl::Filter::Linear);
  gl::fit(depth, "kept reflection depth", view->size(), gl::Format::Depth32F);
  Tiles::blank(device, color, depth);
  paint(Layer::Still, *view, {&color, &depth}, drawn);
}

void Reflections::Kept::reproject(gl::Device& device, const View& mirrored, const gl::Target& target, gl::Rect needed) {
  ++uses;
  mirrored.makeCurrent(device);
  const vec4 texels(vec2(drawn.origin) + 0.5F, vec2(drawn.origin + drawn.size) - 0.5F);
  gl::Pass(device, "reflection", target, {.depth = gl::Depth::Overwrite})
      .setScissor(needed)
      .useFullScreen("render/reproject.frag")
      .read("uKept", color)
      .read("uKeptDepth", depth)
      .set("uKeptFromClip", keptFromClip(*view, mirrored))
      .set("uDrawn", texels / vec4(view->size(), view->size()))
      .drawFullScreen();
}

const std::map<float, gl::Texture>& Reflections::draw(gl::Device& device, const View& view,
                                                      std::span<const WaterSurface::Mirror> mirrors,
                                                      std::optional<Moment> moment, const Painter& paint) {
  std::map<float, gl::Texture> spare = std::exchange(pictures_, {});
  if (moment) kept_.resize(mirrors.size());
  for (std::size_t i = 0; i < mirrors.size(); ++i) {
    const auto& [level, size, needed] = mirrors[i];
    gl::Texture& picture = pictures_[level];
    // Water rises and falls, so any picture of the last frame will do.
    if (!spare.empty()) picture = std::move(spare.extract(spare.begin()).mapped());
    gl::fit(picture, "reflection", size, gl::Format::Rgba16F, gl::Filter::Linear);
    const bool resized = depth_.size() != size;
    gl::fit(depth_, "reflection depth", size, gl::Format::Depth32F);
    const View mirrored = view.mirroredIn(level, size);
    const gl::Target target{&picture, &depth_};
    if (!moment || resized) Tiles::blank(device, picture, depth_);
    if (moment) {
      Kept& kept = kept_[i];
      if (resized || !kept.serves(mirrored, needed, std::abs(view.eye().y - level), *moment))
        kept.redraw(device, mirrored, needed, *moment, paint);
      kept.reproject(device, mirrored, target, needed);
    }
    paint(moment ? Layer::Moving : Layer::Whole, mirrored, target, needed);
  }
  return pictures_;
}

}  // namespace thaw::render
