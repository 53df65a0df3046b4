#include "io/heightmap.hpp"

#include <tiffio.h>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "io/writers.hpp"
#include "support/catch.hpp"

using namespace thaw;

namespace {

constexpr ivec2 kSize{37, 21};

/// A grey TIFF of kSize, in strips or in tiles that overhang its edges.
template <class Sample>
std::string greyTiff(const test::TempFolder& folder, std::vector<Sample> samples, int format, bool tiled) {
  constexpr int kTile = 16;
  TIFF* tiff = TIFFOpen((folder / "grey.tif").string().c_str(), "w");
  REQUIRE(tiff != nullptr);
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, kSize.x);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, kSize.y);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(Sample)));
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, format);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
  if (tiled) {
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, kTile);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, kTile);
  }
  for (int y = 0; y < kSize.y; y += tiled ? kTile : 1) {
    if (!tiled) TIFFWriteScanline(tiff, &samples[y * kSize.x], y, 0);
    for (int x = 0; tiled && x < kSize.x; x += kTile) {
      std::vector<Sample> tile(kTile * kTile);
      for (int row = 0; row < std::min(kTile, kSize.y - y); ++row)
        std::copy_n(&samples[(y + row) * kSize.x + x], std::min(kTile, kSize.x - x), &tile[row * kTile]);
      TIFFWriteTile(tiff, tile.data(), x, y, 0, 0);
    }
  }
  TIFFClose(tiff);
  return io::readFile(folder / "grey.tif", 1);
}

}  // namespace

TEST_CASE("Heightmaps are read at their full precision, in every format", "[io][heightmap]") {
  const test::TempFolder folder;
  Random random(4);
  std::vector<std::uint16_t> words;
  FloatImage shares{kSize, 1};
  FloatImage metres{kSize, 1};
  for (int i = 0; i < kSize.x * kSize.y; ++i) {
    words.push_back(static_cast<std::uint16_t>(random.between(0, 65535)));
    shares.values.push_back(static_cast<float>(words.back()) / 65535);
    metres.values.push_back(std::round(random.around(3000)));
  }
  const auto check = [&](const io::Path& file, const FloatImage& expected, bool inMetres) {
    CAPTURE(file);
    const io::Heights heights = io::readHeightmap(file);
    CHECK(heights.samples.size == expected.size);
    CHECK(heights.samples.values == expected.values);
    CHECK(heights.inMetres == inMetres);
  };
  io::writePng16(folder / "a.png", shares, {0, 1});
  check(folder / "a.png", shares, false);
  io::writeExr(folder / "a.exr", metres);
  check(folder / "a.exr", metres, true);
  io::writeExr(folder / "red.exr", {{2, 1}, 4, {5, 0, 0, 1, 7, 0, 0, 1}});
  check(folder / "red.exr", {{2, 1}, 1, {5, 7}}, true);
  for (const bool tiled : {false, true}) {
    const std::vector<std::int16_t> whole(metres.values.begin(), metres.values.end());
    check(folder.write("a.tif", greyTiff(folder, words, SAMPLEFORMAT_UINT, tiled)), shares, false);
    check(folder.write("b.tif", greyTiff(folder, metres.values, SAMPLEFORMAT_IEEEFP, tiled)), metres, true);
    check(folder.write("c.tif", greyTiff(folder, whole, SAMPLEFORMAT_INT, tiled)), metres, true);
  }
  check(folder.write("a.R16", std::string("\0\0\xFF\xFF\1\0\0\1", 8)),
        {{2, 2}, 1, {0, 1, 1.0F / 65535, 256.0F / 65535}}, false);
}

TEST_CASE("A raw heightmap of the wrong length is refused, with its length and the nearest right one",
          "[io][heightmap][fault]") {
  const test::TempFolder folder;
  const std::string message =
      test::messageOf<BadInput>([&] { io::readHeightmap(folder.write("cut.raw", std::string(2100, 'x'))); });
  for (const char* part : {"cut.raw", "2100 bytes", "32x32", "2048"}) CHECK(test::mentions(message, part));
}
