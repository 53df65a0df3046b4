#include "examples/example.hpp"

using namespace thaw;

TEST_CASE("The toon example grows snow on red caps, keeps the ground under them bare, and wipes where it is dragged",
          "[window][example]") {
  test::Example example("toon");
  const auto colorAt = [](const Image& image, ivec2 at) {
    return vec3(image.at(at.x, at.y, 0), image.at(at.x, at.y, 1), image.at(at.x, at.y, 2));
  };
  const auto isSnow = [](vec3 color) { return std::min({color.r, color.g, color.b}) > 190 && color.b < color.r + 25; };
  const auto isRed = [](vec3 color) { return color.r > 2 * color.g && color.r > 120; };
  const auto isGreen = [](vec3 color) { return color.g > color.r + 20 && color.g > color.b + 20; };
  const ivec2 capTop(480, 140);
  const ivec2 capSide(480, 235);
  const ivec2 underCap(500, 362);
  const ivec2 openGround(480, 450);

  REQUIRE(example.shows([&](const Image& image) {
    return isSnow(colorAt(image, capTop)) && isRed(colorAt(image, capSide)) && isGreen(colorAt(image, underCap)) &&
           isSnow(colorAt(image, openGround));
  }));
  example.holdAt(capTop);
  CHECK(example.shows(
      [&](const Image& image) { return isRed(colorAt(image, capTop)) && isSnow(colorAt(image, openGround)); }));
  example.letGo();
}
