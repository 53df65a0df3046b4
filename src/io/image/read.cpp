#include <fmt/format.h>

#include "base/error.hpp"
#include "io/image/decoders.hpp"
#include "io/isolate.hpp"

namespace thaw::io {
namespace {

/// The bytes by which a format is known.
struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view format;
};

std::string_view formatOf(std::string_view bytes) {
  constexpr std::array<Signature, 14> kSignatures{{{8, "WEBP", "WebP"},
                                                   {0, "II*", "TIFF"},
                                                   {0, "II+", "TIFF"},
                                                   {0, {"MM\0*", 4}, "TIFF"},
                                                   {0, {"MM\0+", 4}, "TIFF"},
                                                   {0, "v/1\1", "EXR"},
                                                   {1, "KTX 20", "KTX2"},
                                                   {1, "KTX 11", "KTX"},
                                                   {0, "DDS ", "DDS"},
                                                   {4, "ftypavi", "AVIF"},
                                                   {4, "ftyphei", "HEIC"},
                                                   {4, "ftypmif", "HEIC"},
                                                   {4, "JXL ", "JPEG XL"},
                                                   {0, "\xFF\n", "JPEG XL"}}};
  for (const Signature& signature : kSignatures) {
    if (sliceOf(bytes, signature.offset, signature.bytes.size()) == signature.bytes) return signature.format;
  }
  return {};
}

/// Decodes in a child process, for the libraries that a damaged file may crash or make allocate without end.
Image decodeIsolated(Image (*decode)(std::string_view), std::string_view bytes) {
  Image result;
  const auto carryImage = [](Channel& channel, Image& decoded) {
    channel.checkpoint();
    channel.carryEach(decoded.size, decoded.values);
  };
  isolate(
      [&](Channel& channel) {
        // No compression in use packs more than about a thousand bytes into one.
        const auto size = static_cast<double>(bytes.size());
        const Allowance allowance(std::min(1e9 + 4000 * size, 12e9), 5 + 1e-5 * size);
        Image decoded = decode(bytes);
        carryImage(channel, decoded);
        channel.hangUp();
      },
      [&](Channel& channel) { carryImage(channel, result); });
  return result;
}

}  // namespace

void image::checkSize(std::int64_t width, std::int64_t height) {
  if (std::max(width, height) > kMaxImageSide)
    throw BadInput(fmt::format("{}x{} is past the limit of {} pixels a side", width, height, kMaxImageSide));
  if (std::min(width, height) < 1) throw BadInput("not a whole image");
}

Image decodeImage(std::string_view bytes) {
  const std::string_view format = formatOf(bytes);
  if (format == "TIFF") return decodeIsolated(image::decodeTiff, bytes);
  if (format == "EXR") return decodeIsolated(image::decodeExr, bytes);
  if (!format.empty() && format != "WebP")
    throw BadInput(fmt::format("Thaw does not read {} images; save it as PNG, JPEG or WebP", format));
  Image stored = format == "WebP" ? image::decodeWebp(bytes) : image::decodeWithStb(bytes);
  return image::upright(std::move(stored), image::exifOrientation(bytes));
}

Image readImage(const Path& path) {
  constexpr std::size_t kLimitMib = 1100;
  const std::string bytes = readFile(path, kLimitMib);
  return within(textFromPath(path), [&] { return decodeImage(bytes); });
}

}  // namespace thaw::io
