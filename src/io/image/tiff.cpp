#include <tiffio.h>

#include <cstdlib>
#include <memory>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/image/decoders.hpp"

namespace thaw::io::image {
namespace {

/// A TIFF file in memory, opened with libtiff.
class TiffFile {
 public:
  explicit TiffFile(std::string_view bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), noteError, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](auto...) { return 1; }, nullptr);
    tiff_.reset(TIFFClientOpenExt(
        "", "r", this, read, [](auto...) { return tmsize_t{0}; }, seek, [](thandle_t) { return 0; },
        [](thandle_t file) { return toff_t{of(file).bytes_.size()}; }, nullptr, nullptr, options.get()));
    check(tiff_ != nullptr);
  }
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }
  template <class T>
  [[nodiscard]] T field(std::uint32_t tag) const {
    T value = 0;
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }
  /// Throws BadInput with libtiff's latest error, unless `succeeded`.
  void check(bool succeeded) const {
    if (!succeeded) throw BadInput(trFormat("not a readable TIFF image ({})", oneLine(error_.data())));
  }

 private:
  static TiffFile& of(void* file) { return *static_cast<TiffFile*>(file); }
  static tmsize_t read(thandle_t file, void* to, tmsize_t count) {
    const std::size_t got = sliceOf(of(file).bytes_, of(file).position_, count).copy(static_cast<char*>(to), count);
    of(file).position_ += got;
    return static_cast<tmsize_t>(got);
  }
  static toff_t seek(thandle_t file, toff_t offset, int from) {
    const std::size_t origin = from == SEEK_END ? of(file).bytes_.size() : from == SEEK_CUR ? of(file).position_ : 0;
    return of(file).position_ = origin + offset;
  }
  static int noteError(TIFF* /*tiff*/, void* file, const char* /*module*/, const char* format, va_list arguments) {
    std::vsnprintf(of(file).error_.data(), of(file).error_.size(), format, arguments);
    return 1;
  }

  std::string_view bytes_;
  std::size_t position_ = 0;
  std::array<char, 200> error_{"damaged"};
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

/// Reads rows of linear 32-bit floats, which libtiff's conversion to RGBA does not take.
void readFloatRows(const TiffFile& file, Image& result) {
  const std::size_t channels = file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  std::vector<float> row(channels * result.size.x);
  if (file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) != 32 ||
      TIFFScanlineSize64(file.get()) != sizeof(float) * row.size())
    throw BadInput(tr("a floating-point TIFF must have 32 bits a sample, and interleaved channels"));
  auto pixel = result.values.begin();
  for (int y = 0; y < result.size.y; ++y) {
    file.check(TIFFReadScanline(file.get(), row.data(), y, 0) == 1);
    for (std::size_t i = 0; i < row.size(); i += channels) {
      const vec3 color = channels < 3 ? vec3(row[i]) : vec3(row[i], row[i + 1], row[i + 2]);
      pixel = std::ranges::copy(encodeSrgb(vec4(color, channels % 2 == 0 ? row[i + channels - 1] : 1)), pixel).out;
    }
  }
}

void readIntegerRows(const TiffFile& file, Image& result, int orientation) {
  // libtiff premultiplies straight alpha, which loses colour. Told that it is premultiplied already, it leaves it be.
  std::uint16_t extraSamples = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetFieldDefaulted(file.get(), TIFFTAG_EXTRASAMPLES, &extraSamples, &kinds);
  const bool premultiplied = extraSamples > 0 && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
  std::vector<std::uint16_t> claimedKinds(extraSamples, EXTRASAMPLE_ASSOCALPHA);
  if (extraSamples > 0) TIFFSetField(file.get(), TIFFTAG_EXTRASAMPLES, extraSamples, claimedKinds.data());

  // Asked for the file's own orientation, it gives the rows as they are stored.
  std::vector<std::uint32_t> packed(result.values.size() / 4);
  file.check(TIFFReadRGBAImageOriented(file.get(), result.size.x, result.size.y, packed.data(), orientation, 1) == 1);
  auto value = result.values.begin();
  for (const std::uint32_t pixel : packed) {
    const std::uint32_t share = premultiplied ? std::max(TIFFGetA(pixel), 1U) : 255;
    for (const std::uint32_t color : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)})
      *value++ = static_cast<std::uint8_t>(std::min(color * 255 / share, 255U));
    *value++ = static_cast<std::uint8_t>(TIFFGetA(pixel));
  }
}

/// Reads the first sample of each pixel, from strips or tiles, and divides it by `white`.
template <class Sample>
void readFirstSamples(const TiffFile& file, FloatImage& result, float white) {
  const bool tiled = TIFFIsTiled(file.get()) != 0;
  const auto sideOf = [&](std::uint32_t tag) {
    return static_cast<int>(std::clamp<std::uint32_t>(file.field<std::uint32_t>(tag), 1, kMaxImageSide));
  };
  const ivec2 blockSize =
      tiled ? ivec2(sideOf(TIFFTAG_TILEWIDTH), sideOf(TIFFTAG_TILELENGTH)) : ivec2(result.size.x, 1);
  const bool interleaved = file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  const std::size_t stride = interleaved ? file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1;
  std::vector<Sample> block(stride * blockSize.x * blockSize.y);
  if ((tiled ? TIFFTileSize64(file.get()) : TIFFScanlineSize64(file.get())) != sizeof(Sample) * block.size())
    throw BadInput(tr("a TIFF heightmap must not have subsampled colour"));
  for (int top = 0; top < result.size.y; top += blockSize.y) {
    for (int left = 0; left < result.size.x; left += blockSize.x) {
      file.check(tiled ? TIFFReadTile(file.get(), block.data(), left, top, 0, 0) > 0
                       : TIFFReadScanline(file.get(), block.data(), top, 0) == 1);
      const ivec2 inside = glm::min(blockSize, result.size - ivec2(left, top));
      for (int y = 0; y < inside.y; ++y) {
        float* row = &result.values[static_cast<std::size_t>(top + y) * result.size.x + left];
        for (int x = 0; x < inside.x; ++x) row[x] = static_cast<float>(block[stride * (y * blockSize.x + x)]) / white;
      }
    }
  }
}

/// The value that GDAL has noted as meaning "no data", or else NaN.
float noDataOf(const TiffFile& file) {
  // A libtiff that does not know the tag gives the text's length first.
  const TIFFField* field = TIFFFindField(file.get(), TIFFTAG_GDAL_NODATA, TIFF_ANY);
  if (field == nullptr || TIFFFieldDataType(field) != TIFF_ASCII) return NAN;
  const char* text = nullptr;
  std::uint32_t length = 0;
  const int found = TIFFFieldPassCount(field) != 0 ? TIFFGetField(file.get(), TIFFTAG_GDAL_NODATA, &length, &text)
                                                   : TIFFGetField(file.get(), TIFFTAG_GDAL_NODATA, &text);
  return found == 1 && text != nullptr ? std::strtof(text, nullptr) : NAN;
}

}  // namespace

Heights decodeTiffHeights(std::string_view bytes) {
  const TiffFile file(bytes);
  const auto width = file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  const auto height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  checkSize(width, height, kMaxHeightmapSide);
  const int format = file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const int bits = file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const bool floats = format == SAMPLEFORMAT_IEEEFP;
  const bool signedIntegers = format == SAMPLEFORMAT_INT;
  Heights result{{ivec2(width, height), 1, std::vector<float>(std::size_t{width} * height)}, floats || signedIntegers};
  const float white = result.inMetres ? 1 : std::exp2(static_cast<float>(bits)) - 1;
  result.grey = file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) < 3;
  result.step = signedIntegers || bits == 8 ? 1 / white : 0;

  void (*read)(const TiffFile&, FloatImage&, float) = nullptr;
  if (bits == 8 && !result.inMetres) read = readFirstSamples<std::uint8_t>;
  if (bits == 16 && !floats) read = signedIntegers ? readFirstSamples<std::int16_t> : readFirstSamples<std::uint16_t>;
  if (bits == 32) read = signedIntegers ? readFirstSamples<std::int32_t> : readFirstSamples<std::uint32_t>;
  if (bits == 32 && floats) read = readFirstSamples<float>;
  if (bits == 64 && floats) read = readFirstSamples<double>;
  if (read == nullptr)
    throw BadInput(tr("a TIFF heightmap must hold integers of 8, 16 or 32 bits, or floats of 32 or 64 bits"));
  read(file, result.samples, white);
  std::ranges::replace(result.samples.values, noDataOf(file) / white, NAN);
  return result;
}

Image decodeTiff(std::string_view bytes) {
  const TiffFile file(bytes);
  const auto width = file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  const auto height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  checkSize(width, height);
  Image result{ivec2(width, height), 4, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
  const int orientation = file.field<std::uint16_t>(TIFFTAG_ORIENTATION);
  if (file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP) {
    readFloatRows(file, result);
  } else {
    readIntegerRows(file, result, orientation);
  }
  return upright(std::move(result), orientation);
}

}  // namespace thaw::io::image
