#include "world/scene/tour.hpp"

#include <array>

namespace thaw::scene {
namespace {

std::vector<TourStop> circle(const Camera& camera) {
  constexpr int kStops = 8;
  const vec2 arm = xz(camera.position - camera.target);
  std::vector<TourStop> stops(kStops, {camera});
  for (int i = 1; i < kStops; ++i) {
    const vec2 offset = headingVector(headingOf(arm) + 2 * kPi * static_cast<float>(i) / kStops) * glm::length(arm);
    stops[i].camera.position = atHeight(xz(camera.target) + offset, camera.position.y);
  }
  return stops;
}

void addShare(Camera& sum, const Camera& camera, float share) {
  sum.position += share * camera.position;
  sum.target += share * camera.target;
  sum.fov += share * camera.fov;
}

}  // namespace

Flight::Flight(std::vector<TourStop> stops, const Camera& from)
    : stops_(stops.empty() ? circle(from) : std::move(stops)), from_(from) {
  for (const TourStop& stop : stops_) length_ += stop.seconds;
}

Camera Flight::at(double seconds) const {
  std::size_t leg = 0;
  double left = std::fmod(seconds, length_);
  for (; leg + 1 < stops_.size() && left >= stops_[leg].seconds; ++leg) left -= stops_[leg].seconds;
  const auto stop = [&](std::size_t i) -> const TourStop& {
    return stops_[(leg + i + stops_.size() - 1) % stops_.size()];
  };

  // A Catmull-Rom spline whose tangents allow for the legs' times, so that the speed has no jump at a stop.
  const float span = stop(1).seconds;
  const float t = static_cast<float>(left) / span;
  const float arrived = glm::smoothstep(0.0F, 1.0F, t);
  const float leaving = t * (1 - t) * (1 - t) * span / (stop(0).seconds + span);
  const float arriving = t * t * (t - 1) * span / (span + stop(2).seconds);
  const std::array<float, 4> shares{-leaving, 1 - arrived - arriving, arrived + leaving, arriving};

  constexpr float kJoiningSeconds = 3;
  const float joined = glm::smoothstep(0.0F, kJoiningSeconds, static_cast<float>(seconds));
  Camera camera{vec3(0), vec3(0), 0};
  addShare(camera, from_, 1 - joined);
  for (std::size_t i = 0; i < shares.size(); ++i) addShare(camera, stop(i).camera, shares[i] * joined);
  camera.fov = glm::clamp(camera.fov, 1.0F, 170.0F);
  return camera;
}

}  // namespace thaw::scene
