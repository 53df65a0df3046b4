#include "base/error.hpp"
#include "base/language.hpp"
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
  constexpr std::array<Signature, 16> kSignatures{{{8, "WEBP", "WebP"},
                                                   {0, "II*", "TIFF"},
                                                   {0, "II+", "TIFF"},
                                                   {0, {"MM\0*", 4}, "TIFF"},
                                                   {0, {"MM\0+", 4}, "TIFF"},
                                                   {0, "v/1\1", "EXR"},
                                                   {0, "#?RADIANCE", "HDR"},
                                                   {0, "#?RGBE", "HDR"},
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

template <class Value>
void carryPixels(Channel& channel, Pixels<Value>& image) {
  channel.carryEach(image.size, image.values);
}
void carryPixels(Channel& channel, Heights& heights) {
  channel.carryEach(heights.samples.size, heights.samples.values, heights.inMetres, heights.step, heights.grey);
}

/// Decodes in a child process, for the libraries that a damaged file may crash or make allocate without end.
template <auto decode>
auto decodeIsolated(std::string_view bytes) {
  const IsolatedWork send = [](Channel& channel, std::string_view input) {
    // No compression in use packs more than about a thousand bytes into one.
    const auto size = static_cast<double>(input.size());
    const Allowance allowance(std::min(1e9 + 4000 * size, 12e9), 5 + 1e-5 * size);
    auto decoded = decode(input);
    channel.checkpoint();
    carryPixels(channel, decoded);
    channel.hangUp();
  };
  decltype(decode(bytes)) result;
  isolate(send, bytes, [&](Channel& channel) {
    channel.checkpoint();
    carryPixels(channel, result);
  });
  return result;
}

}  // namespace

void image::checkSize(std::int64_t width, std::int64_t height, int limit) {
  if (std::max(width, height) > limit)
    throw BadInput(trFormat("{}x{} is past the limit of {} pixels a side", width, height, limit));
  if (std::min(width, height) < 1) throw BadInput(tr("not a whole image"));
}

std::optional<FloatImage> image::decodeHighRange(std::string_view bytes) {
  const std::string_view format = formatOf(bytes);
  if (format != "EXR" && format != "HDR") return {};
  return format == "EXR" ? decodeIsolated<decodeExrFloats>(bytes) : decodeIsolated<decodeRadianceHdr>(bytes);
}

Image decodeImage(std::string_view bytes) {
  const std::string_view format = formatOf(bytes);
  if (format == "TIFF") return decodeIsolated<image::decodeTiff>(bytes);
  if (format == "EXR") return decodeIsolated<image::decodeExr>(bytes);
  if (format == "HDR") return decodeIsolated<image::decodeWithStb>(bytes);
  if (!format.empty() && format != "WebP")
    throw BadInput(trFormat("Thaw does not read {} images; save it as PNG, JPEG or WebP", format));
  Image stored = format == "WebP" ? image::decodeWebp(bytes) : image::decodeWithStb(bytes);
  return image::upright(std::move(stored), image::exifOrientation(bytes));
}

Image readImage(const Path& path) {
  const std::string bytes = readFile(path, image::kLimitMib);
  return within(textFromPath(path), [&] { return decodeImage(bytes); });
}

bool isRawHeightmap(const Path& file) { return extensionOf(file) == ".raw" || extensionOf(file) == ".r16"; }

Heights readHeightmap(const Path& path) {
  const std::string bytes = readFile(path, image::kLimitMib);
  return within(textFromPath(path), [&] {
    if (isRawHeightmap(path)) return image::decodeRawHeights(bytes);
    const std::string_view format = formatOf(bytes);
    if (format == "TIFF") return decodeIsolated<image::decodeTiffHeights>(bytes);
    if (format == "EXR") return decodeIsolated<image::decodeExrHeights>(bytes);
    if (!format.empty())
      throw BadInput(trFormat("Thaw does not read {} heightmaps; save it as PNG, TIFF or EXR", format));
    return image::decodeHeightsWithStb(bytes);
  });
}

}  // namespace thaw::io
