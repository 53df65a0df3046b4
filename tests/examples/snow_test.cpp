#include "examples/example.hpp"

using namespace thaw;

namespace {

/// The pixels of a rectangle that are in a mark's blue shadow.
int shadedSnow(const Image& picture, ivec2 first, ivec2 last) {
  int count = 0;
  for (int y = first.y; y < last.y; ++y) {
    for (int x = first.x; x < last.x; ++x)
      count += picture.at(x, y, 0) < 130 && picture.at(x, y, 2) > picture.at(x, y, 0) + 40;
  }
  return count;
}

}  // namespace

TEST_CASE("The snow example shows bright snow with boot prints, and a press of the mouse digs into it",
          "[examples][window]") {
  test::Example example("snow");
  const auto inTheMiddle = [](const Image& picture) { return shadedSnow(picture, {430, 210}, {530, 290}); };
  REQUIRE(example.shows([&](const Image& picture) {
    return picture.at(480, 250, 0) > 170 && inTheMiddle(picture) < 20 &&
           shadedSnow(picture, {400, 380}, {760, 540}) > 300;
  }));
  example.holdAt({480, 250});
  CHECK(example.shows([&](const Image& picture) { return inTheMiddle(picture) > 400; }));
  example.letGo();
}
