#include <fmt/format.h>
#include <tinyexr.h>

#include <cstdlib>
#include <memory>

#include "base/error.hpp"
#include "io/image/decoders.hpp"

namespace thaw::io::image {

Image decodeExr(std::string_view bytes) {
  const char* error = nullptr;
  const auto check = [&](int status) {
    if (status == TINYEXR_SUCCESS) return;
    const std::unique_ptr<const char, void (*)(const char*)> cause(error, FreeEXRErrorMessage);
    throw BadInput(
        oneLine(fmt::format("not a readable EXR image ({:.200})", cause ? oneLine(cause.get()) : "damaged")));
  };
  EXRVersion version{};
  check(ParseEXRVersionFromMemory(&version, unsignedBytes(bytes), bytes.size()));
  EXRHeader header;
  InitEXRHeader(&header);
  const std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> headerOwner(&header, FreeEXRHeader);
  check(ParseEXRHeaderFromMemory(&header, &version, unsignedBytes(bytes), bytes.size(), &error));
  const EXRBox2i& window = header.data_window;
  checkSize(std::int64_t{window.max_x} - window.min_x + 1, std::int64_t{window.max_y} - window.min_y + 1);

  Image result;
  float* values = nullptr;
  check(LoadEXRFromMemory(&values, &result.size.x, &result.size.y, unsignedBytes(bytes), bytes.size(), &error));
  const std::unique_ptr<float, void (*)(void*)> valuesOwner(values, std::free);
  result.values.resize(std::size_t{4} * result.size.x * result.size.y);
  for (std::size_t i = 0; i < result.values.size(); i += 4) {
    // EXR colours are linear and premultiplied. TinyEXR copies a lone grey channel into alpha as well.
    const float alpha = header.num_channels == 1 ? 1 : values[i + 3];
    const vec3 color = vec3(values[i], values[i + 1], values[i + 2]) / (alpha > 0 ? alpha : 1);
    std::ranges::copy(encodeSrgb(vec4(color, alpha)), &result.values[i]);
  }
  return result;
}

}  // namespace thaw::io::image
