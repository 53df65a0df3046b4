#pragma once

#include <array>
#include <utility>

#include "base/noise.hpp"
#include "effects/snow/melt/melt.hpp"
#include "effects/snow/melt/ruts.hpp"
#include "effects/snow/pack/drifts.hpp"
#include "effects/snow/pack/pack.hpp"
#include "world/scene/scene.hpp"
#include "world/snow/drift_sites.hpp"
#include "world/snow/shedding.hpp"
#include "world/snow/snow_on_ice.hpp"

namespace thaw::scene {

/// How much snow lies where in a scene. It joins the weather's drifts and the pack that things push about, tells
/// both of the scene's ground, and melts them. They belong to the highest snow: a level's where there is one, and else
/// the terrain's.
class Snowpack {
 public:
  struct Settings {
    float push = 0;
    float density = 0.2F;
    snow::Repose repose{1, 1};
    snow::Storm storm;
    float timeLapse = 1;
    float thaw = 0;
    float temperature = 0;
    /// Towards the sun in the morning, at noon and in the afternoon.
    std::array<vec3, 3> suns{vec3(0, 1, 0), vec3(0, 1, 0), vec3(0, 1, 0)};
  };

  explicit Snowpack(const Scene& scene);

  void configure(const Settings& settings);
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
  [[nodiscard]] bool empty() const { return pack_.empty() && drifts_.empty() && !melt_.begun(); }
  /// Changes whenever any snow has moved, fallen or drifted.
  [[nodiscard]] std::uint64_t revision() const { return pack_.revision() + drifts_.revision(); }
  [[nodiscard]] float liftAt(vec2 point) const { return pack_.liftAt(point) + drifts_.liftAt(point) - dropAt(point); }
  [[nodiscard]] const SnowOnIce& onIce() const { return onIce_; }
  /// The snow that has lost its ice since the last call.
  std::vector<SnowOnIce::Sunk> takeSunk() { return onIce_.takeSunk(); }
  /// No lift is higher than this.
  [[nodiscard]] float highestLift() const;
  /// The slope of the lift, as something of this radius meets it. It is never too steep to climb.
  [[nodiscard]] vec2 slopeAt(vec2 point, float radius = 0.1F) const;

  struct Column {
    float top;    ///< World Y, without prints.
    float depth;  ///< Metres of snow.
  };
  /// The snow as it would lie if none had melted.
  [[nodiscard]] Column winterAt(vec2 point) const;
  /// The snow as the weather has left it.
  [[nodiscard]] Column settledAt(vec2 point) const { return afterMelt(winterAt(point), point); }
  /// The same, with what has been pushed, piled and dug.
  [[nodiscard]] Column columnAt(vec2 point) const;
  /// Where a ray meets the lifted terrain, given where it meets the terrain.
  [[nodiscard]] std::optional<vec3> hit(const Ray& ray, const std::optional<vec3>& onTerrain) const;
  /// What would bring it back as it is.
  SavedPack save();

  // snowpack_drifts.cpp
  /// Lays down the drifts that the scene opens with. `focus` is the point that is looked at.
  void open(vec2 focus);
  /// Brings the drifts' square along, over the next steps, if the focus has come near its edge.
  void follow(vec2 focus);
  /// Call it when objects are added, moved or removed. If one of them stands still, the first drifts are laid again
  /// soon after the last such edit.
  void takeEdit(bool ofStillObject);
  /// Whether one of those two has left work to do.
  [[nodiscard]] bool isSettling() const { return nextSites_.has_value(); }
  void finishSettling();

  // snowpack_melt.cpp
  [[nodiscard]] const snow::Melt& melt() const { return melt_; }
  /// Where prints have packed the snow down.
  [[nodiscard]] const snow::Ruts& ruts() const { return ruts_; }
  snow::Ruts& ruts() { return ruts_; }
  /// The weather, as far as it still acts on snow that has begun to melt.
  [[nodiscard]] snow::Storm storm() const;
  [[nodiscard]] float meltRateAt(vec2 point, bool withWear = true) const;
  [[nodiscard]] Column afterMelt(const Column& winter, vec2 point) const;
  /// The metres by which the melt has lowered the surface.
  [[nodiscard]] float dropAt(vec2 point) const;
  /// Changes with the drifts and the melt, but while the weather works on them, less than twice a second.
  [[nodiscard]] std::uint64_t lazyRevision() const { return drifts_.revision() - sweeps_ + lazyRevision_; }
  /// Changes when the melt's rates are worked out afresh.
  [[nodiscard]] std::uint64_t shadeRevision() const { return shadeRevision_; }
  /// The cubic metres of snow that a part of the pack has lost beyond what the settled snow has. A hole has lost less.
  struct PileMelt {
    vec2 at;
    float volume;
  };
  /// Those since the last call.
  std::vector<PileMelt> takePileMelt() { return std::exchange(pileMelt_, {}); }

 private:
  /// One round of the melt over the pack's pages, which takes several steps.
  struct PilePass {
    std::size_t next = SIZE_MAX;
    double warmed = 0;  ///< The melt's, when the round began.
    float metres = 0;   ///< Since the round before.
    snow::Melt::State to;
  };

  /// One round of the weather over the pack's holes, which takes several steps. A filling of 1 leaves 1/e of a hole.
  struct HolePass {
    std::size_t next = SIZE_MAX;
    float filling = 0;
    float saved = 0;  ///< The filling of the next round.
  };

  struct Landing {
    FallingSnow snow;
    float lands = 0;  ///< Seconds from now.
  };

  void sampleGround(vec2 corner, snow::PageGround& ground) const;
  void takeSites();
  void settleDrifts();
  [[nodiscard]] bool hasGround() const;
  [[nodiscard]] bool hasFirstDrifts() const;
  [[nodiscard]] vec2 centreFor(vec2 focus) const;
  void stepSites();
  void fillHoles(const snow::Storm& storm, float seconds);
  void dropLoads(float seconds, Contacts& contacts);
  void breakClods(Contacts& contacts);
  void configureMelt();
  void takeShade();
  void stepWeather(float seconds);
  void meltPiles();

  const Scene& scene_;
  Settings settings_;
  snow::Pack pack_;
  snow::Drifts drifts_;
  SnowOnIce onIce_{scene_};
  bool opened_ = false;
  std::pair<std::uint64_t, std::uint64_t> groundRevisions_;  ///< The scene's and the drifts', for the pack's ground.
  std::optional<std::uint64_t> sitesRevision_;               ///< The scene's, for the drifts' sites.
  std::optional<SiteMap> nextSites_;
  int stepsToMapping_ = 0;
  HolePass holePass_;
  std::vector<Landing> landings_;
  Random random_{2};

  snow::Melt melt_;
  snow::Ruts ruts_;
  PilePass pilePass_;
  std::vector<PileMelt> pileMelt_;
  bool shaded_ = false;  ///< The melt's rates are of this ground and this sun.
  std::uint64_t shadeRevision_ = 0;
  std::uint64_t sweeps_ = 0;  ///< The drifts' revisions that were the weather's.
  std::uint64_t lazyRevision_ = 0;
  std::uint64_t weatherRevisions_ = 0;  ///< How many of those the weather has made.
  std::uint64_t weatherSteps_ = 0;
  float unshown_ = 0;  ///< About how many metres the snow has changed since lazyRevision() did.
};

}  // namespace thaw::scene
