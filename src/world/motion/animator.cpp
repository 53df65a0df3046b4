#include "world/motion/animator.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/text.hpp"

namespace thaw::scene {
namespace {

constexpr float kSecondsToStand = 0.25F;
constexpr float kSecondsToStart = 0.1F;

/// The clip with the shortest name that holds `word`, in any case: "walk" finds "Armature|Walk" before "Walk_Back".
const io::Clip* clipWith(const io::Model& model, std::string_view word) {
  const io::Clip* best = nullptr;
  for (const io::Clip& clip : model.rig.clips) {
    if (clip.name == word) return &clip;
    if (lowered(clip.name).find(lowered(word)) == std::string::npos) continue;
    if (best == nullptr || clip.name.size() < best->name.size()) best = &clip;
  }
  return best;
}

/// The clip for a model to travel with when the scene names none. A clip is chosen by name only if it has a stride.
Stride chooseStride(const io::Model& model) {
  const Feet feet(model);
  for (const std::string_view word : {"walk", "run", "jog", "trot"}) {
    const io::Clip* clip = clipWith(model, word);
    if (clip == nullptr) continue;
    if (Stride stride(model, *clip, feet); stride.length > 0) return stride;
  }
  std::vector<Stride> strides;
  float longest = 0;
  for (const io::Clip& clip : model.rig.clips)
    longest = std::max(longest, strides.emplace_back(model, clip, feet).length);
  if (longest == 0) {
    const io::Clip* walk = clipWith(model, "walk");
    return strides[walk == nullptr ? 0 : walk - model.rig.clips.data()];
  }
  // A shuffle on the spot has a stride too, but a short one. Of the others, take one that goes forwards and is most
  // like a walk.
  return *std::ranges::max_element(strides, {}, [&](const Stride& stride) {
    return std::tuple(stride.length > longest / 5, stride.heading == 0, stride.plantedShare);
  });
}

/// The stride of `clip`, or of the clip that suits travel if that is null. A crowd of one model measures it only once.
std::shared_ptr<const Stride> strideOf(const io::Model& model, const io::Clip* clip) {
  static std::mutex mutex;
  static std::map<std::pair<const io::Model*, const io::Clip*>, std::weak_ptr<const Stride>> known;
  const std::lock_guard lock(mutex);
  std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const Stride>& entry = known[{&model, clip}];
  auto stride = entry.lock();
  if (!stride)
    entry = stride = std::make_shared<const Stride>(clip == nullptr ? chooseStride(model) : Stride(model, *clip));
  return stride;
}

}  // namespace

std::vector<std::string_view> clipNames(const io::Model& model) {
  std::vector<std::string_view> names;
  names.reserve(model.rig.clips.size());
  for (const io::Clip& clip : model.rig.clips) names.emplace_back(clip.name);
  return names;
}

Animator::Animator(std::shared_ptr<const io::Model> model, std::string_view clip)
    : model_(std::move(model)),
      clip_(clip.empty() ? nullptr : clipWith(*model_, clip)),
      named_(!clip.empty()),
      standing_(named_ ? 0 : 1) {
  if (named_ && model_->rig.clips.empty()) throw BadInput(trFormat("animation \"{}\": the model has no clips", clip));
  if (named_ && clip_ == nullptr) throwUnknown("animation", clip, clipNames(*model_));
  if (model_->rig.clips.empty()) return;
  idle_ = clipWith(*model_, "idle");
  stride_ = strideOf(*model_, clip_);
  clip_ = stride_->clip;
}

void Animator::step(float seconds, float travelled) {
  if (clip_ == nullptr) return;
  const bool walks = stride_->length > 0;
  const bool moving = travelled > 0;
  if (moving && !hasTravelled_) standing_ = 0;
  hasTravelled_ = hasTravelled_ || moving;
  const bool stands = !moving && (!named_ || (walks && hasTravelled_));
  standing_ = std::clamp(standing_ + seconds / (stands ? kSecondsToStand : -kSecondsToStart), 0.0F, 1.0F);
  if (!stands)
    phase_ = glm::fract(phase_ +
                        (walks && moving ? travelled / stride_->length : seconds / std::max(clip_->seconds, 1e-3F)));
  if (idle_ != nullptr && hasTravelled_)
    idleSeconds_ = std::fmod(idleSeconds_ + seconds, std::max(idle_->seconds, 1e-3F));
}

std::vector<mat4> Animator::joints() const {
  if (clip_ == nullptr) return {};
  const float standing = glm::smoothstep(0.0F, 1.0F, standing_);
  std::vector<mat4> joints = model_->rig.pose({clip_, phase_ * clip_->seconds}, {idle_, idleSeconds_}, standing);
  stride_->correct(joints, phase_, 1 - standing);
  return joints;
}

std::vector<mat4> Animator::withOnlyFeetDown(std::vector<mat4> pose) const {
  if (clip_ == nullptr || stride_->length == 0) return {};
  for (std::size_t i = 0; i < pose.size(); ++i) {
    if (!stride_->feet.legs[i].prints) pose[i][3].y += model_->mesh.bounds.size().y;
  }
  return pose;
}

void Animator::raiseFeet(std::vector<mat4>& pose, const std::vector<float>& lifts) const {
  if (lifts.empty() || stride_->length == 0) return;
  for (std::size_t i = 0; i < pose.size(); ++i)
    pose[i][3].y += lifts[stride_->feet.legs[i].foot] * stride_->feet.legs[i].share;
}

std::vector<vec3> Animator::feet() const {
  if (clip_ == nullptr) return {};
  const std::vector<mat4> pose = joints();
  std::vector<vec3> feet;
  for (const std::vector<std::uint32_t>& vertices : stride_->feet.soles) {
    Box sole;
    for (const vec3 point : posedPoints(model_->mesh, pose, vertices)) sole.add(point);
    feet.push_back(atHeight(xz(sole.centre()), sole.min.y));
  }
  return feet;
}

}  // namespace thaw::scene
