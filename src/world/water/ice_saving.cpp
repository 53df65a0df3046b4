// The part of Ice that turns it into a SavedIce, and back.
#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "world/files/runs.hpp"
#include "world/water/ice.hpp"
#include "world/water/saved_water.hpp"

namespace thaw::scene {
namespace {

constexpr std::size_t kNumbersOfSheet = 4;
constexpr std::size_t kNumbersOfMark = 6;
/// A floe's numbers come before its corners.
constexpr std::size_t kNumbersOfFloe = 7;
constexpr float kOldestIce = 1e4F;

/// A page's arrays, in the order in which they are saved. Each number is a whole count of steps.
struct IceLayer {
  water::FlowCells water::IcePage::*cells;
  float stepsInUnit;
  float least;
  float most;
};
constexpr std::array kIceLayers{IceLayer{&water::IcePage::thickness, 1e4F, 0, water::kThickestIce},
                                IceLayer{&water::IcePage::age, 20, 0, kOldestIce},
                                IceLayer{&water::IcePage::edge, 200, -water::kFarFromEdge, water::kFarFromEdge}};

std::vector<std::int32_t> runsOfIce(const water::IcePage& page) {
  std::vector<std::int32_t> values;
  for (const IceLayer& layer : kIceLayers) {
    for (const float cell : page.*layer.cells)
      values.push_back(static_cast<std::int32_t>(std::lround(std::min(cell, layer.most) * layer.stepsInUnit)));
  }
  std::vector<std::int32_t> runs{page.place.x, page.place.y};
  file::appendRuns(values, runs);
  return runs;
}

std::vector<std::int32_t> valuesOfIce(std::span<const std::int32_t> runs) {
  return file::valuesOfRuns(runs.subspan(std::min<std::size_t>(2, runs.size())),
                            kIceLayers.size() * water::kFlowPageCells);
}

void fillFromRuns(water::IcePage& page, std::span<const std::int32_t> runs) {
  const std::vector<std::int32_t> values = valuesOfIce(runs);
  for (auto value = values.begin(); const IceLayer& layer : kIceLayers) {
    for (float& cell : page.*layer.cells)
      cell = std::clamp(static_cast<float>(*value++) / layer.stepsInUnit, layer.least, layer.most);
  }
}

std::vector<float> shortened(std::vector<float> numbers, float steps) {
  for (float& number : numbers) number = rounded(number, steps);
  return numbers;
}

}  // namespace

SavedIce Ice::save() const {
  SavedIce saved;
  if (!hasHistory()) return saved;
  for (const water::Sheet& sheet : sheets())
    saved.sheets.insert(saved.sheets.end(), {sheet.thickness, sheet.peak, sheet.moat, std::min(sheet.age, kOldestIce)});
  for (const auto& page : pages()) saved.pages.push_back(runsOfIce(*page));
  for (const water::Floe& floe : floes()) {
    std::vector<float> numbers{floe.at.x,     floe.at.y,    floe.angle, floe.thickness, std::min(floe.age, kOldestIce),
                               floe.origin.x, floe.origin.y};
    for (const vec2 corner : floe.outline()) numbers.insert(numbers.end(), {corner.x, corner.y});
    saved.floes.push_back(shortened(std::move(numbers), 1e4F));
  }
  for (const water::IceMark& mark : marks()) {
    saved.marks.push_back(shortened({mark.kind == water::IceMark::Kind::Crack ? 0.0F : 1.0F, mark.from.x, mark.from.y,
                                     mark.to.x, mark.to.y, mark.strength},
                                    1e3F));
  }
  return saved;
}

void checkSavedIce(const SavedIce& saved) {
  const auto expect = [](const char* key, std::int64_t wanted, std::int64_t length) {
    if (length != wanted) throw BadInput(trFormat("{}: expected {} numbers, not {}", key, wanted, length));
  };
  constexpr auto kSheet = std::int64_t{kNumbersOfSheet};
  expect("sheets", (std::ssize(saved.sheets) + kSheet - 1) / kSheet * kSheet, std::ssize(saved.sheets));
  if (saved.pages.size() > water::IceCover::kMostPages)
    throw BadInput(trFormat("past the limit of {} {}", water::IceCover::kMostPages, "pages"));
  for (std::size_t i = 0; i < saved.pages.size(); ++i)
    within(fmt::format("pages[{}]", i), [&] { valuesOfIce(saved.pages[i]); });
  for (const auto& floe : saved.floes) {
    constexpr auto kFirst = std::int64_t{kNumbersOfFloe};
    const auto corners = std::clamp<std::int64_t>((std::ssize(floe) - kFirst) / 2, 3, water::kMostFloeCorners);
    expect("floes", kFirst + 2 * corners, std::ssize(floe));
  }
  for (const auto& mark : saved.marks) expect("marks", kNumbersOfMark, std::ssize(mark));
}

void Ice::apply(const SavedIce& saved) {
  constexpr float kWidestFloe = 20;
  if (saved == SavedIce()) return lay();
  const auto metres = [](float value) { return std::clamp(value, 0.0F, water::kThickestIce); };
  std::vector<water::Sheet> sheets(flow_.basins().size());
  for (std::size_t body = 0; body < std::min(sheets.size(), saved.sheets.size() / kNumbersOfSheet); ++body) {
    const std::span numbers = std::span(saved.sheets).subspan(body * kNumbersOfSheet);
    sheets[body] = {metres(numbers[0]), metres(std::max(numbers[0], numbers[1])), metres(numbers[2]),
                    std::max(numbers[3], 0.0F)};
  }
  cover_.reset(std::move(sheets));
  startAfresh();
  hasHistory_ = true;
  for (const auto& runs : saved.pages) {
    constexpr int kFurthestPage = 250'000;
    constexpr float kAlike = 2e-4F;
    water::IcePage& page = cover_.open(glm::clamp(ivec2(runs[0], runs[1]), -kFurthestPage, kFurthestPage));
    const water::FlowCells plain = page.thickness;
    fillFromRuns(page, runs);
    for (int i = 0; i < water::kFlowPageCells; ++i) {
      page.differs[i] = std::abs(page.thickness[i] - plain[i]) > kAlike;
      if (page.differs[i]) page.chill[i] = 0;
    }
    cover_.finishEditing(page);
  }
  for (const auto& numbers : saved.floes) {
    water::Floe floe;
    floe.at = {numbers[0], numbers[1]};
    floe.angle = numbers[2];
    floe.thickness = metres(numbers[3]);
    floe.age = std::max(numbers[4], 0.0F);
    floe.origin = {numbers[5], numbers[6]};
    water::Polygon outline;
    for (std::size_t i = kNumbersOfFloe; i + 1 < numbers.size(); i += 2)
      outline.push_back(glm::clamp(vec2(numbers[i], numbers[i + 1]), -kWidestFloe, kWidestFloe));
    floe.setOutline(water::hullOf(std::move(outline), water::kMostFloeCorners));
    floes_.add(floe);
  }
  for (const auto& mark : saved.marks) {
    marks_.add({mark[0] == 0 ? water::IceMark::Kind::Crack : water::IceMark::Kind::Scratch,
                {mark[1], mark[2]},
                {mark[3], mark[4]},
                std::clamp(mark[5], 0.0F, 1.0F)});
  }
}

}  // namespace thaw::scene
