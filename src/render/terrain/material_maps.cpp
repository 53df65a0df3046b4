#include "render/terrain/material_maps.hpp"

#include "gl/pass.hpp"

namespace thaw::render {

const gl::Texture& MaterialMaps::Finish::get(gl::Device& device, const std::string& normalMap,
                                             const std::string& roughnessMap) {
  const gl::Texture& normals = normals_.get(normalMap);
  const gl::Texture& roughness = roughness_.get(roughnessMap);
  // A file that is read again keeps its path, and a new file's texture may get the id of one that was freed.
  const std::array sources{normals.id(), roughness.id()};
  const std::array paths{normalMap, roughnessMap};
  if (sources != sources_ || paths != paths_) packed_ = {};
  sources_ = sources;
  paths_ = paths;
  if (normalMap.empty() && roughnessMap.empty()) return normals;  // The shader does not read it.
  if (packed_) return packed_;

  packed_ = {"normal and roughness", glm::max(normals.size(), roughness.size()), gl::Format::Rgba8, gl::Filter::Mipmaps,
             gl::Wrap::Repeat};
  const auto isLinear = [](const std::string& path) { return io::extensionOf(io::pathFromText(path)) == ".exr"; };
  gl::Pass(device, "material maps", {&packed_})
      .useFullScreen("render/terrain/pack_finish.frag")
      .read("uNormalMap", normals)
      .read("uRoughnessMap", roughness)
      .set("uLinearFiles", ivec2(isLinear(normalMap), isLinear(roughnessMap)))
      .drawFullScreen();
  packed_.generateMipmaps();
  return packed_;
}

void MaterialMaps::update(gl::Device& device, const snow::GroundParams& params) {
  inputs_ = {{"uSnowMap", colors_[0].get(params.snowMap)},
             {"uDirtMap", colors_[1].get(params.dirtMap)},
             {"uShoreMap", colors_[2].get(params.shoreMap)},
             {"uSnowFinish", finishes_[0].get(device, params.normalMap, params.roughnessMap)},
             {"uDirtFinish", finishes_[1].get(device, params.dirtNormalMap, params.dirtRoughnessMap)},
             {"uShoreFinish", finishes_[2].get(device, params.shoreNormalMap, params.shoreRoughnessMap)}};
}

}  // namespace thaw::render
