#include "effects/snow/field.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"

namespace thaw::snow {
namespace {

/// log2 of the strength under which a page is given back: a tenth of what is left after `decay_seconds`.
constexpr float kFaded = -10;

vec2 offsetFromSegment(vec2 point, vec2 from, vec2 to) {
  const vec2 along = to - from;
  const float part = glm::clamp(glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-12F), 0.0F, 1.0F);
  return point - (from + along * part);
}

gl::Blend blendFor(Dab::Kind kind, FieldParams::Blend chosen) {
  constexpr std::array kBlends{gl::Blend::Max, gl::Blend::Add, gl::Blend::Premultiplied};
  if (kind == Dab::Kind::Smooth) return gl::Blend::Multiply;
  return kind == Dab::Kind::Copy ? gl::Blend::Max : kBlends[static_cast<std::size_t>(chosen)];
}

}  // namespace

Field::Field(gl::Device& device, render::Meshes& meshes, const FieldParams& params)
    : device_(device), params_(params), molds_(device, meshes), atlas_(blankAtlas()) {
  publish();
}

std::unique_ptr<Atlas> Field::blankAtlas() const {
  return std::make_unique<Atlas>(params_.fieldSize, params_.texelSize, params_.poolMib, halfLives_);
}

void Field::configure(const FieldParams& params) {
  flush();
  const FieldParams old = std::exchange(params_, params);
  if (old.wallSlope() != params.wallSlope() || old.bermReach(1) != params.bermReach(1) ||
      old.texelSize != params.texelSize) {
    molds_.clear();
  }
  if (old.fieldSize == params.fieldSize && old.texelSize == params.texelSize && old.poolMib == params.poolMib) return;
  try {
    adopt(*atlas_);
  } catch (...) {
    params_ = old;
    throw;
  }
}

std::unique_ptr<Atlas> Field::adopt(Atlas& source) {
  std::unique_ptr<Atlas> old = std::exchange(atlas_, blankAtlas());
  try {
    source.publish(device_, halfLives_, false, gl::Filter::Linear);
    claimPagesUnder(source.pages());
    if (pages().used() > 0) dabs_.push_back({Dab::Kind::Copy, vec2(0), vec2(0), params_.fieldSize, 1});
    flush();
  } catch (...) {
    atlas_ = std::move(old);
    throw;
  }
  return old;
}

void Field::claimPagesUnder(const Pages& source) {
  const float side = source.levels()[0].texel * Pages::kSide;
  // Coarse levels first: if the pool cannot hold the finest, the marks still show from afar.
  for (auto level = static_cast<int>(pages().levels().size()) - 1; level >= 0; --level) {
    // Inset by what a slot repeats of its neighbours, so that resampling again and again claims no more pages.
    const float inset = std::min(2.5F * pages().levels()[level].texel, side / 2);
    for (const Pages::Page& page : source.slots()) {
      if (page.key.level != 0) continue;
      const auto [first, last] =
          pages().range(level, vec2(page.key.page) * side + inset, vec2(page.key.page + 1) * side - inset);
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) atlas_->pages().claim({level, {x, y}}, page.peak);
      }
    }
  }
}

void Field::checkBrush(const std::string& brush) {
  if (brush != "round") molds_.ofBrush(brush, params_);
}

void Field::add(const scene::Stamp& stamp) {
  if (stamp.brush == "round") return add(scene::Line{stamp.at, stamp.at, stamp.radius, stamp.strength});
  if (stamp.strength > 0) dabs_.push_back(Dab::stamp(stamp, molds_.ofBrush(stamp.brush, params_), params_));
}

void Field::add(const scene::Line& line) {
  if (line.strength != 0) dabs_.push_back(Dab::line(line, params_));
}

void Field::add(const scene::Contacts& contacts, const scene::Scene& scene) {
  for (const scene::Stamp& stamp : contacts.stamps) add(stamp);
  for (const scene::Press& press : contacts.presses) add(press, scene, 1);
}

void Field::add(const scene::Press& press, const scene::Scene& scene, float share) {
  if (const Mold* mold = molds_.ofObject(scene.objects()[press.object], press, params_))
    Dab::sweep(press, *mold, share, params_, dabs_);
}

void Field::draw(const scene::Track& track, scene::Scene& scene) {
  constexpr std::size_t kBatch = 32;  // A walking model makes a mold for each dab.
  if (track.strength <= 0) return;
  scene.trace(track, [&](scene::Contacts& contacts) {
    for (scene::Stamp& stamp : contacts.stamps) {
      stamp.strength *= track.strength;
      add(stamp);
    }
    for (scene::Press& press : contacts.presses) {
      if (track.heading) press.heading = glm::radians(*track.heading);
      add(press, scene, track.strength);
    }
    if (dabs_.size() >= kBatch) flush();
  });
  flush();
  molds_.forgetPoses();
}

void Field::layTiles(const Dab& dab, bool painted, std::vector<Tile>& tiles) {
  Pages& pages = atlas_->pages();
  const bool claims = dab.kind == Dab::Kind::Line || dab.kind == Dab::Kind::Mold;
  const auto peak = static_cast<float>(std::log2(dab.strength) + halfLives_);
  for (int level = 0; level < std::ssize(pages.levels()); ++level) {
    const float texel = pages.levels()[level].texel;
    // Coarse levels average several samples a texel, so as not to miss a boot. No level follows the last, so its
    // samples spread over two texels: see effects/snow/brush.frag.
    const bool coarsest = level + 1 == std::ssize(pages.levels()) && dab.kind != Dab::Kind::Smooth;
    const float samples = coarsest ? 5 : level > 0 && texel > 0.08F ? 2 : 1;
    const float reach = dab.reach + (coarsest ? texel / 2 : 0);
    const vec2 min = glm::min(dab.from, dab.to) - reach;
    const vec2 max = glm::max(dab.from, dab.to) + reach;
    const float half = texel * Pages::kStride / 2;
    const auto [first, last] = pages.range(level, min, max);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const Pages::Key key{level, {x, y}};
        if (!claims && pages.find(key) == 0) continue;
        const vec2 corner = pages.corner(key);
        // The slot is clear of the capsule if a gap parts them along the line between their nearest points.
        const vec2 away = offsetFromSegment(corner + half, dab.from, dab.to);
        const float distance = glm::length(away);
        if (distance > reach && distance * (distance - reach) > half * (std::abs(away.x) + std::abs(away.y))) continue;
        const ivec2 low(glm::clamp(glm::floor((min - corner) / texel), 0.0F, float{Pages::kStride}));
        const ivec2 high(glm::clamp(glm::ceil((max - corner) / texel), 0.0F, float{Pages::kStride}));
        if (low.x == high.x || low.y == high.y) continue;
        if (painted && patch_) remember(key);
        const Pages::Slot slot = claims ? pages.claim(key, peak) : pages.find(key);
        if (slot == 0) continue;
        atlas_->touch(slot, low, high);
        const ivec2 origin = Pages::slotOrigin(slot);
        tiles.push_back(
            {{origin + low, origin + high}, {corner + vec2(low) * texel, texel, samples}, dab.a, dab.b, dab.c});
      }
    }
  }
}

void Field::flush(bool painted) {
  std::vector<Dab> dabs = std::exchange(dabs_, {});
  // Max-blending gives the same result in any order, so like goes with like. Smoothing has to keep its place.
  for (auto from = dabs.begin(); from != dabs.end();) {
    const auto to = std::ranges::find(from, dabs.end(), Dab::Kind::Smooth, &Dab::kind);
    std::stable_sort(from, to, [](const Dab& a, const Dab& b) { return a.batch() < b.batch(); });
    from = to == dabs.end() ? to : to + 1;
  }
  std::vector<Tile> tiles;
  std::vector<std::pair<const Dab*, std::size_t>> batches;  // The first dab of each, and its first tile.
  for (const Dab& dab : dabs) {
    if (batches.empty() || batches.back().first->batch() != dab.batch()) batches.emplace_back(&dab, tiles.size());
    layTiles(dab, painted, tiles);
  }
  copyRemembered();
  atlas_->pages().endBatch();
  atlas_->admit(device_);

  if (!tiles.empty()) {
    tiles_.upload(tiles);
    gl::Pass pass(device_, "snow brushes", {&atlas_->pressed()});
    for (std::size_t i = 0; i < batches.size(); ++i) {
      const auto [dab, first] = batches[i];
      pass.setState({blendFor(dab->kind, params_.blend)})
          .use({"effects/snow/tile.vert", "effects/snow/brush.frag"},
               {{"KIND", static_cast<int>(dab->kind)}, {"PLAIN", params_.berm == 0 && params_.crumble == 0}})
          .set("uTargetSize", vec2(atlas_->pressed().size()))
          .set("uGain", 1 / atlas_->scaleAt(halfLives_));
      if (dab->mold != nullptr) pass.set("uMold", dab->mold->texture).set("uMoldHalfSize", dab->mold->halfSize);
      pass.drawQuads(tiles_.array(), (i + 1 < batches.size() ? batches[i + 1].second : tiles.size()) - first, first);
    }
  }
  molds_.trim();
  atlas_->reshape(device_);
}

void Field::age(float seconds, float snowfall) {
  const double rate = (params_.decaySeconds > 0 ? 1.0 / params_.decaySeconds : 0) + snowfall / params_.snowfallRefill;
  fading_ = rate > 0;
  if (!fading_) return;
  if (!dabs_.empty()) flush();
  halfLives_ += std::min(std::log2(100.0) * rate * seconds, -2.0 * kFaded);
  const bool exact = params_.decayStorage == FieldParams::Storage::Exact;
  const double due = exact ? std::floor(halfLives_ - atlas_->epoch()) : halfLives_ - atlas_->epoch();
  if (due <= 0) return;
  if (exact) atlas_->pages().releaseFainterThan(static_cast<float>(halfLives_) + kFaded);
  if (pages().used() == 0 && pages().slots().size() > 1) {
    atlas_ = blankAtlas();
    return;
  }
  atlas_->decay(device_, due, params_.decayStorage == FieldParams::Storage::Byte ? 255 : 0);
  atlas_->admit(device_);
  atlas_->reshape(device_);
}

void Field::publish() {
  atlas_->publish(device_, halfLives_, fading_,
                  params_.filter == FieldParams::Filter::Point ? gl::Filter::Point : gl::Filter::Linear);
}

std::optional<Region> Field::markedRegion() const {
  Box box;
  for (const Pages::Page& page : pages().slots()) {
    if (page.key.level != 0) continue;
    for (const int corner : {0, 1}) box.add(vec3(vec2((page.key.page + corner) * Pages::kSide) * params_.texelSize, 0));
  }
  if (box.empty()) return {};
  return Region{vec2(box.min), vec2(box.max)};
}

FloatImage Field::read(Map map, const Region& region) {
  const vec2 size = glm::max(glm::round((region.max - region.min) / params_.texelSize), 1.0F);
  if (std::max(size.x, size.y) > kMaxImageSide) {
    throw BadInput(
        fmt::format("the region is {}x{} texels, past the limit of {} pixels a side", size.x, size.y, kMaxImageSide));
  }
  publish();
  // In bands, so that a large region needs no large texture.
  constexpr int kBand = 1024;
  FloatImage image{ivec2(size), map == Map::Depth ? 1 : 3};
  image.values.reserve(static_cast<std::size_t>(image.size.x) * image.size.y * image.channels);
  const vec2 texel = (region.max - region.min) / size;
  for (int row = 0; row < image.size.y; row += kBand) {
    const gl::Texture band("snow export", {image.size.x, std::min(kBand, image.size.y - row)},
                           map == Map::Depth ? gl::Format::R32F : gl::Format::Rgba32F);
    gl::Pass(device_, "snow export", {&band})
        .useFullScreen("effects/snow/export.frag", {{"NORMAL", map == Map::Normal}})
        .set("uOrigin", region.min + vec2(0, row) * texel)
        .set("uTexel", texel)
        .drawFullScreen();
    const std::vector<float> texels = band.read();
    for (auto value = texels.begin(); value != texels.end(); value += band.channels()) {
      image.values.insert(image.values.end(), value, value + image.channels);
    }
  }
  return image;
}

}  // namespace thaw::snow
