#include "render/terrain/height_map.hpp"

namespace thaw::render {

HeightMap::HeightMap(const scene::Terrain& terrain) : texture_("terrain", ivec2(terrain.side()), gl::Format::Rgba32F) {
  using scene::Terrain;
  texture_.upload(terrain.grid().data());
  const float span = 1 - 1 / static_cast<float>(terrain.side());  // From the first texel's middle to the last one's.
  grid_.uploadBlock(vec4(1 / Terrain::kCore, span / 2 / std::asinh(Terrain::kReach / Terrain::kCore), 0, 0));
}

}  // namespace thaw::render
