#include <fmt/format.h>
#include <stb_image.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>
#include <sstream>

#include "base/error.hpp"
#include "io/image.hpp"

namespace thaw::io {
namespace {

/// Feeds stb_image, which reads zeros past the end and says nothing of it.
struct ImageSource {
  std::istream& stream;
  int bufferBytes = 0;  ///< The first request fills its buffer; so does each later one of that size.
  bool ranOut = false;

  static ImageSource& of(void* source) { return *static_cast<ImageSource*>(source); }
  static int read(void* source, char* bytes, int count) {
    const auto got = static_cast<int>(of(source).stream.read(bytes, count).gcount());
    if (of(source).bufferBytes == 0) {
      // It tries each format on the first buffer, and would lose that by running out of a tiny file.
      std::fill(bytes + got, bytes + count, '\0');
      return of(source).bufferBytes = count;
    }
    of(source).ranOut |= got < (count == of(source).bufferBytes ? 1 : count);
    return got;
  }
  static void skip(void* source, int count) { of(source).stream.ignore(count); }
  static int ended(void* source) { return of(source).stream.peek() == std::istream::traits_type::eof(); }
};

Image decodeStream(std::istream& stream, std::size_t length) {
  constexpr stbi_io_callbacks kCallbacks{ImageSource::read, ImageSource::skip, ImageSource::ended};
  // More than any of the formats can pack into a byte.
  constexpr std::int64_t kMostPixelsAByte = 10'000;
  ImageSource source{stream};
  Image image;
  stbi_info_from_callbacks(&kCallbacks, &source, &image.size.x, &image.size.y, nullptr);
  const std::int64_t width = std::abs(std::int64_t{image.size.x});
  const std::int64_t height = std::abs(std::int64_t{image.size.y});
  if (std::max(width, height) > kMaxImageSide)
    throw BadInput(fmt::format("{}x{} is past the limit of {} pixels a side", width, height, kMaxImageSide));
  if (width * height > kMostPixelsAByte * static_cast<std::int64_t>(length)) throw BadInput("not a whole image");

  stream.clear();
  stream.seekg(0);
  source.bufferBytes = 0;
  source.ranOut = false;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&kCallbacks, &source, &image.size.x, &image.size.y, nullptr, 4), stbi_image_free);
  std::string_view cause = pixels || stbi_failure_reason() == nullptr ? "" : stbi_failure_reason();
  if (cause == "too large") throw BadInput(fmt::format("past the limit of {} pixels a side", kMaxImageSide));
  // It names an unknown PNG chunk by its four raw bytes, of which one may end the text.
  if (cause.size() < 4 || cause.ends_with("PNG chunk not known")) cause = "damaged";
  if (!pixels) throw BadInput(fmt::format("not a readable image ({})", cause));
  if (source.ranOut || std::min(image.size.x, image.size.y) < 1) throw BadInput("not a whole image");
  image.values.assign(pixels.get(), pixels.get() + std::size_t{4} * image.size.x * image.size.y);
  return image;
}

}  // namespace

Image readImage(const Path& path) {
  constexpr std::size_t kLimitMib = 1100;
  checkFile(path, kLimitMib);
  return within(textFromPath(path), [&] {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw BadInput(std::strerror(errno));
    return decodeStream(file, std::filesystem::file_size(path));
  });
}

Image decodeImage(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  return decodeStream(stream, bytes.size());
}

}  // namespace thaw::io
