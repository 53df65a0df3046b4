#include <fmt/core.h>
#include <stb_image.h>

#include <memory>

#include "base/error.hpp"
#include "io/image.hpp"

namespace thaw::io {

Image readImage(const Path& path) {
  constexpr std::size_t kLimitMib = 1024;
  const std::string bytes = readFile(path, kLimitMib);
  return within(textFromPath(path), [&] { return decodeImage(bytes); });
}

Image decodeImage(std::string_view bytes) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  Image image;
  stbi_info_from_memory(data, length, &image.size.x, &image.size.y, nullptr);
  if (std::max(image.size.x, image.size.y) > kMaxImageSide) {
    throw BadInput(
        fmt::format("{}x{} is past the limit of {} pixels a side", image.size.x, image.size.y, kMaxImageSide));
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, length, &image.size.x, &image.size.y, nullptr, 4), stbi_image_free);
  if (!pixels) throw BadInput(fmt::format("not a readable image ({})", stbi_failure_reason()));
  image.values.assign(pixels.get(), pixels.get() + std::size_t{4} * image.size.x * image.size.y);
  return image;
}

}  // namespace thaw::io
