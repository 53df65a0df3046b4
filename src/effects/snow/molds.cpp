#include "effects/snow/molds.hpp"

#include <algorithm>

#include "effects/snow/brushes.hpp"

namespace thaw::snow {
namespace {

/// The bounds of what lies under `ceiling`, in the frame of `stance`.
Box lowPart(const scene::Object& object, const mat4& stance, float ceiling) {
  constexpr std::size_t kMostIndices = 60'000;
  const Mesh& mesh = object.mesh();
  Box whole = mesh.bounds.transformed(stance);
  if (!object.joints.empty()) {
    // A stride reaches past the bounds at rest.
    const float stride = 0.3F * whole.size().y;
    const float reach =
        std::min(std::max(whole.size().x, whole.size().z) / 2 + stride, 3 * stride + whole.size().z / 2);
    return {vec3(whole.centre().x - std::min(whole.size().x / 2 + stride / 3, reach), 0, whole.centre().z - reach),
            vec3(whole.centre().x + std::min(whole.size().x / 2 + stride / 3, reach), 0, whole.centre().z + reach)};
  }
  if (mesh.indices.size() > kMostIndices) return whole;
  Box low;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const vec3 from = transformPoint(stance, mesh.vertices[mesh.indices[i]].position);
    const vec3 to = transformPoint(stance, mesh.vertices[mesh.indices[i % 3 == 2 ? i - 2 : i + 1]].position);
    if (from.y < ceiling) low.add(from);
    if ((from.y < ceiling) != (to.y < ceiling)) low.add(glm::mix(from, to, (ceiling - from.y) / (to.y - from.y)));
  }
  return low;
}

/// Room for the wall and the berm of a press, and a little more.
float marginFor(float strength, const FieldParams& params) {
  return strength / params.wallSlope() + params.bermReach(strength) + 0.02F;
}

}  // namespace

gl::Texture Molds::slump(gl::Texture contact, vec2 texel, float margin, float slope) {
  const gl::Texture rows("snow mold rows", contact.size(), gl::Format::Rg16F, gl::Filter::Point);
  for (const int axis : {0, 1}) {
    gl::Pass(device_, "snow mold walls", {axis == 0 ? &rows : &contact})
        .useFullScreen("effects/snow/slump.frag", {{"COLUMNS", axis}})
        .set("uSource", axis == 0 ? contact : rows)
        .set("uReach", static_cast<int>(margin / texel[axis]))
        .set("uDropPerTexel", slope * texel[axis])
        .drawFullScreen();
  }
  return contact;
}

const Mold& Molds::ofBrush(const std::string& brush, const FieldParams& params) {
  auto found = brushes_.find(brush);
  if (found != brushes_.end() && std::exchange(found->second.checked, clock_) == clock_) return found->second.mold;
  const io::Path path = io::pathFromText(brush);
  const io::FileTime changed = path.has_extension() ? io::changeTime(path) : io::FileTime();
  // A brush whose file has gone stays as it was.
  if (found == brushes_.end() || (changed != found->second.changed && changed != io::FileTime::min()))
    found = brushes_.insert_or_assign(brush, Brush{fromImage(brushImage(brush), params), changed, clock_}).first;
  return found->second.mold;
}

Mold Molds::fromImage(const FloatImage& image, const FieldParams& params) {
  constexpr float kTexel = 2 * kBrushRadius / kBrushSide;
  // Walls are cut for a middling press, and scale with the strength.
  const float slope = params.wallSlope() / kBrushStrength;
  const int border = std::min(static_cast<int>(marginFor(kBrushStrength, params) / kTexel), 2 * kBrushSide);
  const int side = kBrushSide + 2 * border;
  std::vector<float> texels(static_cast<std::size_t>(side) * side);
  Box core;
  for (int row = 0; row < kBrushSide; ++row) {
    for (int column = 0; column < kBrushSide; ++column) {
      const float depth = image.at(kBrushSide - 1 - column, kBrushSide - 1 - row);
      texels[(row + border) * side + column + border] = depth;
      if (depth > 0.02F) core.add(vec3(vec2(column, row) + 0.5F - kBrushSide / 2.0F, 0) * kTexel);
    }
  }
  if (core.empty()) core.add(vec3(0));
  gl::Texture contact("snow brush", ivec2(side), gl::Format::R16F);
  contact.upload(texels.data());
  return {slump(std::move(contact), vec2(kTexel), static_cast<float>(border) * kTexel, slope),
          vec2(0),
          vec2(static_cast<float>(side) * kTexel / 2),
          vec2(core.size()) / 2.0F,
          vec2(core.centre()),
          slope};
}

const Mold* Molds::ofObject(const scene::Object& object, const scene::Press& press, const FieldParams& params) {
  const bool posed = !object.joints.empty();
  CaptureKey key{
      object.model.get(), posed ? object.id : 0, posed ? object.poseCount : 0, {press.strength, press.height}};
  for (int i = 0; i < 12; ++i) std::get<3>(key)[i + 2] = press.stance[i / 3][i % 3];
  auto found = captures_.find(key);
  if (found == captures_.end())
    found = captures_.emplace(key, Capture{object.model, capture(object, press, params)}).first;
  found->second.used = clock_;
  return found->second.mold ? &*found->second.mold : nullptr;
}

std::optional<Mold> Molds::capture(const scene::Object& object, const scene::Press& press, const FieldParams& params) {
  constexpr float kMostTexels = 512;
  const Box low = lowPart(object, press.stance, press.height);
  if (low.empty()) return {};
  const float margin = marginFor(press.strength, params);
  const vec2 core = xz(low.size()) / 2.0F;
  const vec2 texel = glm::max(vec2(params.texelSize), 2.0F * (core + margin) / kMostTexels);
  const vec2 size = glm::ceil(2.0F * (core + margin) / texel);
  const vec2 centre = xz(low.centre());
  const vec2 halfSize = size * texel / 2.0F;

  gl::Texture contact("snow contact", ivec2(size), gl::Format::R16F);
  meshes_.prepare(object);
  {
    gl::Pass pass(device_, "snow contact capture", {&contact, nullptr, vec4(0)}, {gl::Blend::Max});
    pass.use({"effects/snow/capture.vert", "effects/snow/capture.frag"})
        .set("uStance", press.stance)
        .set("uArea", vec4(centre, halfSize))
        .set("uPress", vec2(press.strength, press.height));
    meshes_.drawPositions(pass, object);
  }
  return Mold{
      slump(std::move(contact), texel, margin, params.wallSlope()), centre, halfSize, core, centre, params.wallSlope()};
}

void Molds::trim() {
  constexpr std::uint64_t kKeptFor = 8;
  ++clock_;
  std::erase_if(captures_, [&](const auto& entry) { return entry.second.used + kKeptFor < clock_; });
}

void Molds::forgetPoses() {
  std::erase_if(captures_, [](const auto& entry) { return std::get<2>(entry.first) != 0; });
}

void Molds::clear() {
  brushes_.clear();
  captures_.clear();
}

}  // namespace thaw::snow
