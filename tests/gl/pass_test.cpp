#include <glad/gl.h>

#include "app/headless.hpp"
#include "support/catch.hpp"
#include "support/gpu.hpp"

using namespace thaw;

namespace {

constexpr const char* kScaledTexel = R"(
    uniform sampler2D uProbed;
    layout(std140) uniform Probed { vec4 factor; };
    vec4 probe(int i) { return factor * texelFetch(uProbed, ivec2(0), 0); })";

/// Adds 1 to the one texel of uCounter.
gl::Pass& useCounter(gl::Pass& pass) {
  pass.device().shaders().add("count.comp", R"(
    layout(local_size_x = 1) in;
    layout(r32f) uniform image2D uCounter;
    void main() { imageStore(uCounter, ivec2(0), imageLoad(uCounter, ivec2(0)) + 1.0); })");
  return pass.use({"count.comp"});
}

}  // namespace

TEST_CASE("A pass binds the textures and blocks that it names, and refuses to draw without one", "[gl]") {
  test::device();
  gl::Texture texture("one texel", {1, 1}, gl::Format::Rgba32F);
  texture.fill({1, 2, 3, 4});
  gl::Buffer block("factor");
  block.uploadBlock(vec4(10));
  CHECK(test::probe(kScaledTexel, 1, {{"uProbed", texture}, {"Probed", block}})[0] == vec4(10, 20, 30, 40));

  // What an earlier pass named is not left over for this one.
  const std::string message = test::messageOf<std::logic_error>([&] {
    test::probe(kScaledTexel, 1, {{"Probed", block}});
  });
  CHECK(test::mentions(message, "reads uProbed, which its pass does not name"));
}

TEST_CASE("A store is waited for once by each kind of use, and only by uses of what it wrote", "[gl]") {
  test::device();
  gl::Texture counter("counter", {1, 1}, gl::Format::R32F);
  gl::Texture other("other", {1, 1}, gl::Format::R32F);
  gl::Buffer block("factor");
  block.uploadBlock(vec4(1));
  counter.fill(vec4(0));
  other.fill(vec4(0));
  {
    gl::Pass pass(test::device(), "counting");
    const auto asReader = [&] { useCounter(pass).read("uCounter", counter).dispatch(1); };
    CHECK(test::mentions(test::messageOf<std::logic_error>(asReader), "stores to uCounter"));
    for (int i = 0; i < 5; ++i) pass.write("uCounter", counter).dispatch(1);
  }
  const gl::Resource stored{gl::Handle::Kind::Texture, counter.id()};
  constexpr GLbitfield kUses = GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT;
  test::probe(kScaledTexel, 1, {{"uProbed", other}, {"Probed", block}});
  CHECK(gl::barriersDue(stored, kUses) == kUses);
  CHECK(test::probe(kScaledTexel, 1, {{"uProbed", counter}, {"Probed", block}})[0].x == 5);
  CHECK(gl::barriersDue(stored, kUses) == GL_TEXTURE_UPDATE_BARRIER_BIT);
  CHECK(counter.read()[0] == 5);
  CHECK(gl::barriersDue(stored, kUses) == 0);
}

TEST_CASE("An OpenGL error is reported with or without a debug context", "[gl]") {
  REQUIRE(test::closeDevice().empty());
  const app::HeadlessContext context(GENERATE(false, true));
  gl::Device device;
  glEnable(GL_TEXTURE_WIDTH);
  const std::vector<std::string> errors = device.takeErrors();
  REQUIRE(errors.size() == 1);
  CHECK(test::mentions(errors[0], "GL_INVALID_ENUM"));
  CHECK(device.takeErrors().empty());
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
