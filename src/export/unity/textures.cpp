#include "export/unity/textures.hpp"

#include <fmt/format.h>

#include "effects/snow/brushes.hpp"
#include "export/unity/meta.hpp"
#include "gl/noise_texture.hpp"
#include "io/image.hpp"

namespace thaw::exporting::unity {

std::string textureOf(std::string_view key) { return fmt::format("Textures/{}.png", key); }

bool addTexture(Bundle& bundle, const std::string& path, const params::Spec& spec, const params::Value& value) {
  if (!addImage(bundle, path, spec, value)) return false;
  TextureImport import = spec.gradients.empty() ? kColorImport : kRampImport;
  // The ground's normal and roughness maps hold numbers. Those of an EXR have been encoded as sRGB for the PNG.
  if (spec.group() == "snow" && (spec.key.ends_with("normal_map") || spec.key.ends_with("roughness_map")))
    import.srgb = io::extensionOf(io::pathFromText(std::get<std::string>(value))) == ".exr";
  addTextureMeta(bundle, path, import);
  return true;
}

void addBuiltInTextures(Bundle& bundle) {
  // Unity puts a file's last row at V = 0. The noise holds its own gradient, so it must not be mirrored.
  Image noise = gl::noiseImage();
  noise.flipRows();
  bundle.files[kNoiseTexture] = io::encodePng(noise);
  addTextureMeta(bundle, kNoiseTexture, {.srgb = false, .mipmaps = false});

  for (const std::string_view name : snow::brushNames()) {
    if (name == "round") continue;
    const FloatImage depths = snow::builtInBrush(name);
    Image grey{depths.size, 4, {}};
    for (const float depth : depths.values) {
      const auto level = static_cast<std::uint8_t>(std::lround(glm::clamp(depth, 0.0F, 1.0F) * 255));
      grey.values.insert(grey.values.end(), {level, level, level, 255});
    }
    const std::string path = fmt::format("Textures/Brushes/{}.png", name);
    bundle.files[path] = io::encodePng(grey);
    addTextureMeta(bundle, path, {.srgb = false, .repeats = false, .mipmaps = false});
  }
}

}  // namespace thaw::exporting::unity
