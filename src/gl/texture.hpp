#pragma once

#include <string>
#include <vector>

#include "base/math.hpp"
#include "gl/handle.hpp"

namespace thaw::gl {

class Buffer;

enum class Format : std::uint8_t { Rgba8, Srgba8, R16F, Rg16F, Rgba16, Rgba16F, R32F, Rg32F, Rgba32F, Depth32F };
enum class Filter : std::uint8_t { Point, Linear, Mipmaps, ShadowCompare };
enum class Wrap : std::uint8_t { Clamp, Repeat, Zero, Mirror };

/// A rectangle of texels.
struct Rect {
  ivec2 origin{0};
  ivec2 size{0};
};

/// A labelled 2D texture. Its texels start undefined.
class Texture {
 public:
  Texture() = default;
  /// Throws std::runtime_error when the GPU cannot hold it.
  Texture(std::string label, ivec2 size, Format format, Filter filter = Filter::Linear, Wrap wrap = Wrap::Clamp);

  /// A buffer texture, for a `samplerBuffer`, over a buffer that is not empty. It has no size of its own, and is filled
  /// through the buffer.
  Texture(const Buffer& buffer, Format format);

  /// Texels are bytes for the 8-bit formats, 16-bit words for Rgba16 and floats for all others, channels() each.
  void upload(const void* texels) { upload({{0, 0}, size_}, texels); }
  void upload(Rect rect, const void* texels);
  /// Clears it as a render target. NVIDIA keeps a texture that is first written any other way in host memory, and
  /// uploads all of it when it is first drawn with, at about 1 ms a MiB.
  void fill(vec4 value) { fill({{0, 0}, size_}, value); }
  void fill(Rect rect, vec4 value);
  void copyFrom(const Texture& source, Rect from, ivec2 to);
  void generateMipmaps();
  void setFilter(Filter filter);
  void setWrap(Wrap across, Wrap down);
  /// Magnified texels become sharp squares. The filter for minifying stays as it is.
  void magnifyToSquares();

  /// Waits for the GPU. Row 0 comes first, with channels() values a texel.
  [[nodiscard]] std::vector<float> read() const { return read({{0, 0}, size_}); }
  [[nodiscard]] std::vector<float> read(Rect rect) const;
  [[nodiscard]] std::vector<std::uint8_t> readBytes() const;

  explicit operator bool() const { return handle_.id() != 0; }
  [[nodiscard]] std::uint32_t id() const { return handle_.id(); }
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] ivec2 size() const { return size_; }
  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] std::uint32_t internalFormat() const;
  [[nodiscard]] int channels() const;

 private:
  Handle handle_;
  std::string label_;
  ivec2 size_{0};
  Format format_{};
};

/// Recreates `texture` with this size and format, unless it has them already.
void fit(Texture& texture, const char* label, ivec2 size, Format format, Filter filter = Filter::Point);

}  // namespace thaw::gl
