#include <tinyexr.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "io/image.hpp"

namespace thaw::io {

void writeExr(const Path& path, const FloatImage& image) {
  // The format wants planes, in the alphabetical order of their names.
  const auto count = static_cast<std::size_t>(image.channels);
  std::vector<std::vector<float>> planes(count);
  std::vector<unsigned char*> planePointers;
  std::vector<EXRChannelInfo> channels(count);
  std::vector<int> types(count, TINYEXR_PIXELTYPE_FLOAT);
  for (std::size_t plane = 0; plane < count; ++plane) {
    const std::size_t channel = count - 1 - plane;
    planes[plane].reserve(image.values.size() / count);
    for (std::size_t i = channel; i < image.values.size(); i += count) planes[plane].push_back(image.values[i]);
    planePointers.push_back(reinterpret_cast<unsigned char*>(planes[plane].data()));
    channels[plane].name[0] = "RGBA"[channel];
  }

  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = image.channels;
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  EXRImage exr;
  InitEXRImage(&exr);
  exr.num_channels = image.channels;
  exr.images = planePointers.data();
  exr.width = image.size.x;
  exr.height = image.size.y;

  unsigned char* bytes = nullptr;
  const std::size_t length = SaveEXRImageToMemory(&exr, &header, &bytes, nullptr);
  const std::unique_ptr<unsigned char, void (*)(void*)> owner(bytes, std::free);
  if (length == 0) throw std::runtime_error("cannot encode " + textFromPath(path));
  writeFile(path, {reinterpret_cast<const char*>(bytes), length});
}

}  // namespace thaw::io
