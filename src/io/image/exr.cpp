#include <fmt/format.h>
#include <tinyexr.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>

#include "base/error.hpp"
#include "io/image/decoders.hpp"

namespace thaw::io::image {

namespace {

/// The header of an EXR file in memory, read with TinyEXR.
struct ExrFile {
  ExrFile(std::string_view bytes, int longestSide) {
    EXRVersion version{};
    check(ParseEXRVersionFromMemory(&version, unsignedBytes(bytes), bytes.size()));
    InitEXRHeader(&header);
    check(ParseEXRHeaderFromMemory(&header, &version, unsignedBytes(bytes), bytes.size(), &error));
    const EXRBox2i& window = header.data_window;
    checkSize(std::int64_t{window.max_x} - window.min_x + 1, std::int64_t{window.max_y} - window.min_y + 1,
              longestSide);
  }

  /// Throws BadInput with `error`, unless the status is that of success.
  void check(int status) const {
    if (status == TINYEXR_SUCCESS) return;
    const std::unique_ptr<const char, void (*)(const char*)> cause(error, FreeEXRErrorMessage);
    if (cause && std::string_view(cause.get()).find("compression") != std::string_view::npos)
      throw BadInput("Thaw does not read this EXR's compression, such as DWAA or DWAB; save it with ZIP or PIZ");
    throw BadInput(
        oneLine(fmt::format("not a readable EXR image ({:.200})", cause ? oneLine(cause.get()) : "damaged")));
  }

  const char* error = nullptr;
  EXRHeader header{};
  std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> headerOwner{&header, FreeEXRHeader};
};

/// Channels are stored by name, in order. So the last is R of a colour, and Y, Z or "height" rather than A.
int heightChannelOf(const EXRHeader& header) {
  for (int channel = 0; channel < header.num_channels; ++channel) {
    if (std::string_view(header.channels[channel].name) == "R") return channel;
  }
  return header.num_channels - 1;
}

}  // namespace

Heights decodeExrHeights(std::string_view bytes) {
  ExrFile file(bytes, kMaxHeightmapSide);
  const int channel = heightChannelOf(file.header);
  if (channel < 0 || file.header.pixel_types[channel] == TINYEXR_PIXELTYPE_UINT)
    throw BadInput("an EXR heightmap must hold floats");
  file.header.requested_pixel_types[channel] = TINYEXR_PIXELTYPE_FLOAT;
  EXRImage image;
  InitEXRImage(&image);
  file.check(LoadEXRImageFromMemory(&image, &file.header, unsignedBytes(bytes), bytes.size(), &file.error));
  const std::unique_ptr<EXRImage, int (*)(EXRImage*)> imageOwner(&image, FreeEXRImage);

  const ivec2 size(image.width, image.height);
  Heights result{{size, 1, std::vector<float>(static_cast<std::size_t>(size.x) * size.y)}, true};
  result.grey = file.header.num_channels < 3;
  const auto copyBlock = [&](unsigned char** channels, ivec2 corner, ivec2 blockSize) {
    const ivec2 inside = glm::min(blockSize, size - corner);
    for (std::size_t y = 0; inside.x > 0 && static_cast<int>(y) < inside.y; ++y) {
      std::memcpy(&result.samples.values.at((corner.y + y) * size.x + corner.x),
                  channels[channel] + sizeof(float) * y * blockSize.x, sizeof(float) * inside.x);
    }
  };
  if (image.images != nullptr) copyBlock(image.images, {0, 0}, size);
  const ivec2 tileSize(file.header.tile_size_x, file.header.tile_size_y);
  for (const EXRTile& tile : std::span(image.tiles, image.num_tiles))
    copyBlock(tile.images, ivec2(tile.offset_x, tile.offset_y) * tileSize, tileSize);
  return result;
}

FloatImage decodeExrFloats(std::string_view bytes) {
  ExrFile file(bytes, kMaxImageSide);
  FloatImage result;
  float* values = nullptr;
  file.check(
      LoadEXRFromMemory(&values, &result.size.x, &result.size.y, unsignedBytes(bytes), bytes.size(), &file.error));
  const std::unique_ptr<float, void (*)(void*)> valuesOwner(values, std::free);
  result.values.assign(values, values + std::size_t{4} * result.size.x * result.size.y);
  // TinyEXR copies a lone grey channel into alpha as well.
  for (std::size_t i = 3; file.header.num_channels == 1 && i < result.values.size(); i += 4) result.values[i] = 1;
  return result;
}

Image decodeExr(std::string_view bytes) {
  const FloatImage floats = decodeExrFloats(bytes);
  Image result{floats.size, 4, std::vector<std::uint8_t>(floats.values.size())};
  for (std::size_t i = 0; i < result.values.size(); i += 4) {
    // EXR colours are linear and premultiplied.
    const float* values = &floats.values[i];
    const vec3 color = vec3(values[0], values[1], values[2]) / (values[3] > 0 ? values[3] : 1);
    std::ranges::copy(encodeSrgb(vec4(color, values[3])), &result.values[i]);
  }
  return result;
}

}  // namespace thaw::io::image
