#pragma once

#include <span>
#include <vector>

#include "effects/snow/melt/rates.hpp"

namespace thaw::snow {

/// The melt of a whole field, by degree-days. Three numbers say how far it has gone, and each place follows them at a
/// rate of its own: see shaders/effects/snow/melt/law.glsl. So a step costs the same for any field, and can be undone.
class Melt {
 public:
  /// The metres of water that open, level ground gives in a day, for each °C above 0.
  static constexpr float kDegreeDayFactor = 0.004F;

  struct Settings {
    float thaw = 0;          ///< How far the melt had gone to begin with, from 0 to 1.
    float temperature = 0;   ///< °C.
    float density = 0.2F;    ///< Of the snow, as a share of water's.
    float depth = 0.1F;      ///< The metres of snow that the ground starts with.
    float openDepth = 0.1F;  ///< The same on open ground, after the weather's storms.
    vec3 sun{0, 1, 0};       ///< At noon. It is well above the horizon.
    float snowLine = 0;      ///< The world Y above which the air is colder.
  };
  /// As MeltState in law.glsl, in metres.
  struct State {
    float melted = 0;
    float fresh = 0;
    float freshMelted = 0;

    /// As it was before the last `metres` melted.
    [[nodiscard]] State before(float metres) const;
    /// What is left of snow that lay `winter` metres deep.
    [[nodiscard]] float depthLeft(float winter, float rate) const;
  };
  /// Some ground whose water all goes to one place.
  struct Source {
    float winter;
    float rate;
    float weight;
    std::uint32_t inlet;
  };

  void configure(const Settings& settings);
  /// Lets snow fall on melted ground. Returns the metres that are left over once the winter's snow is whole again.
  float snow(float metres);
  /// Lets `seconds` of weather pass.
  void step(float seconds);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] bool begun() const { return state_.melted > 0; }
  /// Whether it is no longer as Settings::thaw alone would have it.
  [[nodiscard]] bool weathered() const { return melted_ != 0 || state_.fresh > 0 || rates_.isWorn(); }
  /// How far it has gone, on the scale of Settings::thaw.
  [[nodiscard]] float progress() const { return progress_; }
  /// The metres that Settings::thaw stands for, and those that the warmth has melted in all, at a rate of 1.
  [[nodiscard]] float thawed() const;
  [[nodiscard]] double warmed() const { return warmed_; }
  /// The factor on the rate of snow that lies off the drifts.
  [[nodiscard]] float unweatheredRate() const { return settings_.depth / settings_.openDepth; }

  /// How fast a place melts, where open and level ground has 1 on average.
  struct Place {
    vec2 point;
    float height;
    vec2 slope;
    bool onDrifts;
  };
  [[nodiscard]] float rateAt(const Place& place, bool withWear = true) const;
  [[nodiscard]] const MeltRates& rates() const { return rates_; }
  MeltRates& rates() { return rates_; }

  /// Adds the depth that each source loses between two states, times its weight, to the total of its inlet.
  static void gather(std::span<const Source> sources, const State& from, const State& to, std::span<double> totals);

  /// What the weather has done. It is empty if that is nothing.
  [[nodiscard]] std::vector<float> save() const;
  void restore(std::span<const float> saved);

 private:
  void updateState();

  Settings settings_;
  MeltRates rates_;
  double melted_ = 0;  ///< These two are on top of thawed(), and negative once snow has fallen on that.
  double freshMelted_ = 0;
  double fresh_ = 0;
  double warmed_ = 0;
  State state_;
  float progress_ = 0;
};

}  // namespace thaw::snow
