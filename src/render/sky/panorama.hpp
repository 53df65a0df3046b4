#pragma once

#include <memory>

#include "gl/texture.hpp"
#include "io/radiance.hpp"
#include "render/sky/daylight.hpp"

namespace thaw::render {

/// An equirectangular image of the whole sky, and the light that it gives.
struct PanoramaImage {
  FloatImage pixels;
  Daylight light;
};

/// Safe on any thread. Throws BadInput.
PanoramaImage readPanorama(const io::Path& path);

/// The same on the GPU.
struct Panorama {
  gl::Texture texture;  ///< Its top row is at v = 0.
  Daylight light;

  /// The light, turned and scaled as the parameters say.
  [[nodiscard]] Daylight lightUnder(const SkyParams& sky) const;
};

/// Uploads the image of the file at `path`. panoramaOf() gives the result for as long as something holds it, and
/// holders of the file's older panorama get the new one too.
std::shared_ptr<const Panorama> sharePanorama(const std::string& path, const PanoramaImage& image);
/// The panorama of a file, shared with whoever holds it already. Throws BadInput.
std::shared_ptr<const Panorama> panoramaOf(const std::string& path);

}  // namespace thaw::render
