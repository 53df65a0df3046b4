#include "support/gpu.hpp"

#include <memory>

#include "app/headless.hpp"

namespace thaw::test {
namespace {

struct Gpu {
  app::HeadlessContext context{/*debug=*/true};
  gl::Device device;
};
std::unique_ptr<Gpu> gpu;

}  // namespace

gl::Device& device() {
  if (!gpu) gpu = std::make_unique<Gpu>();
  return gpu->device;
}

std::vector<std::string> closeDevice() {
  const std::unique_ptr<Gpu> closing = std::move(gpu);
  return closing ? closing->device.takeErrors() : std::vector<std::string>();
}

std::vector<vec4> probe(const std::string& source, int count, const gl::Inputs& inputs) {
  const std::string name = "probe" + std::to_string(std::hash<std::string>()(source)) + ".frag";
  device().shaders().add(name, source + "\nout vec4 oProbe;\nvoid main() { oProbe = probe(int(gl_FragCoord.x)); }\n");
  const gl::Texture target("probe", {count, 1}, gl::Format::Rgba32F);
  gl::Pass(device(), "probe", {&target})
      .read("uNoise", device().noise())
      .read(inputs)
      .useFullScreen(name)
      .drawFullScreen();
  const std::vector<float> floats = target.read();
  std::vector<vec4> results;
  for (std::size_t i = 0; i < floats.size(); i += 4)
    results.emplace_back(floats[i], floats[i + 1], floats[i + 2], floats[i + 3]);
  return results;
}

}  // namespace thaw::test
