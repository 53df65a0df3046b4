#include "effects/snow/field.hpp"

#include <algorithm>

namespace thaw::snow {

Field::Field(gl::Device& device, const FieldParams& params)
    : device_(device),
      params_(params),
      history_(device),
      brushes_(device),
      atlas_(blankAtlas(params)),
      stale_(pages()),
      floorNoise_(&device.noise()) {}

std::unique_ptr<Atlas> Field::blankAtlas(const FieldParams& params) const {
  return std::make_unique<Atlas>(params.fieldSize, params.texelSize, params.poolMib, halfLives_, centre_);
}

void Field::adopt(std::unique_ptr<Atlas> atlas) {
  atlas_ = std::move(atlas);
  stale_ = Blocks(pages());
  reshaped_ = false;
}

void Field::layOutAfresh(const FieldParams& params) {
  std::unique_ptr<Atlas> atlas = blankAtlas(params);
  history_.prune(halfLives_);
  redraw(*atlas, params, nullptr);
  adopt(std::move(atlas));
}

void Field::moveOver(const Region& region) {
  const vec2 reach = glm::max(pages().centre() - region.min, region.max - pages().centre());
  const vec2 middle = (region.min + region.max) / 2.0F;
  if (std::max(reach.x, reach.y) <= params_.fieldSize / 2 || middle == centre_) return;
  flush();
  centre_ = middle;
  layOutAfresh(params_);
}

void Field::configure(const FieldParams& params) {
  flush();
  if (params.layout() != params_.layout()) {
    layOutAfresh(params);
  } else if (params.shape() != params_.shape() && !history_.all().empty()) {
    reshaped_ = true;
  }
  params_ = params;
}

void Field::add(const Stamp& stamp) {
  if (stamp.strength <= 0) return;
  queue_.push_back({.kind = Mark::Kind::Imprint,
                    .from = stamp.at,
                    .to = stamp.at,
                    .size = stamp.radius / kImageRadius,
                    .strength = stamp.strength,
                    .heading = stamp.heading,
                    .born = halfLives_,
                    .imprint = stamp.imprint});
}

void Field::add(const Line& line) {
  if (line.strength == 0) return;
  queue_.push_back({.kind = line.strength < 0 ? Mark::Kind::Smooth : Mark::Kind::Line,
                    .maker = line.strength < 0 ? 0 : line.maker,
                    .from = line.from,
                    .to = line.to,
                    .size = line.radius,
                    .strength = std::abs(line.strength),
                    .born = halfLives_});
}

void Field::add(const Sweep& sweep) {
  if (sweep.share * sweep.imprint->deepest() <= 0) return;
  queue_.push_back({.kind = Mark::Kind::Imprint,
                    .animated = sweep.animated,
                    .maker = sweep.maker,
                    .from = sweep.from,
                    .to = sweep.to,
                    .strength = sweep.share * sweep.imprint->deepest(),
                    .heading = sweep.heading,
                    .born = halfLives_,
                    .imprint = sweep.imprint});
}

void Field::remember(Mark mark, bool painted) {
  if (painted && stroke_) {
    mark.stroke = stroke_->state;
    ++stroke_->marks;
  }
  // With the wrong blend modes each mark counts, so none is joined to another or dropped for being covered.
  if (params_.blend != FieldParams::Blend::Max && !mark.animated) mark.maker = 0;
  history_.add(std::move(mark));
}

void Field::flush(bool painted) {
  if (queue_.empty()) return;
  std::vector<Mark> queue = std::exchange(queue_, {});
  std::vector<const Mark*> marks(queue.size());
  std::ranges::transform(queue, marks.begin(), [](const Mark& mark) { return &mark; });
  brushes_.draw(marks, params_, *atlas_);
  atlas_->updateNormals(device_);
  for (Mark& mark : queue) remember(std::move(mark), painted);
}

void Field::decay(float seconds, float snowfall) {
  flush();
  brushes_.packIdleImprints();
  const double rate = (params_.decaySeconds > 0 ? 1.0 / params_.decaySeconds : 0) + snowfall / params_.snowfallRefill;
  refilling_ = rate > 0;
  if (!refilling_) return;
  halfLives_ += std::min(std::log2(100.0) * rate * seconds, -2.0 * kFaded);
  if (params_.decayStorage != FieldParams::Storage::Exact) {
    atlas_->decayEveryTexel(device_, halfLives_, params_.decayStorage == FieldParams::Storage::Byte ? 255 : 0);
  } else if (atlas_->decayExactly(device_, halfLives_)) {
    atlas_->pages().releaseFainterThan(static_cast<float>(halfLives_) + kFaded);
    if (pages().used() == 0 && pages().slots().size() > 1) atlas_ = blankAtlas(params_);
  }
  atlas_->admit(device_);
  atlas_->updateNormals(device_);
}

void Field::clear() {
  queue_.clear();
  adopt(blankAtlas(params_));
  remember({.kind = Mark::Kind::Clear, .born = halfLives_}, /*painted=*/true);
}

void Field::exchange(Stroke& stroke) {
  flush();
  stroke.state->undone = !stroke.state->undone;
  for (const Mark& mark : history_.all()) {
    if (mark.stroke != stroke.state) continue;
    if (mark.kind == Mark::Kind::Clear) {
      reshaped_ = true;
    } else {
      stale_.add(pages(), mark.bounds(params_));
    }
  }
}

void Field::redraw(Atlas& atlas, const FieldParams& params, const Blocks* only) {
  // In batches, so that neither their quads nor the walls of their imprints take much memory.
  constexpr std::size_t kBatch = 512;
  std::vector<const Mark*> marks = history_.shown(halfLives_);
  if (only != nullptr)
    std::erase_if(marks, [&](const Mark* mark) { return !only->touches(atlas.pages(), mark->bounds(params)); });
  for (std::size_t first = 0; first < marks.size(); first += kBatch) {
    brushes_.draw(std::span(marks).subspan(first, std::min(kBatch, marks.size() - first)), params, atlas, only);
    // A full pool hands slots on, and a new page may start from a coarser page's shape.
    if (atlas.pages().coarsened() > 0) atlas.updateNormals(device_);
  }
  atlas.admit(device_);
  atlas.updateNormals(device_);
}

void Field::refresh(vec2 focus, std::size_t mostMarks) {
  if (isFresh()) return;
  flush();
  if (std::exchange(reshaped_, false)) {
    history_.prune(halfLives_);
    stale_ = Blocks(pages());
    for (const Mark* mark : history_.shown(halfLives_)) stale_.add(pages(), mark->bounds(params_));
    // The blocks that no mark reaches any more are blank at once.
    for (const Pages::Page& page : pages().slots()) {
      if (page.key.level == pages().coarsestLevel() && !stale_.has(page.key.page)) atlas_->pages().release(page.key);
    }
  }
  const Blocks blocks = stale_.takeNearest(pages(), focus, mostMarks);
  for (const ivec2 block : blocks.list()) atlas_->pages().release({pages().coarsestLevel(), block});
  redraw(*atlas_, params_, &blocks);
}

gl::Inputs Field::inputs() {
  const gl::Filter filter = params_.filter == FieldParams::Filter::Point ? gl::Filter::Point : gl::Filter::Linear;
  return atlas_->inputs(halfLives_, refilling_, filter) + gl::Inputs{{"uFloorNoise", *floorNoise_}};
}

std::optional<Region> Field::markedRegion() {
  refresh();
  const Box box = pages().markedBounds();
  if (box.empty()) return {};
  return Region{vec2(box.min), vec2(box.max)};
}

}  // namespace thaw::snow
