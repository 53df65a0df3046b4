// The part of Waters that saves the water and brings it back.
#include "world/water/saved_water.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "world/files/runs.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {
namespace {

/// A saved page holds these one after the other, each in whole units.
struct SavedLayer {
  water::FlowCells water::FlowWater::*cells;
  float unit;
  float least;
  float most;
};
constexpr auto kSavedLayers = std::to_array<SavedLayer>({{&water::FlowWater::depth, 1e-4F, 0, 390},
                                                         {&water::FlowWater::velocityX, 0.01F, -50, 50},
                                                         {&water::FlowWater::velocityZ, 0.01F, -50, 50},
                                                         {&water::FlowWater::foam, 0.05F, 0, 1}});

std::vector<std::int32_t> valuesOfPage(std::span<const std::int32_t> page) {
  constexpr std::size_t kPlaceLength = 2;
  return file::valuesOfRuns(page.subspan(std::min(kPlaceLength, page.size())),
                            kSavedLayers.size() * water::kFlowPageCells);
}

}  // namespace

void checkSavedWater(const SavedWater& saved) {
  if (saved.pages.size() > water::Flow::kMostPages)
    throw BadInput(trFormat("past the limit of {} {}", water::Flow::kMostPages, "pages"));
  for (std::size_t i = 0; i < saved.pages.size(); ++i)
    within(fmt::format("pages[{}]", i), [&] { valuesOfPage(saved.pages[i]); });
}

SavedWater Waters::save() const {
  SavedWater saved;
  for (const water::Basin& basin : flow_.basins()) saved.gained.push_back(static_cast<float>(basin.gained()));
  if (std::ranges::count(saved.gained, 0.0F) == std::ssize(saved.gained)) saved.gained.clear();
  std::vector<std::int32_t> values;
  for (const auto& page : flow_.pages()) {
    values.clear();
    for (const SavedLayer& layer : kSavedLayers) {
      for (int i = 0; i < water::kFlowPageCells; ++i) {
        // A basin's water follows from its level.
        const float value =
            page->isJoined(i) ? 0 : std::clamp(((*page->water).*layer.cells)[i], layer.least, layer.most);
        values.push_back(static_cast<std::int32_t>(std::lround(value / layer.unit)));
      }
    }
    if (std::ranges::count(std::span(values).first(water::kFlowPageCells), 0) == water::kFlowPageCells) continue;
    file::appendRuns(values, saved.pages.emplace_back(std::vector{page->place.x, page->place.y}));
  }
  return saved;
}

void Waters::apply(const SavedWater& saved) {
  startAfresh();
  for (std::size_t i = 0; i < std::min(saved.gained.size(), bodies_.size()); ++i) {
    flow_.basin(i).add(saved.gained[i]);
    bodies_[i].level = flow_.basins()[i].level();
  }
  for (const std::vector<std::int32_t>& savedPage : saved.pages) {
    const std::vector<std::int32_t> values = valuesOfPage(savedPage);
    water::FlowPage* page = flow_.open({savedPage[0], savedPage[1]});
    if (page == nullptr) continue;
    for (auto value = values.begin(); const SavedLayer& layer : kSavedLayers) {
      for (int i = 0; i < water::kFlowPageCells; ++i, ++value) {
        if (!page->isJoined(i))
          ((*page->water).*layer.cells)[i] =
              std::clamp(static_cast<float>(*value) * layer.unit, layer.least, layer.most);
      }
    }
    page->signalSpeed = 2 * std::sqrt(kGravity * std::ranges::max(page->water->depth));
    flow_.touch(*page);
  }
  ice_->takeGround();
}

void Waters::noteOpening() { opening_ = {springs_, save(), falls_}; }

void Waters::clear() {
  const bool asOpened = opening_.springs == springs_;
  apply(asOpened ? opening_.water : SavedWater());
  falls_.takeWaterOf(asOpened ? opening_.falls : water::Falls());
  ice_->apply(SavedIce());
}

}  // namespace thaw::scene
