#include "editor/document/script.hpp"

#include <algorithm>
#include <array>

#include "editor/document/cover_history.hpp"
#include "editor/document/marks.hpp"

namespace thaw::editor {

std::span<const std::string_view> pressingKeys() {
  static constexpr auto kKeys = std::to_array<std::string_view>({"snow.blend"});
  return kKeys;
}

void Script::followTo(double seconds, const scene::Scene& scene) {
  constexpr double kInstant = 1e-7;
  for (; next_ < opened_->events.size() && opened_->events[next_].time <= seconds + kInstant; ++next_)
    note(next_, scene);
}

void Script::note(std::size_t index, const scene::Scene& scene) {
  const auto& [time, action] = opened_->events[index];
  if (const auto* set = std::get_if<scene::Set>(&action)) {
    for (const auto& [key, value] : set->params) {
      settings_.insert_or_assign(key, Setting{time, value});
      if (std::ranges::count(pressingKeys(), key) > 0) snowTime_ = time;
      if (key == "weather.temperature" || key == "weather.time_lapse") lastSnowEvent_ = time;
    }
  }
  if (scene::isOneOf<scene::Put, scene::Remove>(action)) objectChanges_[*scene::objectIn(action)] = time;
  looksAtStart_ |= time == 0 && scene::isOneOf<scene::Look>(action);
  if (scene::marksSnow(action) || scene::movesPack(action) || movesWater(action)) lastSnowEvent_ = time;
  if (scene::isOneOf<scene::Springs>(action)) springsTime_ = time;
  hasMovedWater_ |= movesWater(action);
  if (erasesSnow(action)) snowTime_ = time;
  hasErasedSnow_ |= erasesSnow(action);
  if (scene::isOneOf<scene::Cover, scene::Dust>(action)) coverTime_ = time;
  if (scene::isOneOf<scene::Cover>(action)) cover_.push_back(lastingPartOf(action));
  if (const auto* dust = std::get_if<scene::Dust>(&action)) {
    std::vector<scene::Dust> dabs = dabsOf(*dust, scene.objects());
    cover_.insert(cover_.end(), dabs.begin(), dabs.end());
    if (time == 0 && !dust->object) looseDust_.push_back({index, std::move(dabs)});
  }
}

std::optional<Script::Setting> Script::lastSet(const std::string& key) const {
  const auto found = settings_.find(key);
  return found == settings_.end() ? std::nullopt : std::optional(found->second);
}

double Script::lastChangeOf(std::uint32_t id) const {
  const auto found = objectChanges_.find(id);
  return found == objectChanges_.end() ? kBeforeEvents : found->second;
}

double Script::timeForMark(const scene::Action& action) {
  if (erasesSnow(action)) snowTime_ = std::max(snowTime_, lastSnowEvent_);
  if (scene::marksSnow(action)) return snowTime_;
  if (const std::uint32_t* id = scene::objectIn(action)) coverTime_ = std::max(coverTime_, lastChangeOf(*id));
  return coverTime_;
}

}  // namespace thaw::editor
