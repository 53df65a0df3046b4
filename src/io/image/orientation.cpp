#include <libexif/exif-data.h>

#include <memory>

#include "io/image/decoders.hpp"

namespace thaw::io::image {
namespace {

/// The Exif chunk of a PNG or WebP file. Both are lists of chunks, each with a name of four letters and a length.
std::string_view exifChunk(std::string_view bytes) {
  const bool png = bytes.starts_with("\x89PNG");
  if (!png && !bytes.starts_with("RIFF")) return {};
  for (std::size_t at = png ? 8 : 12; at < bytes.size();) {
    const std::size_t length = png ? bigEndianAt(bytes, at, 4) : wordAt(bytes, at + 4);
    if (sliceOf(bytes, png ? at + 4 : at, 4) == (png ? "eXIf" : "EXIF")) return sliceOf(bytes, at + 8, length);
    at += 8 + length + (png ? 4 : length % 2);
  }
  return {};
}

}  // namespace

int exifOrientation(std::string_view bytes) {
  // libexif takes a whole JPEG, or bare Exif data that starts with this label.
  constexpr std::string_view kLabel("Exif\0\0", 6);
  std::string labelled;
  if (!bytes.starts_with("\xFF\xD8")) {
    const std::string_view chunk = exifChunk(bytes);
    if (chunk.empty()) return 1;
    bytes = labelled = std::string(chunk.starts_with(kLabel) ? "" : kLabel) + std::string(chunk);
  }
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(unsignedBytes(bytes), static_cast<unsigned>(bytes.size())), exif_data_unref);
  const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

Image upright(Image image, int orientation) {
  if (orientation < 2 || orientation > 8) return image;
  const bool transposed = orientation > 4;
  const bool mirroredX = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool mirroredY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image turned{transposed ? ivec2(image.size.y, image.size.x) : image.size};
  turned.values.reserve(image.values.size());
  for (int y = 0; y < turned.size.y; ++y) {
    for (int x = 0; x < turned.size.x; ++x) {
      ivec2 stored = transposed ? ivec2(y, x) : ivec2(x, y);
      if (mirroredX) stored.x = image.size.x - 1 - stored.x;
      if (mirroredY) stored.y = image.size.y - 1 - stored.y;
      for (int channel = 0; channel < 4; ++channel) turned.values.push_back(image.at(stored.x, stored.y, channel));
    }
  }
  return turned;
}

}  // namespace thaw::io::image
