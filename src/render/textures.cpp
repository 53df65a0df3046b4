#include "render/textures.hpp"

#include <array>

#include "base/noise.hpp"

namespace thaw::render {
namespace {

constexpr int kNoiseSide = 256;

/// Noise and its gradient, as waves that run in every direction and fit the texture a whole number of times. Noise on
/// a lattice would show its rows, as a weave, when it is lit as relief.
std::vector<vec3> sumOfWaves(std::uint32_t seed) {
  constexpr int kWaves = 120;
  constexpr float kUnits = 32;
  constexpr float kDeviation = 0.35F;
  std::array<vec2, kNoiseSide> circle{};
  for (int i = 0; i < kNoiseSide; ++i)
    circle[i] = headingVector(2 * kPi * static_cast<float>(i) / kNoiseSide) * kDeviation * std::sqrt(2.0F / kWaves);
  std::vector<vec3> sum(std::size_t{kNoiseSide} * kNoiseSide, vec3(0));
  Random random(seed);
  for (int wave = 0; wave < kWaves; ++wave) {
    const float cycles = kUnits * (0.55F + random.around(0.22F) + random.around(0.22F));
    const ivec2 count(glm::round(headingVector(2.39996F * static_cast<float>(wave)) * cycles));
    const vec2 steepness = vec2(count) * (2 * kPi / kUnits);
    const auto phase = static_cast<int>(random.between(0, kNoiseSide));
    for (int y = 0; y < kNoiseSide; ++y) {
      for (int x = 0; x < kNoiseSide; ++x) {
        const vec2 turn = circle[(phase + count.x * x + count.y * y) & (kNoiseSide - 1)];
        sum[y * kNoiseSide + x] += vec3(turn.x, turn.y * steepness);
      }
    }
  }
  return sum;
}

struct HeldImage {
  std::weak_ptr<gl::Texture> texture;
  io::FileTime changed;
};

HeldImage& placeOfImage(const std::string& path) {
  static std::map<std::string, HeldImage> held;
  std::erase_if(held, [](const auto& entry) { return entry.second.texture.expired(); });
  return held[path];
}

}  // namespace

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
  static const std::vector<std::uint8_t> kTexels = [] {
    const std::vector<vec3> first = sumOfWaves(1);
    const std::vector<vec3> second = sumOfWaves(2);
    std::vector<std::uint8_t> texels;
    for (std::size_t i = 0; i < first.size(); ++i) {
      for (const float value : {first[i].x, first[i].y / 3, first[i].z / 3, second[i].x})
        texels.push_back(static_cast<std::uint8_t>(glm::clamp(value * 127.5F + 128, 0.0F, 255.0F)));
    }
    return texels;
  }();
  gl::Texture texture("noise", ivec2(kNoiseSide), gl::Format::Rgba8, gl::Filter::Linear, gl::Wrap::Repeat);
  texture.upload(kTexels.data());
  device.publish("uNoise", texture);
  return texture;
}

gl::Texture colorTexture(std::string label, ivec2 size) {
  return {std::move(label), size, gl::Format::Srgba8, gl::Filter::Mipmaps, gl::Wrap::Repeat};
}

gl::Texture colorTexture(std::string label, const Image& image) {
  gl::Texture texture = colorTexture(std::move(label), image.size);
  texture.upload(image.values.data());
  texture.generateMipmaps();
  return texture;
}

std::shared_ptr<const gl::Texture> heldImage(const std::string& path) {
  const HeldImage& place = placeOfImage(path);
  return place.changed == io::changeTime(io::pathFromText(path)) ? place.texture.lock() : nullptr;
}

std::shared_ptr<const gl::Texture> shareImage(const std::string& path, gl::Texture texture) {
  HeldImage& place = placeOfImage(path);
  const auto shared = place.texture.expired() ? std::make_shared<gl::Texture>() : place.texture.lock();
  *shared = std::move(texture);
  place = {shared, io::changeTime(io::pathFromText(path))};
  return shared;
}

std::shared_ptr<const gl::Texture> imageTexture(const std::string& path) {
  if (auto texture = heldImage(path)) return texture;
  const Image white{{1, 1}, 4, {255, 255, 255, 255}};
  return shareImage(path,
                    colorTexture("image parameter", path.empty() ? white : io::readImage(io::pathFromText(path))));
}

const gl::Texture& ImageSlot::get(const std::string& path) {
  if (!texture_ || path != path_) texture_ = imageTexture(path);
  path_ = path;
  return *texture_;
}

FloatImage readImage(const gl::Texture& texture) { return {texture.size(), texture.channels(), texture.read()}; }

}  // namespace thaw::render
