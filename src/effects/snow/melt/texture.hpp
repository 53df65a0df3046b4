#pragma once

#include "gl/pass.hpp"

namespace thaw::snow {

class Melt;

/// A melt on the GPU. Its state is a few numbers, and only the rows of its map that have changed are uploaded.
class MeltTexture {
 public:
  MeltTexture();

  void update(const Melt& melt);
  [[nodiscard]] gl::Inputs inputs() const { return {{"uMeltRates", rates_}, {"SnowMelt", block_}}; }

 private:
  gl::Texture rates_;
  gl::Buffer block_{"melt"};
  std::uint64_t revision_ = 0;
  bool begun_ = true;
};

}  // namespace thaw::snow
