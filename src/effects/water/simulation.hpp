#pragma once

#include <array>

#include "effects/water/params.hpp"
#include "effects/water/sources.hpp"
#include "gl/pass.hpp"
#include "world/scene/contacts.hpp"

namespace thaw::water {

/// Turns hulls and splashes into the interaction texture, with either solver. It needs no scene.
class Simulation {
 public:
  /// Starts calm. `params` chooses the solver and the storage for good.
  Simulation(gl::Device& device, const Grid& grid, const Params& params);

  /// `openness` is, in its first channel, the share of a wave that survives a step at each texel: 0 on land.
  /// With `onePass`, either solver takes one pass in place of two: the waves then move on every second short step.
  void step(const Params& params, const scene::Contacts& contacts, const gl::Texture& openness, float seconds,
            bool onePass = false);
  /// Publishes what effects/water/interaction.glsl reads.
  void publish() const;
  /// The texture's texels as height, foam, slope X and slope Z. Waits for the GPU.
  [[nodiscard]] std::vector<vec4> read() const;

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] bool suits(const Params& params) const {
    return params.solver == solver_ && params.storage == storage_;
  }
  /// Calm water is flat, has no foam, and takes no GPU work.
  [[nodiscard]] bool calm() const { return swing_ == 0 && foamLeft_ <= 0; }

 private:
  /// Stored texels are value * scale + bias.
  struct Encoding {
    vec4 scale, bias;
    float foamLevels;
  };

  [[nodiscard]] Source sourceOf(const scene::Hull& hull, float height) const;
  /// Adds a hull's source to `sources`. A long one is a row of round bells, with sharp ones at its stem and quarters.
  void addHull(std::vector<Source>& sources, const Source& hull) const;
  /// Adds a drag's sources: a row of small trains of rings, which show at once however fast it is.
  void addStir(std::vector<Source>& sources, const Params& params, const scene::Stir& stir) const;
  std::vector<Source> gatherSources(const Params& params, const scene::Contacts& contacts, float seconds);
  void fitTurns(const Params& params, float seconds);
  enum class Lines : std::uint8_t { Columns, Rows };
  /// One of the two passes of effects/water/waves.comp.
  void transform(Lines lines, const gl::Texture& openness);
  void runBlur(const Params& params, const gl::Texture& openness, float seconds, bool onePass);
  void resolve(const Params& params, float seconds);
  void flatten();

  gl::Device& device_;
  Grid grid_;
  Solver solver_;
  Storage storage_;
  Encoding encoding_;
  gl::Rect wet_;  ///< The texels that are worked on.
  SourceMap sources_;
  std::vector<Source> waiting_;  ///< Sources that are not yet in the field.
  float turnedFor_ = 0;          ///< Seconds that the modes have been turned ahead of the sources.
  gl::Texture height_;
  gl::Texture work_;  ///< Waves: the complex field, transformed along its rows. Blur: the half-way result.
  gl::Texture turns_;
  vec2 turnsFor_{-1};                       ///< The step and damping that `turns_` was made for.
  std::array<gl::Texture, 2> interaction_;  ///< The newest comes first.
  std::optional<std::vector<scene::Hull>> lastHulls_;
  float swing_ = 0;     ///< A generous estimate of the highest wave, in metres.
  float foamLeft_ = 0;  ///< No texel has more foam.
  float foamOwed_ = 0;  ///< Fading that was too small for the storage to hold.
};

}  // namespace thaw::water
