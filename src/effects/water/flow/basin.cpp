#include "effects/water/flow/basin.hpp"

#include <algorithm>
#include <utility>

namespace thaw::water {

void Basin::takeSoundings() {
  soundings_ = std::exchange(sound_, nullptr)();
  std::vector<float>& beds = soundings_.beds;
  std::ranges::sort(beds);
  double volume = 0;
  for (std::size_t i = 0; i < beds.size(); ++i) {
    if (i > 0) volume += (double{beds[i]} - beds[i - 1]) * static_cast<double>(i) * soundings_.areaOfEach;
    volumes_.push_back(volume);
    firstVolume_ += std::max(double{firstLevel_} - beds[i], 0.0) * soundings_.areaOfEach;
  }
}

void Basin::add(double volume) {
  if (volume == 0) return;
  if (sound_) takeSoundings();
  gained_ += volume;
  if (volumes_.empty()) return;
  const double held = std::max(firstVolume_ + gained_, 0.0);
  const auto covered = static_cast<std::size_t>(std::ranges::upper_bound(volumes_, held) - volumes_.begin());
  const double area = static_cast<double>(covered) * soundings_.areaOfEach;
  level_ = static_cast<float>(soundings_.beds[covered - 1] + (held - volumes_[covered - 1]) / area);
}

}  // namespace thaw::water
