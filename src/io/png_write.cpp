#include <png.h>

#include <stdexcept>

#include "io/image.hpp"

namespace thaw::io {
namespace {

std::string encode(ivec2 size, png_uint_32 format, const void* pixels) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = size.x;
  header.height = size.y;
  header.format = format;
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(length, '\0');
  if (png_image_write_to_memory(&header, bytes.data(), &length, 0, pixels, 0, nullptr) == 0) {
    throw std::runtime_error(std::string("cannot make a PNG: ") + header.message);
  }
  bytes.resize(length);
  return bytes;
}

/// The first `kept` channels of each pixel, converted; channels that the image lacks are 0.
template <class Out, class In, class Convert>
std::vector<Out> keepChannels(const Pixels<In>& image, int kept, Convert convert) {
  std::vector<Out> out;
  out.reserve(image.values.size() / image.channels * kept);
  for (std::size_t pixel = 0; pixel < image.values.size(); pixel += image.channels) {
    for (int c = 0; c < kept; ++c) out.push_back(c < image.channels ? convert(image.values[pixel + c]) : Out{0});
  }
  return out;
}

}  // namespace

std::string encodePng(const Image& image) { return encode(image.size, PNG_FORMAT_RGBA, image.values.data()); }

void writePng(const Path& path, const Image& image) {
  const auto pixels = keepChannels<png_byte>(image, 3, [](png_byte value) { return value; });
  writeFile(path, encode(image.size, PNG_FORMAT_RGB, pixels.data()));
}

void writePng16(const Path& path, const FloatImage& image, vec2 range) {
  const bool grey = image.channels == 1;
  const auto pixels = keepChannels<png_uint_16>(image, grey ? 1 : 3, [&](float value) {
    return static_cast<png_uint_16>(
        std::lround(glm::clamp((value - range.x) / (range.y - range.x), 0.0F, 1.0F) * 65535));
  });
  writeFile(path, encode(image.size, grey ? PNG_FORMAT_LINEAR_Y : PNG_FORMAT_LINEAR_RGB, pixels.data()));
}

}  // namespace thaw::io
