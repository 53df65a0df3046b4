#include "base/error.hpp"
#include "base/language.hpp"
#include "io/image/decoders.hpp"

namespace thaw::io::image {

Heights decodeRawHeights(std::string_view bytes) {
  const std::int64_t side = std::max<std::int64_t>(std::llround(std::sqrt(static_cast<double>(bytes.size()) / 2)), 2);
  if (2 * side * side != std::ssize(bytes)) {
    throw BadInput(trFormat(
        "a raw heightmap is a square of 16-bit samples, but its length is {} bytes; {}x{} samples would take {}",
        bytes.size(), side, side, 2 * side * side));
  }
  checkSize(side, side, kMaxHeightmapSide);
  Heights result{{ivec2(static_cast<int>(side)), 1, std::vector<float>(bytes.size() / 2)}};
  const auto* byte = unsignedBytes(bytes);
  for (float& sample : result.samples.values) {
    sample = static_cast<float>(byte[0] + 256 * byte[1]) / 65535;
    byte += 2;
  }
  return result;
}

}  // namespace thaw::io::image
