#include "engine/snow_contacts.hpp"

#include <algorithm>
#include <mutex>

#include "effects/snow/brushes.hpp"
#include "world/level/level_snow.hpp"

namespace thaw::engine {
namespace {

/// The bounds of what lies under `ceiling`, in the frame of `stance`.
Box lowPart(const scene::Object& object, const mat4& stance, float ceiling) {
  constexpr std::size_t kMostIndices = 60'000;
  const Mesh& mesh = object.mesh();
  Box whole = mesh.bounds.transformed(stance);
  if (!object.joints.empty()) {
    // A stride reaches past the bounds of the rest pose.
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

/// The field has one layer, which belongs to the highest snow. So something that has begun to pass under a bridge must
/// not press it: the mark would show on the deck.
bool reachesUnderSnow(const scene::Scene& scene, const scene::Press& press, const Box& underside) {
  constexpr float kShareAwayFromEdges = 0.7F;
  constexpr float kFeetOfStride = 0.5F;  // The bounds of a figure's underside allow for a longer stride than it takes.
  const scene::LevelSnow& level = scene.levelSnow();
  if (level.empty()) return false;
  const scene::Object& object = scene.objects()[press.object];
  const vec2 ahead = headingVector(press.heading);
  const auto isUnderSnow = [&](vec2 point) {
    const std::optional<float> top = level.topAt(point);
    return top > object.bounds().max.y && level.shareAt(atHeight(point, *top)) > kShareAwayFromEdges;
  };
  return std::ranges::any_of(std::array{underside.min.z, underside.max.z}, [&](float along) {
    const vec2 end = press.at + ahead * along * (object.joints.empty() ? 1 : kFeetOfStride);
    return isUnderSnow(end) || isUnderSnow(end - press.travel);
  });
}

}  // namespace

FloatImage brushImage(const std::string& nameOrPath) {
  const io::Path path = io::pathFromText(nameOrPath);
  if (!path.has_extension()) return snow::builtInBrush(nameOrPath);
  static std::mutex mutex;
  static std::map<io::Path, std::pair<io::FileTime, FloatImage>> kept;
  const io::FileTime changed = io::changeTime(path);
  {
    const std::scoped_lock lock(mutex);
    if (const auto found = kept.find(path); found != kept.end() && found->second.first == changed)
      return found->second.second;
  }
  FloatImage brush = snow::brushFromPicture(io::readImage(path));
  const std::scoped_lock lock(mutex);
  kept[path] = {changed, brush};
  return brush;
}

const std::shared_ptr<snow::Imprint>& SnowContacts::imprintOf(const std::string& brush) {
  auto found = brushes_.find(brush);
  if (found != brushes_.end() && std::exchange(found->second.checked, flushes_) == flushes_)
    return found->second.imprint;
  const io::Path path = io::pathFromText(brush);
  const io::FileTime changed = path.has_extension() ? io::changeTime(path) : io::FileTime();
  // If a brush's file has been deleted, the brush keeps the image that it had.
  if (found == brushes_.end() || (changed != found->second.changed && changed != io::FileTime::min()))
    found = brushes_.insert_or_assign(brush, Brush{snow::Imprint::ofImage(brushImage(brush)), changed, flushes_}).first;
  return found->second.imprint;
}

SnowContacts::Underside& SnowContacts::undersideOf(const scene::Object& object, const scene::Press& press) {
  const bool posed = !object.joints.empty();
  UndersideKey key{object.model.get(),
                   posed ? object.id : 0,
                   posed ? object.poseCount : 0,
                   {press.strength, press.height, field_.params().texelSize}};
  for (int i = 0; i < 12; ++i) std::get<3>(key)[i + 3] = press.stance[i / 3][i % 3];
  auto found = undersides_.find(key);
  if (found == undersides_.end())
    found = undersides_.emplace(key, Underside{object.model, lowPart(object, press.stance, press.height)}).first;
  found->second.used = flushes_;
  return found->second;
}

void SnowContacts::checkBrush(const std::string& brush) {
  if (brush != "round") imprintOf(brush);
}

void SnowContacts::add(const scene::Stamp& stamp) {
  if (stamp.brush == "round") return add(scene::Line{stamp.at, stamp.at, stamp.radius, stamp.strength});
  field_.add(snow::Stamp{imprintOf(stamp.brush), stamp.at, stamp.radius, stamp.strength, glm::radians(stamp.angle)});
  constexpr float kPressedOfRadius = 0.7F;  // A picture leaves the corners of its square alone.
  ruts_.press(stamp.at, stamp.at, kPressedOfRadius * stamp.radius, stamp.strength);
}

void SnowContacts::add(const scene::Line& line) {
  field_.add(snow::Line{line.from, line.to, line.radius, line.strength});
  ruts_.press(line.from, line.to, line.radius, line.strength);
}

void SnowContacts::add(const scene::Contacts& contacts, const scene::Scene& scene) {
  for (const scene::Stamp& stamp : contacts.stamps) add(stamp);
  for (const scene::Press& press : contacts.presses) add(press, scene, 1);
}

void SnowContacts::add(const scene::Press& press, const scene::Scene& scene, float share) {
  const scene::Object& object = scene.objects()[press.object];
  Underside& underside = undersideOf(object, press);
  const Box& bounds = underside.bounds;
  if (bounds.empty() || reachesUnderSnow(scene, press, bounds)) return;
  const bool animated = !object.joints.empty();
  const std::uint32_t maker = object.id + 1;
  const vec2 from = press.at - press.travel;
  // A stride treads only a part of the ground that it spans.
  constexpr float kTroddenOfStride = 0.4F;
  if (from != press.at)
    ruts_.press(from, press.at, bounds.size().x / 2, press.strength * share * (animated ? kTroddenOfStride : 1));
  if (!animated && field_.params().objectBrush == snow::FieldParams::ObjectBrush::Line) {
    const float sunk = std::clamp(1 - bounds.min.y / press.height, 0.0F, 1.0F);
    return field_.add(snow::Line{from, press.at, std::max(bounds.size().x / 2, field_.params().texelSize),
                                 press.strength * sunk * share, maker});
  }
  if (!underside.imprint) {
    meshes_.prepare(object, press.joints);
    const auto draw = [&](gl::Pass& pass) { meshes_.drawPositions(pass, object); };
    underside.imprint = snow::Imprint::ofMesh(device_, {press.stance, bounds, press.strength, press.height, draw},
                                              field_.params().texelSize);
  }
  field_.add(snow::Sweep{underside.imprint, from, press.at, press.heading, share, maker, animated});
}

void SnowContacts::add(const scene::Track& track, scene::Scene& scene) {
  constexpr std::size_t kBatch = 32;  // A walking model has a new imprint for each mark.
  if (track.strength <= 0) return;
  scene.trace(track, [&](scene::Contacts& contacts) {
    for (scene::Stamp& stamp : contacts.stamps) {
      stamp.strength *= track.strength;
      add(stamp);
    }
    for (scene::Press& press : contacts.presses) {
      if (track.heading) press.heading = glm::radians(*track.heading);
      add(press, scene, track.strength);
    }
    if (field_.queued() >= kBatch) flush();
  });
  flush();
  // The next track's object has the same id, and counts its poses from 0 again.
  std::erase_if(undersides_, [](const auto& entry) { return std::get<2>(entry.first) != 0; });
}

void SnowContacts::flush(bool painted) {
  constexpr std::uint64_t kKeptFor = 8;
  ++flushes_;
  std::erase_if(undersides_, [&](const auto& entry) { return entry.second.used + kKeptFor < flushes_; });
  field_.flush(painted);
}

}  // namespace thaw::engine
