#include "render/particles.hpp"

#include "world/scene/weather.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::render {

void Particles::step(const SceneState& world, const std::vector<scene::Burst>& bursts, float length, float spray) {
  const double seconds = world.seconds;
  clods_.step(world.scene, bursts, length);
  splashes_.step(world, bursts, length);
  constexpr double kLongestLife = 1.5;
  constexpr std::size_t kMost = 8192;
  constexpr float kCloudOfGrain = 16;
  std::erase_if(thrown_, [&](const Thrown& particle) { return particle.startAndTime.w < seconds - kLongestLife; });
  for (const scene::Burst& burst : bursts) {
    if (burst.kind == scene::Burst::Kind::Clods || burst.kind == scene::Burst::Kind::Droplets) continue;
    const bool cloud = burst.kind == scene::Burst::Kind::Powder;
    const long count = std::lround(static_cast<float>(burst.count) * spray);
    for (long i = 0; i < count && thrown_.size() < kMost; ++i) {
      const vec3 outward = atHeight(headingVector(random_.around(kPi)), 0);
      const vec3 start = burst.at + outward * burst.radius * random_.between(0.4F, 1);
      const vec3 along = burst.velocity * random_.between(0.45F, 1.25F);
      const vec3 velocity = along + outward * burst.velocity.y * random_.between(0.1F, 0.45F);
      const float size = random_.between(0.004F, 0.013F) * (1 + burst.radius) * (cloud ? kCloudOfGrain : 1);
      thrown_.push_back({{start, seconds}, {velocity, size}, {cloud, 0, 0, 0}});
    }
  }
}

void Particles::draw(gl::Device& device, const gl::Target& target, const SceneState& world,
                     const gl::Inputs& surroundings) {
  const scene::Weather weather{world.values};
  const float most = world.quality == Quality::Low ? 4000 : 14000;
  const auto flakes = static_cast<std::size_t>(most * weather.snowfall);
  const auto drops = static_cast<std::size_t>(most * weather.rain * 0.6F);
  const auto& houses = smoking_.in(world.scene);
  const float transport = world.scene.terrain().exists() ? world.scene.snowpack().storm().transport : 0;
  if (thrown_.empty() && clods_.empty() && houses.empty() && flakes + drops == 0 && transport == 0) return;
  gl::Pass pass(device, "particles", target, {gl::Blend::Premultiplied, gl::Depth::Test});
  clods_.draw(pass.read(surroundings));
  if (transport > 0) {
    pass.use({"render/streamer.vert", "render/particle.frag"})
        .set("uTransport", transport)
        .drawQuads(noInputs_, static_cast<std::size_t>(most / 2));
  }
  for (const scene::Object* house : houses) {
    constexpr int kPuffs = 40;
    pass.use({"render/smoke.vert", "render/particle.frag"})
        .set("uChimney", transformPoint(house->transform, house->shape->chimney.value_or(vec3(0))))
        .set("uPuffs", kPuffs)
        .drawQuads(noInputs_, kPuffs);
  }
  if (!thrown_.empty()) {
    quads_.upload(thrown_);
    pass.use({"render/thrown.vert", "render/particle.frag"}).drawQuads(quads_);
  }
  if (flakes + drops == 0) return;
  pass.use({"render/precipitation.vert", "render/particle.frag"})
      .set("uFlakes", static_cast<int>(flakes))
      .drawQuads(noInputs_, flakes + drops);
}

}  // namespace thaw::render
