#include "examples/example.hpp"
#include "support/catch.hpp"

using namespace thaw;

namespace {

/// The share of a rectangle's pixels whose red, green and blue `holds` accepts.
float shareOfPool(const Image& image, ivec2 from, ivec2 to, const std::function<bool(int, int, int)>& holds) {
  int count = 0;
  for (int y = from.y; y < to.y; ++y) {
    for (int x = from.x; x < to.x; ++x) count += holds(image.at(x, y, 0), image.at(x, y, 1), image.at(x, y, 2)) ? 1 : 0;
  }
  return static_cast<float>(count) / static_cast<float>((to.x - from.x) * (to.y - from.y));
}

}  // namespace

TEST_CASE("The water example shows a ball in a pool, and foams where it is clicked", "[window][examples]") {
  test::Example example("water");
  const auto teal = [](int red, int green, int blue) { return green > red + 25 && blue > red + 25; };
  const auto scarlet = [](int red, int green, int) { return red > 2 * green; };
  const auto white = [](int red, int green, int) { return red > 200 && green > 200; };
  // The ball's path keeps well away from the pool's middle.
  const ivec2 middle(480, 225);
  const auto foam = [&](const Image& image) { return shareOfPool(image, middle - 20, middle + 20, white); };
  REQUIRE(example.shows([&](const Image& image) {
    return shareOfPool(image, {240, 140}, {720, 440}, teal) > 0.7F &&
           shareOfPool(image, {0, 0}, test::Example::kSize, scarlet) > 0.002F && foam(image) < 0.02F;
  }));
  example.holdAt(middle);
  CHECK(example.shows([&](const Image& image) { return foam(image) > 0.25F; }));
}
