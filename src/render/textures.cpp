#include "render/textures.hpp"

#include "render/file_cache.hpp"

namespace thaw::render {
namespace {

FileCache<gl::Texture>& imageCache() {
  static FileCache<gl::Texture> cache;
  return cache;
}

}  // namespace

gl::Texture colorTexture(std::string label, ivec2 size) {
  return {std::move(label), size, gl::Format::Srgba8, gl::Filter::Mipmaps, gl::Wrap::Repeat};
}

gl::Texture colorTexture(std::string label, const Image& image) {
  gl::Texture texture = colorTexture(std::move(label), image.size);
  texture.upload(image.values.data());
  texture.generateMipmaps();
  return texture;
}

std::shared_ptr<const gl::Texture> heldImage(const std::string& path) { return imageCache().find(path); }

std::shared_ptr<const gl::Texture> shareImage(const std::string& path, gl::Texture texture) {
  return imageCache().share(path, std::move(texture));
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
