#include <webp/decode.h>

#include <memory>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/image/decoders.hpp"

namespace thaw::io::image {

Image decodeWebp(std::string_view bytes) {
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(unsignedBytes(bytes), bytes.size(), &features) == VP8_STATUS_OK && features.has_animation != 0)
    throw BadInput(tr("Thaw does not read animated WebP images; save one frame of it"));
  Image result;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
      WebPDecodeRGBA(unsignedBytes(bytes), bytes.size(), &result.size.x, &result.size.y), WebPFree);
  if (!pixels) throw BadInput(tr("not a readable image (a damaged WebP)"));
  checkSize(result.size.x, result.size.y);
  result.values.assign(pixels.get(), pixels.get() + std::size_t{4} * result.size.x * result.size.y);
  return result;
}

}  // namespace thaw::io::image
