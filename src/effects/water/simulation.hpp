#pragma once

#include <array>
#include <span>

#include "effects/water/source_map.hpp"

namespace thaw::water {

/// Turns what touches the water into the interaction texture, with either solver.
class Simulation {
 public:
  /// Starts calm. `params` chooses the solver and the storage for good.
  Simulation(gl::Device& device, const Grid& grid, const Params& params);

  /// `openness` has the grid's resolution. Its first channel is the share of a wave that survives a step at each texel,
  /// which is 0 on land. If it has four, the others are the current along X and Z, and shoaling() of solver.glsl. With
  /// `onePass`, either solver takes one pass in place of two: the waves then move on every second short step.
  void step(const Params& params, const Touches& touches, const gl::Texture& openness, float seconds,
            bool onePass = false);
  /// Says where the openness has a current. The waves are carried only there.
  void setCurrents(std::span<const Region> regions);
  /// Adds a region to the grid's wet part.
  void flood(const Region& region);
  /// Moves the grid by whole texels, and leaves the waves where they are in the world. What comes into it is calm. The
  /// next step needs the openness of the new place.
  void scroll(ivec2 texels);

  /// The interaction texture and its area, as effects/water/interaction.glsl reads them.
  [[nodiscard]] gl::Inputs inputs() const { return {{"uInteraction", interaction_[0]}, {"WaterArea", area_}}; }
  [[nodiscard]] const gl::Texture& texture() const { return interaction_[0]; }
  /// The texture's texels as height, foam, slope X and slope Z. Waits for the GPU.
  [[nodiscard]] std::vector<vec4> read() const;

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] bool suits(const Params& params) const {
    return params.solver == solver_ && params.storage == storage_;
  }
  /// Calm water is flat, has no foam, and takes no GPU work.
  [[nodiscard]] bool calm() const { return highestWave_ == 0 && thickestFoam_ <= 0; }

 private:
  /// A stored texel is value * scale + bias.
  struct Encoding {
    vec4 scale, bias;
    float foamLevels;
  };
  /// The values of the option ROWS in effects/water/waves.comp.
  enum class Lines : std::uint8_t { Columns, Rows, RowsBack, RowsForth };

  void takeSources(const Sources& sources);
  void fitTurns(const Params& params, float seconds);
  /// One pass of effects/water/waves.comp.
  void transform(Lines lines, const gl::Texture& openness);
  void carry(const gl::Texture& openness);
  void blur(const Params& params, const gl::Texture& openness, float seconds, bool onePass);
  /// Fills the interaction texture from the solver's heights.
  void resolve(const Params& params, const gl::Texture& openness, float seconds);
  void flatten();
  void uploadArea();

  gl::Device& device_;
  Grid grid_;
  Solver solver_;
  Storage storage_;
  Encoding encoding_;
  gl::Buffer area_{"water area"};
  gl::Rect wet_;       ///< The texels that are worked on.
  ivec2 keptColumns_;  ///< The first, and the one after the last. A scroll has wrapped old waves round into the rest.
  SourceMap sources_;
  std::optional<std::vector<Hull>> lastHulls_;
  std::vector<Source> waiting_;  ///< Sources that are not yet in the field.
  float turnedFor_ = 0;          ///< The seconds by which the modes have been turned ahead of the sources.
  gl::Texture height_;           ///< Once there has been a current, the waves keep their whole field here.
  gl::BufferTexture carriedTiles_{"water current tiles"};
  int carriedTileCount_ = 0;
  gl::Texture work_;   ///< For the waves, the complex field, transformed along its rows. For the blur, its first pass.
  gl::Texture turns_;  ///< What one step multiplies each Fourier mode by.
  vec2 turnsFor_{-1};  ///< The step and the damping that `turns_` was made for.
  std::array<gl::Texture, 2> interaction_;  ///< The newest comes first.
  float highestWave_ = 0;                   ///< A generous estimate, in metres.
  float thickestFoam_ = 0;
  float foamFadeOwed_ = 0;  ///< Fading that was too small for the storage to hold.
};

}  // namespace thaw::water
