#include "support/catch.hpp"
#include "support/gpu.hpp"

using namespace thaw;

TEST_CASE("A pass binds published blocks and textures by name", "[gl]") {
  test::device();
  gl::Texture texture("one texel", {1, 1}, gl::Format::Rgba32F);
  texture.fill({1, 2, 3, 4});
  test::device().publish("uProbed", texture);
  test::device().publishBlock("Probed", vec4(10));
  const vec4 result = test::probe(R"(
    uniform sampler2D uProbed;
    layout(std140) uniform Probed { vec4 factor; };
    vec4 probe(int i) { return factor * texelFetch(uProbed, ivec2(0), 0); })")[0];
  CHECK(result == vec4(10, 20, 30, 40));
}

TEST_CASE("A shader error names its file and line", "[gl]") {
  test::device().shaders().add("broken.glsl", "\n\nfloat f() { return nothing; }\n");
  const std::string message = test::messageOf<std::runtime_error>(
      [] { test::probe("#include \"broken.glsl\"\nvec4 probe(int i) { return vec4(f()); }"); });
  INFO(message);
  CHECK(message.starts_with("broken.glsl:3: "));
}

TEST_CASE("Textures give their memory back", "[gl]") {
  test::device();
  const std::size_t before = gl::allocatedBytes();
  {
    const gl::Texture texture("counted", {16, 8}, gl::Format::Rgba16F);
    CHECK(gl::allocatedBytes() - before == 16 * 8 * 8);
  }
  CHECK(gl::allocatedBytes() == before);
}
