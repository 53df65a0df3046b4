#include "effects/water/normal_map.hpp"

namespace thaw::water {

NormalMap::NormalMap(gl::Device& device, const gl::Texture* image) {
  const ivec2 size(image != nullptr ? 512 : 256);
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    parts_[i] = {"water normal map", size, gl::Format::Rgba8, gl::Filter::Linear, gl::Wrap::Repeat};
    gl::Pass(device, "water normal map", {&parts_[i]})
        .read("uImage", image != nullptr ? *image : device.white())
        .useFullScreen("effects/water/normal_map.frag")
        .set("uPart", static_cast<int>(i))
        .set("uFromImage", static_cast<int>(image != nullptr))
        .drawFullScreen();
  }
}

}  // namespace thaw::water
