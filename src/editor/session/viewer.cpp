#include "editor/session/viewer.hpp"

#include <algorithm>
#include <array>

#include "editor/session/exports.hpp"
#include "world/scene/weather.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/waters.hpp"

namespace thaw::editor {
namespace {

/// Reading a map waits for the GPU, so it is not done in every frame.
constexpr double kMapSeconds = 0.2;

/// Whether anything is seen to move as time passes.
bool hasMotion(const Document& document) {
  const scene::Scene& scene = document.scene();
  const scene::Weather weather{document.values()};
  const auto isLively = [](const scene::Object& object) { return object.moves || object.shape->chimney; };
  return !scene.waters().empty() || weather.snowfall + weather.rain + weather.windSpeed > 0 ||
         weather.temperature > 0 || !scene.snowpack().pack().atRest() || scene.snowpack().isSettling() ||
         std::ranges::any_of(scene.objects(), isLively);
}

/// A picture is copied, because the engine reuses its own texture for stills and maps.
void keep(const gl::Texture& picture, gl::Texture& copy) {
  if (copy.size() != picture.size()) {
    copy = gl::Texture("kept picture", picture.size(), gl::Format::Rgba8);
    copy.fill(vec4(0));
  }
  copy.copyFrom(picture, {{0, 0}, picture.size()}, {0, 0});
}

void upload(const FloatImage& image, gl::Texture& texture) {
  constexpr std::array kFormats{gl::Format::R32F, gl::Format::Rg32F, gl::Format::Rgba32F, gl::Format::Rgba32F};
  gl::fit(texture, "inspected map", image.size, kFormats.at(image.channels - 1));
  if (image.channels == texture.channels()) return texture.upload(image.values.data());
  std::vector<float> padded(image.values.size() / 3 * 4);
  for (std::size_t i = 0; i < image.values.size(); ++i) padded[i + i / 3] = image.values[i];
  texture.upload(padded.data());
}

/// A rectangle in the pane's own 0 to 1, measured from the top left.
vec4 shareOf(const Pane& pane, const Pane& rect) {
  return {(rect.origin - pane.origin) / pane.size, rect.size / pane.size};
}

}  // namespace

Placement referencePlacement(const Document& document) {
  const scene::Reference reference = document.reference().value_or(scene::Reference());
  return {reference.offset, reference.zoom};
}

void placeReference(Document& document, const Placement& placement) {
  constexpr float kSteps = 10'000;  // Finer than a pixel.
  constexpr float kMostOffset = 1000;
  if (const std::optional<scene::Reference>& reference = document.reference()) {
    const vec2 offset = glm::clamp(placement.offset, -kMostOffset, kMostOffset);
    document.setReference(scene::Reference{reference->image, rounded(offset, kSteps), rounded(placement.zoom, kSteps)});
  }
}

void Inspection::fitRange() {
  if (autoRange) range = channel == kAllChannels ? io::rangeOf(image, 0, 2) : io::rangeOf(image, channel, channel);
}

Layout Viewer::layout(Document& document, Pane area) const {
  Layout layout;
  if (!inspection.map.empty()) {
    layout.map = area.half(1);
    area = area.half(0);
  }
  layout.unframed = area;
  layout.live = layout.other = layout.otherRoom = frame ? letterboxed(area, *frame) : area;
  if (!comparing(document) || comparison.mode != Comparison::Mode::SideBySide) return layout;

  layout.other = layout.otherRoom = area.half(0);
  if (comparison.fillsHalves && !frame) {
    layout.live = area.half(1);
    return layout;
  }
  // Both pictures shrink by as much, until the whole view and the whole reference fit. Sizes are in heights of the
  // view.
  vec2 view = layout.live.size / layout.live.size.y;
  vec2 needed = view;
  if (comparison.reference) {
    const Placement placement = referencePlacement(document);
    const vec2 image = comparison.reference.size();
    needed = glm::max(view, 2.0F * glm::abs(placement.offset) + image / image.y * placement.zoom);
    if (!frame) view.x = needed.x;  // The view widens to show all that the reference does.
  }
  const vec2 size = glm::max(glm::round(letterboxed(layout.otherRoom, needed).size * view / needed), 1.0F);
  layout.other = {glm::floor(layout.otherRoom.centre() - size / 2.0F), size};
  layout.live = {layout.other.origin - layout.otherRoom.origin + area.half(1).origin, size};
  return layout;
}

bool Viewer::render(Document& document, const Layout& layout, double seconds, std::optional<vec2> focus) {
  engine::Engine* twin = document.twin();
  const State state{document.camera(), layout.live.size, document.engine().shownSeconds(), document.revision(),
                    twin != nullptr ? twin->world().valuesRevision + 1 : 0};
  const bool moved = drawn_ != state || document.busy();
  if (drawn_) drawn_->seconds = state.seconds;
  const bool edited = std::exchange(drawn_, state) != state || document.busy();
  const bool still = !moved || (!edited && !hasMotion(document));
  // A comparison or a walk-through is there to show what a parameter does, which a coarse picture would hide.
  if (pacer) pacer->keepsResolution = twin != nullptr || inspection.read;
  const bool otherDetail = pacer && pacer->chooseDetail(document.engine(), state.size, !still, seconds);
  mapStale_ |= moved;
  if (moved || otherDetail) picturesDue_ = twin != nullptr ? 1 : 1 + engine::Engine::kSettlingFrames;
  const bool changed = picturesDue_ > 0;
  if (changed) draw(document, state.size);
  if (inspection.map.empty()) return changed;
  sinceMapRead_ += seconds;
  const bool due = inspection.read || sinceMapRead_ >= kMapSeconds;
  const std::pair wanted{inspection.map, inspection.metres};
  if (mapRead_ != wanted || inspection.image.values.empty() || (mapStale_ && due)) {
    mapRead_ = wanted;
    readMap(document, state.size, focus);
    return true;
  }
  return changed;
}

bool Viewer::behind() const {
  return (mapStale_ && !inspection.map.empty()) || (pacer && pacer->active() && !pacer->choice().resting());
}

void Viewer::draw(Document& document, ivec2 size) {
  const int due = std::exchange(picturesDue_, 0);  // A picture that fails is not drawn again until an edit.
  if (engine::Engine* twin = document.twin()) {
    // Two pictures that are compared must differ only in their parameters, so neither builds on earlier frames.
    twin->camera() = document.camera();
    if (pacer) twin->setDetail(pacer->detail());
    keep(twin->draw(size), twin_);
    keep(document.engine().draw(size), live_);
  } else {
    keep(document.engine().drawLive(size), live_);
    if (pacer) pacer->endPicture();
  }
  picturesDue_ = due - 1;
}

void Viewer::readMap(Document& document, ivec2 size, std::optional<vec2> focus) {
  mapStale_ = false;
  sinceMapRead_ = 0;
  const bool ofSnow = inspection.showsSnow();
  FloatImage& image = inspection.image;
  image = {};
  const std::string name = std::exchange(inspection.map, {});  // A map that cannot be read is closed.
  const scene::Object* character = document.scene().character();
  if (!focus && character != nullptr) focus = glm::round(xz(character->bounds().centre()));
  const float half = inspection.metres / 2;
  const Region region = focus ? Region{*focus - half, *focus + half} : regionInView(document, 2 * half);
  image = inspection.read ? inspection.read(document.engine(), size)
                          : document.engine().exportMap(name, size, ofSnow ? std::optional(region) : std::nullopt);
  inspection.map = name;

  upload(image, map_);
  inspection.fitRange();
}

void Viewer::present(gl::Pass& pass, Document& document, const Layout& layout, int windowHeight) const {
  const auto drawIn = [&](const Pane& pane) {
    pass.setViewport({{pane.origin.x, static_cast<float>(windowHeight) - pane.end().y}, pane.size}).drawFullScreen();
  };
  const gl::Texture& other = comparison.reference ? comparison.reference : twin_;
  if (!live_) return;
  const bool compare = comparing(document) && other;
  const bool stretched = live_.size() != ivec2(layout.live.size);
  pass.useFullScreen("editor/present.frag", {{"COMPARE", compare}, {"STRETCHED", stretched}}).read("uLive", live_);
  if (compare) {
    using Mode = Comparison::Mode;
    const Pane rect =
        comparison.reference ? referencePlacement(document).rectIn(layout.other, other.size()) : layout.other;
    pass.read("uOther", other)
        .set("uOtherTopFirst", comparison.reference ? 1 : 0)
        .set("uOtherRect", shareOf(layout.otherRoom, rect))
        .set("uOpacity", comparison.mode == Mode::Overlay ? comparison.opacity : 1)
        .set("uDifferenceGain", comparison.mode == Mode::Difference ? comparison.gain : 0)
        .set("uWipe", comparison.mode == Mode::Wipe ? comparison.wipe : 1);
    if (comparison.mode == Mode::SideBySide) {
      drawIn(layout.otherRoom);
      pass.set("uWipe", 0.0F);
    }
  }
  drawIn(layout.live);

  const FloatImage& image = inspection.image;
  if (!layout.map || image.values.empty()) return;
  pass.useFullScreen("editor/inspect.frag")
      .read("uMap", map_)
      .set("uChannels", image.channels)
      .set("uShown", inspection.channel)
      .set("uRange", inspection.range)
      .set("uMarkNan", inspection.markNan ? 1 : 0)
      .set("uRect", shareOf(*layout.map, inspection.placementIn(*layout.map).rectIn(*layout.map, image.size)));
  drawIn(*layout.map);
}

}  // namespace thaw::editor
