#include "world/motion/route.hpp"

#include <algorithm>

namespace thaw::scene {
namespace {

/// One round of Chaikin's corner cutting.
std::vector<vec2> cutCorners(const std::vector<vec2>& points, bool loop) {
  std::vector<vec2> cut;
  if (!loop) cut.push_back(points.front());
  for (std::size_t i = 0; i + (loop ? 0 : 1) < points.size(); ++i) {
    for (const float part : {0.25F, 0.75F}) cut.push_back(glm::mix(points[i], points[(i + 1) % points.size()], part));
  }
  if (!loop) cut.push_back(points.back());
  return cut;
}

}  // namespace

Route::Route(std::vector<vec2> points, bool loop, bool smooth) : points_(std::move(points)), loop_(loop) {
  if (empty()) return;
  for (int round = 0; smooth && round < 4; ++round) points_ = cutCorners(points_, loop);
  if (loop) points_.push_back(points_.front());
  distances_.push_back(0);
  for (std::size_t i = 1; i < points_.size(); ++i) {
    distances_.push_back(distances_.back() + glm::distance(points_[i - 1], points_[i]));
  }
}

vec2 Route::at(double distance) const {
  const double length = distances_.back();
  if (loop_ && length > 0) distance -= length * std::floor(distance / length);
  if (distance <= 0) return points_.front();
  if (distance >= length) return points_.back();
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(distances_, distance) - distances_.begin());
  const double part = (distance - distances_[next - 1]) / (distances_[next] - distances_[next - 1]);
  return glm::mix(points_[next - 1], points_[next], static_cast<float>(part));
}

float Route::heading(double distance, float length) const {
  if (!loop_) distance = std::min(distance, distances_.back());
  const double half = std::min<double>(length / 2, distances_.back() / 4);
  return headingOf(at(distance + half) - at(distance - half));
}

}  // namespace thaw::scene
