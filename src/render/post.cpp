#include "render/post.hpp"

#include <algorithm>

#include "base/color.hpp"
#include "gl/per_pixel.hpp"

namespace thaw::render {
namespace {

#include "render/tone_constants.glsl"

}  // namespace

vec3 whiteGains(const FrameParams& params) {
  constexpr vec3 kNanometres{645, 545, 438};             // They give CIE illuminant A its colour in sRGB.
  constexpr float kSecondRadiationConstant = 1.4388e7F;  // In nanometre kelvins.
  constexpr float kStopsOfTint = 0.5F;
  vec3 gains =
      glm::exp(kSecondRadiationConstant / kNanometres * (1 / params.whiteBalance - 1 / FrameParams::kDaylightKelvin));
  gains.g *= std::exp2(-kStopsOfTint * params.tint);
  return gains / luminance(gains);
}

const gl::Texture& Post::drawBloom(gl::Device& device, const gl::Texture& light) {
  gl::Pass pass(device, "bloom");
  pass.use({"render/bloom.comp"});
  const auto blur = [&](const gl::Texture& from, const gl::Texture& to, float spread) {
    gl::dispatchOver(pass.read("uSource", from).write("uResult", to).set("uSpread", spread), {{0, 0}, to.size()});
  };
  // The sizes of the bloom's levels depend only on the aspect ratio, so that the glow is as wide at any resolution.
  constexpr int kRows = 135;
  constexpr float kWhite = 1.5F;
  ivec2 size(std::clamp(light.size().x * kRows / light.size().y, 8, 8 * kRows), kRows);
  for (std::size_t i = 0; i < bloom_.size(); ++i, size /= 2) {
    gl::fit(bloom_[i], "bloom", size, gl::Format::Rgba16F, gl::Filter::Linear);
    pass.set("uThreshold", i == 0 ? kWhite : 0).set("uAdds", 0);
    blur(i == 0 ? light : bloom_[i - 1], bloom_[i], i == 0 ? 0.25F : 0.5F);
  }
  pass.set("uAdds", 1);
  for (std::size_t i = bloom_.size() - 1; i > 0; --i) blur(bloom_[i], bloom_[i - 1], 1.2F);
  return bloom_[0];
}

const gl::Texture& Post::tone(gl::Device& device, const gl::Texture& light, const SceneState& world) {
  const FrameParams params{world.values};
  const bool withBloom = world.quality != Quality::Low && params.bloom > 0;
  const gl::Texture& bloom = withBloom ? drawBloom(device, light) : light;
  gl::fit(toned_, "tone-mapped", light.size(), gl::Format::Rgba8, gl::Filter::Linear);
  gl::dispatchOver(gl::Pass(device, "tone mapping")
                       .use({"render/tone.comp"}, {{"BLOOM", withBloom}, {"GRADED", params.graded()}})
                       .set("uWhiteGains", whiteGains(params))
                       .read("uLight", light)
                       .read("uBloom", bloom)
                       .write("uResult", toned_),
                   {{0, 0}, {light.size().x, (light.size().y + kTonedRows - 1) / kTonedRows}});
  return toned_;
}

const gl::Texture& Post::smooth(gl::Device& device, const gl::Texture& toned) {
  gl::fit(smoothed_, "anti-aliased", toned.size(), gl::Format::Rgba8, gl::Filter::Linear);
  gl::dispatchOver(
      gl::Pass(device, "anti-aliasing").use({"render/fxaa.comp"}).read("uPicture", toned).write("uResult", smoothed_),
      {{0, 0}, toned.size()});
  return smoothed_;
}

gl::Texture downsample(gl::Device& device, const gl::Texture& source, int samples, gl::Format format) {
  gl::Texture result("still", source.size() / samples, format);
  gl::Pass(device, "downsample", {&result})
      .useFullScreen("render/downsample.frag")
      .read("uSource", source)
      .set("uSamples", samples)
      .drawFullScreen();
  return result;
}

}  // namespace thaw::render
