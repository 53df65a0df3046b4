#include "stage/textures.hpp"

#include "base/noise.hpp"

namespace thaw::stage {

gl::Texture publishTerrain(gl::Device& device, const scene::Terrain& terrain) {
  using scene::Terrain;
  gl::Texture texture("terrain", ivec2(terrain.side()), gl::Format::Rgba32F);
  texture.upload(terrain.grid().data());
  device.publish("uTerrain", texture);
  const float span = 1 - 1 / static_cast<float>(terrain.side());
  device.publishBlock("TerrainGrid",
                      vec4(1 / Terrain::kCore, span / 2 / std::asinh(Terrain::kReach / Terrain::kCore), 0, 0));
  return texture;
}

gl::Texture publishNoise(gl::Device& device) {
  constexpr int kSide = 256;
  constexpr std::uint32_t kFeatures = 32;
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(glm::clamp(value * 127.5F + 128, 0.0F, 255.0F));
  };
  std::vector<std::uint8_t> texels;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const vec2 p = (vec2(x, y) + 0.5F) * (static_cast<float>(kFeatures) / kSide);
      const auto first = [&](float dx, float dy) { return noise(p + vec2(dx, dy), 1, kFeatures); };
      constexpr float kStep = 0.05F;
      const vec2 gradient = vec2(first(kStep, 0) - first(-kStep, 0), first(0, kStep) - first(0, -kStep)) / (2 * kStep);
      texels.insert(texels.end(),
                    {byte(first(0, 0)), byte(gradient.x / 3), byte(gradient.y / 3), byte(noise(p, 2, kFeatures))});
    }
  }
  gl::Texture texture("noise", ivec2(kSide), gl::Format::Rgba8, gl::Filter::Linear, gl::Wrap::Repeat);
  texture.upload(texels.data());
  device.publish("uNoise", texture);
  return texture;
}

gl::Texture colorTexture(std::string label, const io::Image& image) {
  gl::Texture texture(std::move(label), image.size, gl::Format::Srgba8, gl::Filter::Mipmaps, gl::Wrap::Repeat);
  texture.upload(image.values.data());
  texture.generateMipmaps();
  return texture;
}

std::shared_ptr<const gl::Texture> imageTexture(const std::string& path) {
  static std::map<std::pair<std::string, std::filesystem::file_time_type>, std::weak_ptr<const gl::Texture>> held;
  std::erase_if(held, [](const auto& entry) { return entry.second.expired(); });
  std::error_code ignored;
  auto& shared = held[{path, std::filesystem::last_write_time(io::pathFromText(path), ignored)}];
  if (auto texture = shared.lock()) return texture;
  const io::Image white{{1, 1}, 4, {255, 255, 255, 255}};
  auto texture = std::make_shared<const gl::Texture>(
      colorTexture("image parameter", path.empty() ? white : io::readImage(io::pathFromText(path))));
  shared = texture;
  return texture;
}

const gl::Texture& ImageSlot::get(const std::string& path) {
  if (!texture_ || path != path_) texture_ = imageTexture(path);
  path_ = path;
  return *texture_;
}

io::FloatImage readImage(const gl::Texture& texture) { return {texture.size(), texture.channels(), texture.read()}; }

}  // namespace thaw::stage
