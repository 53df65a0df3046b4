#pragma once

#include "base/noise.hpp"
#include "effects/snow/pack/drifts.hpp"
#include "effects/snow/pack/pack.hpp"
#include "world/scene/scene.hpp"
#include "world/snow/shedding.hpp"

namespace thaw::scene {

/// How much snow lies where in a scene. It joins the weather's drifts and the pack that things push about, and tells
/// both of the scene's ground. They belong to the highest snow: a level's where there is one, and else the terrain's.
class Snowpack {
 public:
  struct Settings {
    float push = 0;
    float density = 0.2F;
    snow::Repose repose{1, 1};
    snow::Storm storm;
    float timeLapse = 1;
  };

  explicit Snowpack(const Scene& scene);

  void configure(const Settings& settings);
  /// Lays down the drifts that the scene opens with, round `centre`.
  void open(vec2 centre);
  /// Call it when the terrain or the snow's depth has changed.
  void takeGround();

  void apply(const Heap& heap);
  void apply(const Shovel& shovel);
  void apply(const SavedPack& saved);
  /// Slides a cover that is `depth` thick off an object.
  void shed(const Object& object, float depth);
  /// Forgets the snow that is still on its way down.
  void stopSlides() { landings_.clear(); }
  void step(float seconds, Contacts& contacts);
  /// The pack, for things to push. Its ground is that of the scene as it is now.
  snow::Pack& editPack();

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const snow::Pack& pack() const { return pack_; }
  [[nodiscard]] const snow::Drifts& drifts() const { return drifts_; }
  [[nodiscard]] bool empty() const { return pack_.empty() && drifts_.empty(); }
  /// Changes whenever any snow has moved, fallen or drifted.
  [[nodiscard]] std::uint64_t revision() const { return pack_.revision() + drifts_.revision(); }
  [[nodiscard]] float liftAt(vec2 point) const { return pack_.liftAt(point) + drifts_.liftAt(point); }
  /// No lift is higher than this.
  [[nodiscard]] float highestLift() const;
  /// The slope of the lift, as something of this radius meets it. It is never too steep to climb.
  [[nodiscard]] vec2 slopeAt(vec2 point, float radius = 0.1F) const;

  struct Column {
    float top;    ///< World Y, without prints.
    float depth;  ///< Metres of snow.
  };
  /// The snow as the weather has left it.
  [[nodiscard]] Column settledAt(vec2 point) const;
  /// The same, with what has been pushed, piled and dug.
  [[nodiscard]] Column columnAt(vec2 point) const;
  /// Where a ray meets the lifted terrain, given where it meets the terrain.
  [[nodiscard]] std::optional<vec3> hit(const Ray& ray, const std::optional<vec3>& onTerrain) const;
  /// What would bring it back as it is.
  SavedPack save();

 private:
  struct Landing {
    FallingSnow snow;
    float lands = 0;  ///< Seconds from now.
  };

  void sampleGround(vec2 corner, snow::PageGround& ground) const;
  void takeSites();
  void settleDrifts();
  void dropLoads(float seconds, Contacts& contacts);
  void breakClods(Contacts& contacts);

  const Scene& scene_;
  Settings settings_;
  snow::Pack pack_;
  snow::Drifts drifts_;
  bool opened_ = false;
  std::pair<std::uint64_t, std::uint64_t> groundRevisions_;  ///< The scene's and the drifts', for the pack's ground.
  std::optional<std::uint64_t> sitesRevision_;               ///< The scene's, for the drifts' sites.
  std::vector<Landing> landings_;
  Random random_{2};
};

}  // namespace thaw::scene
