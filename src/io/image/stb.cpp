#include <stb_image.h>

#include <memory>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/image/decoders.hpp"

namespace thaw::io::image {
namespace {

/// Feeds stb_image, and notes when it reads past the end. It would take zeros for the missing bytes, and say nothing.
struct ImageSource {
  std::string_view rest;
  int bufferBytes = 0;  ///< The size of stb_image's buffer, which its first request fills.
  bool ranOut = false;
  /// Zeros would never end a run-length coded row of a Radiance file. So past its end, such a file gets enough ones.
  int onesLeft = rest.starts_with("#?") ? 8 * kMaxImageSide : 0;

  static ImageSource& of(void* source) { return *static_cast<ImageSource*>(source); }
  static int read(void* source, char* bytes, int count) {
    const auto got = static_cast<int>(of(source).rest.copy(bytes, count));
    skip(source, got);
    if (of(source).bufferBytes == 0) {
      // It tries each format on the first buffer, and would lose that buffer by running out of a tiny file.
      std::fill(bytes + got, bytes + count, '\0');
      return of(source).bufferBytes = count;
    }
    // A request to refill the buffer needs only one byte. Any other request needs them all.
    of(source).ranOut |= got < (count == of(source).bufferBytes ? 1 : count);
    if (got == 0 && of(source).onesLeft > 0) {
      of(source).onesLeft -= count;
      std::fill_n(bytes, count, '\1');
      return count;
    }
    return got;
  }
  static void skip(void* source, int count) { of(source).rest = sliceOf(of(source).rest, count, std::string::npos); }
  static int ended(void* source) { return of(source).rest.empty(); }
};

/// stb_image takes the run-length coded samples of a 16-bit PSD for 8-bit ones. This gives the same file uncompressed,
/// or nothing for any other file.
std::string unpackedPsd(std::string_view bytes) {
  constexpr std::size_t kHeaderBytes = 26;
  if (!bytes.starts_with("8BPS") || bigEndianAt(bytes, 22, 2) != 16) return {};
  std::size_t at = kHeaderBytes;
  for (int section = 0; section < 3; ++section) at += 4 + bigEndianAt(bytes, at, 4);
  if (bigEndianAt(bytes, at, 2) != 1) return {};
  const std::size_t rows = bigEndianAt(bytes, 12, 2) * bigEndianAt(bytes, 14, 4);
  std::string plain = std::string(bytes.substr(0, kHeaderBytes)) + std::string(14, '\0');
  const std::size_t size = plain.size() + 2 * rows * bigEndianAt(bytes, 18, 4);
  // A table of the rows' lengths comes first. Then each run has a signed length: n + 1 bytes, or one byte 1 - n times.
  for (at += 2 + 2 * rows; at + 1 < bytes.size() && plain.size() < size; ++at) {
    const auto run = wordAt<std::int8_t>(bytes, at);
    if (run >= 0) {
      plain += bytes.substr(at + 1, run + 1);
      at += run + 1;
    } else if (run > -128) {
      plain.append(1 - run, bytes[++at]);
    }
  }
  return plain;
}

constexpr stbi_io_callbacks kCallbacks{ImageSource::read, ImageSource::skip, ImageSource::ended};

/// What stb_image has decoded.
template <class Value>
struct StbPixels {
  ivec2 size{0};
  int channelsInFile = 0;
  std::unique_ptr<Value, void (*)(void*)> values{nullptr, stbi_image_free};
};

/// `load` is stb_image's function for 8 bits, 16 or floats. With `channels` 0, the pixels have those of the file.
template <class Value>
StbPixels<Value> loadWith(Value* (*load)(const stbi_io_callbacks*, void*, int*, int*, int*, int),
                          std::string_view bytes, int channels, int longestSide) {
  // More than any of the formats can pack into a byte.
  constexpr std::int64_t kMostPixelsAByte = 10'000;
  ImageSource source{bytes};
  StbPixels<Value> result;
  if (stbi_info_from_callbacks(&kCallbacks, &source, &result.size.x, &result.size.y, nullptr) != 0 ||
      result.size.x != 0) {
    const std::int64_t width = std::abs(std::int64_t{result.size.x});
    const std::int64_t height = std::abs(std::int64_t{result.size.y});
    checkSize(width, height, longestSide);
    if (width * height > kMostPixelsAByte * std::ssize(bytes)) throw BadInput(tr("not a whole image"));
  }

  const std::string unpacked = unpackedPsd(bytes);
  source = {unpacked.empty() ? bytes : unpacked};
  result.values.reset(load(&kCallbacks, &source, &result.size.x, &result.size.y, &result.channelsInFile, channels));
  std::string_view cause = result.values || stbi_failure_reason() == nullptr ? "" : stbi_failure_reason();
  if (cause == "too large") throw BadInput(trFormat("past the limit of {} pixels a side", longestSide));
  if (cause == "wrong color format" || cause == "unsupported bit depth")
    cause = tr("a PSD must be in RGB mode, with 8 or 16 bits a channel");
  // It names an unknown PNG chunk by its four raw bytes, of which one may end the text.
  if (cause.size() < 4 || cause.ends_with("PNG chunk not known")) cause = tr("damaged");
  if (!result.values) throw BadInput(trFormat("not a readable image ({})", cause));
  if (source.ranOut) throw BadInput(tr("not a whole image"));
  checkSize(result.size.x, result.size.y, longestSide);
  return result;
}

}  // namespace

Image decodeWithStb(std::string_view bytes) {
  const StbPixels pixels = loadWith(stbi_load_from_callbacks, bytes, 4, kMaxImageSide);
  const stbi_uc* first = pixels.values.get();
  return {pixels.size, 4, {first, first + std::size_t{4} * pixels.size.x * pixels.size.y}};
}

FloatImage decodeRadianceHdr(std::string_view bytes) {
  const StbPixels<float> pixels = loadWith(stbi_loadf_from_callbacks, bytes, 4, kMaxImageSide);
  const float* first = pixels.values.get();
  return {pixels.size, 4, {first, first + std::size_t{4} * pixels.size.x * pixels.size.y}};
}

Heights decodeHeightsWithStb(std::string_view bytes) {
  const StbPixels pixels = loadWith(stbi_load_16_from_callbacks, bytes, 0, kMaxHeightmapSide);
  Heights result{{pixels.size, 1, std::vector<float>(static_cast<std::size_t>(pixels.size.x) * pixels.size.y)}};
  // An 8-bit sample is widened by repeating its byte, by stb_image or by an editor that saved it with 16 bits.
  bool eightBit = true;
  const stbi_us* value = pixels.values.get();
  for (float& sample : result.samples.values) {
    sample = static_cast<float>(*value) / 65535;
    eightBit &= *value / 256 == *value % 256;
    if (pixels.channelsInFile >= 3) result.grey &= value[0] == value[1] && value[1] == value[2];
    value += pixels.channelsInFile;
  }
  result.step = eightBit ? 1.0F / 255 : 0;
  return result;
}

}  // namespace thaw::io::image
