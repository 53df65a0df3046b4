#pragma once

#include "effects/snow/melt/melt.hpp"
#include "effects/snow/melt/runoff.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {

/// Takes the water of a scene's melting snow downhill, and gives it to the scene's Waters where it gathers: in bodies,
/// running water, ruts, trenches and hollows. It does nothing until some snow has melted.
class Meltwater {
 public:
  explicit Meltwater(Scene& scene) : scene_(scene) {}

  /// Call it when the terrain or its bodies have changed.
  void takeTerrain() { runoff_.reset(); }
  /// Call it when the scene's water has been replaced by saved water, which holds all that had melted by then.
  void takeSavedWater();
  /// Call it after each of the scene's steps.
  void step();

 private:
  /// What the paths and the sources were worked out for.
  struct Basis {
    std::uint64_t shade = 0;
    std::uint64_t level = 0;
    float creep = 0;
    bool operator==(const Basis&) const = default;
  };

  [[nodiscard]] float creep() const;
  void followScene();
  void findPaths();
  void sampleSnow(int cell);
  void findInlets();
  void addInletsOfRuts(std::vector<std::uint32_t>& inlets);
  void addInletsOfTrenches(std::vector<std::uint32_t>& inlets);
  void addInletsOfCurrent(std::vector<std::uint32_t>& inlets);
  std::uint32_t addInlet(vec2 at);
  /// Sends cubic metres of snow on their way from a point.
  void send(vec2 at, double volume);
  /// Water that is `settled` lies still at once.
  void deliver(bool settled);

  Scene& scene_;
  std::optional<snow::Runoff> runoff_;
  Basis basis_;
  std::uint64_t driftsRevision_ = 0;
  std::vector<vec2> lastingPoints_;           ///< The inlets of the bodies and the hollows,
  std::vector<std::uint32_t> lastingInlets_;  ///< and which of them each cell has.
  std::vector<vec2> snow_;                    ///< For each cell, the winter's depth and the rate.
  std::vector<snow::Runoff::Route> routes_;
  std::vector<snow::Melt::Source> sources_;
  std::vector<vec2> points_;  ///< Of all the inlets.
  std::vector<double> owed_;  ///< To each, in cubic metres of snow.
  double warmed_ = 0;         ///< These two are the melt's, as far as their water has been sent.
  float thawed_ = 0;
  float melted_ = 0;
  int nextSampled_ = 0;
  int stepsSinceInlets_ = 0;
};

}  // namespace thaw::scene
