#include <ImfChannelList.h>
#include <ImfRgbaFile.h>
#include <stb_image_write.h>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "io/writers.hpp"
#include "support/catch.hpp"

using namespace thaw;

namespace {

Image randomImage(ivec2 size, bool opaque) {
  Random random(3);
  Image image{size};
  for (int i = 0; i < 4 * size.x * size.y; ++i)
    image.values.push_back(opaque && i % 4 == 3 ? 255 : static_cast<std::uint8_t>(random.between(1, 255)));
  return image;
}

}  // namespace

TEST_CASE("WebP, TIFF and 16-bit PSD images are read exactly", "[io][image]") {
  const test::TempFolder folder;
  const auto check = [&](const std::string& name, const std::string& bytes, const Image& expected) {
    CAPTURE(name);
    CHECK(io::isImageFile(name));
    const Image image = io::readImage(folder.write(name, bytes));
    CHECK(image.size == expected.size);
    CHECK(image.values == expected.values);
  };
  const Image clear = randomImage({7, 5}, false);
  check("a.webp", test::webpOf(clear), clear);
  check("a.tif", test::tiffOf(clear), clear);
  check("deep.TIFF", test::tiffOf(clear, 16), clear);
  check("misnamed.png", test::webpOf(clear), clear);
  const Image solid = randomImage({7, 5}, true);
  check("deep.psd", test::deepPsdOf(solid), solid);
}

TEST_CASE("The linear light of EXR and floating-point TIFF images becomes sRGB", "[io][image]") {
  const test::TempFolder folder;
  const auto pixelOf = [&](const FloatImage& image) {
    io::writeExr(folder / "a.exr", image);
    return io::readImage(folder / "a.exr").values;
  };
  // A fifth of white's light is 124 in sRGB.
  using Bytes = std::vector<std::uint8_t>;
  CHECK(pixelOf({{1, 1}, 3, {0.2F, 0, 7}}) == Bytes{124, 0, 255, 255});
  CHECK(pixelOf({{1, 1}, 1, {0.2F}}) == Bytes{124, 124, 124, 255});
  CHECK(pixelOf({{1, 1}, 4, {0.1F, 0, 0.5F, 0.5F}}) == Bytes{124, 0, 255, 127});
  CHECK(io::decodeImage(test::tiffOf({{1, 1}, 4, {51, 0, 255, 255}}, 32)).values == Bytes{124, 0, 255, 255});
}

TEST_CASE("An image is turned upright from each of the eight Exif orientations", "[io][image]") {
  // The stored image has two rows of three grey blocks. Each string is the upright picture's blocks, row by row.
  const std::vector<std::string> pictures{"012345", "210543", "543210", "345012",
                                          "031425", "304152", "524130", "251403"};
  constexpr int kBlock = 8;
  Image stored{{3 * kBlock, 2 * kBlock}};
  for (int i = 0; i < stored.size.x * stored.size.y; ++i) {
    const auto grey =
        static_cast<std::uint8_t>(40 * (i / stored.size.x / kBlock * 3 + i % stored.size.x / kBlock) + 20);
    stored.values.insert(stored.values.end(), {grey, grey, grey, 255});
  }
  const test::TempFolder folder;
  stbi_write_jpg(io::textFromPath(folder / "a.jpg").c_str(), stored.size.x, stored.size.y, 4, stored.values.data(), 95);
  for (int orientation = 1; orientation <= 8; ++orientation) {
    for (const std::string& file :
         {test::withOrientation(io::readFile(folder / "a.jpg", 1), orientation),
          test::withOrientation(test::pngOf(stored), orientation), test::tiffOf(stored, 8, orientation)}) {
      CAPTURE(orientation, file.substr(1, 3));
      const Image image = io::decodeImage(file);
      CHECK(image.size.x == (orientation > 4 ? 2 : 3) * kBlock);
      std::string blocks;
      for (int y = kBlock / 2; y < image.size.y; y += kBlock) {
        for (int x = kBlock / 2; x < image.size.x; x += kBlock) blocks += static_cast<char>('0' + image.at(x, y) / 40);
      }
      CHECK(blocks == pictures[orientation - 1]);
    }
  }
}

TEST_CASE("An image of a kind that is not read is refused by name", "[io][image]") {
  const auto refusal = [](const std::string& bytes) {
    return test::messageOf<BadInput>([&] { io::decodeImage(bytes); });
  };
  CHECK(test::mentions(refusal("\xABKTX 20\xBB\r\n\x1A\n"), "KTX2"));
  CHECK(test::mentions(refusal("    ftypheic"), "HEIC"));
  std::string cmyk = test::deepPsdOf(randomImage({2, 2}, true));
  cmyk[25] = 4;
  CHECK(test::mentions(refusal(cmyk), "PSD must be in RGB"));
}

TEST_CASE("An EXR with lossy compression, and a window that does not start at 0, is read", "[io][image]") {
  const test::TempFolder folder;
  constexpr int kSide = 16;
  const Imath::Box2i window({-3, 5}, {kSide - 4, kSide + 4});
  {
    std::vector<Imf::Rgba> row(kSide, Imf::Rgba(1, 0.2159F, 0));
    Imf::Header header(window, window);
    header.compression() = Imf::DWAB_COMPRESSION;
    Imf::RgbaOutputFile file(io::textFromPath(folder / "a.exr").c_str(), header, Imf::WRITE_RGB);
    file.setFrameBuffer(row.data() - window.min.x, 1, 0);
    file.writePixels(kSide);
  }
  const Image image = io::readImage(folder / "a.exr");
  REQUIRE(image.size == ivec2(kSide));
  const std::array<int, 4> orange{255, 128, 0, 255};
  for (int channel = 0; channel < 4; ++channel)
    CHECK(std::abs(image.at(kSide - 1, kSide - 1, channel) - orange[channel]) <= 3);
}
