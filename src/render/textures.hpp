#pragma once

#include <memory>

#include "gl/device.hpp"
#include "io/image.hpp"

namespace thaw::render {

/// A repeating, mipmapped sRGB texture. The image's top row is at v = 0.
gl::Texture colorTexture(std::string label, const Image& image);
/// An unfilled texture of the same kind.
gl::Texture colorTexture(std::string label, ivec2 size);

/// The cached texture of an image file, or null if nothing holds it any more or the file has changed.
std::shared_ptr<const gl::Texture> heldImage(const std::string& path);
/// Caches `texture` as that of an image file, for as long as something holds it. Holders of the file's older texture
/// get the new one too.
std::shared_ptr<const gl::Texture> shareImage(const std::string& path, gl::Texture texture);
/// The colorTexture() of an image file, shared with whoever holds it already. Throws BadInput.
std::shared_ptr<const gl::Texture> imageTexture(const std::string& path);

/// The texture of an image parameter, read again when its path changes.
class ImageSlot {
 public:
  /// White if the path is empty. Throws BadInput.
  const gl::Texture& get(const std::string& path);

 private:
  std::string path_;
  std::shared_ptr<const gl::Texture> texture_;
};

/// A texture's texels as an image, in the order of its rows. A picture drawn through a View needs flipRows().
FloatImage readImage(const gl::Texture& texture);

}  // namespace thaw::render
