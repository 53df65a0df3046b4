#include "render/view.hpp"

#include <algorithm>

namespace thaw::render {

View::View(const scene::Camera& camera, ivec2 size)
    : eye_(camera.position),
      forward_(-camera.axes()[2]),
      size_(size),
      focal_(0.5F / std::tan(glm::radians(camera.fov) / 2)) {
  mat4 view(glm::transpose(camera.axes()));
  view[3] = vec4(mat3(view) * -eye_, 1);
  mat4 projection(0);  // Reversed, with no far plane: depth is kNear / distance.
  projection[0][0] = 2 * focalPixels() / static_cast<float>(size.x);
  projection[1][1] = 2 * focal_;
  projection[2][3] = -1;
  projection[3][2] = kNear;
  planes_[4] = {0, 0, 0, 1};
  setProjection(projection * view);
}

View View::sampled(ivec2 size, vec2 jitter, Checkerboard checkerboard) const {
  View result = *this;
  result.jitter_ = 2.0F * jitter / vec2(size);
  mat4 shift(1);
  shift[3] = {result.jitter_, 0, 1};
  result.setProjection(shift * viewProjection_);
  result.size_ = size;
  result.upsampling_ = static_cast<float>(size_.y) / static_cast<float>(size.y);
  result.checkerboard_ = checkerboard;
  return result;
}

View View::mirroredIn(float level, ivec2 size) const {
  constexpr float kOverlap = 0.04F;  // Keeps a reflection attached to its object in the trough of a wave.
  mat4 mirror(1);
  mirror[1][1] = -1;
  mirror[3][1] = 2 * level;
  View result = *this;
  result.setProjection(viewProjection_ * mirror);
  result.planes_[4] = eye_.y >= level ? vec4(0, 1, 0, kOverlap - level) : vec4(0, -1, 0, kOverlap + level);
  result.eye_ = transformPoint(mirror, eye_);
  result.forward_.y *= -1;
  result.size_ = size;
  result.checkerboard_ = Checkerboard::None;
  result.mirrored_ = true;
  return result;
}

View View::steadiedAndWidened(int margin) const {
  View result = *this;
  result.size_ += 2 * margin;
  const vec2 scale = vec2(size_) / vec2(result.size_);
  mat4 change(1);
  change[0].x = scale.x;
  change[1].y = scale.y;
  change[3] = {-jitter_ * scale, 0, 1};
  result.setProjection(change * viewProjection_);
  result.focal_ *= scale.y;
  result.jitter_ = vec2(0);
  return result;
}

View View::through(const mat4& viewProjection) const {
  View result = *this;
  result.setProjection(viewProjection);
  result.parallel_ = true;
  return result;
}

View View::croppedTo(gl::Rect rect) const {
  const vec2 min = 2.0F * vec2(rect.origin) / vec2(size_) - 1.0F;
  const vec2 max = 2.0F * vec2(rect.origin + rect.size) / vec2(size_) - 1.0F;
  const mat4 rows = glm::transpose(viewProjection_);
  View result = *this;
  result.planes_ = {rows[0] - min.x * rows[3], max.x * rows[3] - rows[0], rows[1] - min.y * rows[3],
                    max.y * rows[3] - rows[1], planes_[4]};
  return result;
}

void View::setProjection(const mat4& viewProjection) {
  viewProjection_ = viewProjection;
  const mat4 rows = glm::transpose(viewProjection);
  planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], planes_[4]};
}

void View::makeCurrent(gl::Device& device) const {
  const glm::dmat4 worldFromClip = glm::inverse(glm::dmat4(viewProjection_));
  const auto ray = [&](double x, double y) {
    const glm::dvec3 direction(worldFromClip * glm::dvec4(x, y, 0, 1));
    return direction / glm::dot(direction, glm::dvec3(forward_));
  };
  struct {
    mat4 clipFromWorld;
    vec4 clipPlane, eyeAndNear, forwardAndFocal, size, corner, across, up;
  } const block{viewProjection_,
                planes_[4],
                {eye_, kNear},
                {forward_, focalPixels()},
                {size_, upsampling_, 0},
                {ray(-1, -1), 0},
                {(ray(1, -1) - ray(-1, -1)) / static_cast<double>(size_.x), 0},
                {(ray(-1, 1) - ray(-1, -1)) / static_cast<double>(size_.y), 0}};
  device.setGlobal("View", block);
}

gl::State View::adapt(gl::State state) const {
  state.clockwise = state.clockwise != mirrored_;
  // The camera's clip plane clips nothing. It is on so that a driver compiles one vertex shader for both the camera and
  // the reflection.
  state.clipPlane = !parallel_;
  state.clampDepth = parallel_;
  return state;
}

bool View::sees(const Box& box) const {
  const vec3 centre = box.centre();
  const vec3 half = box.size() * 0.5F;
  return std::ranges::all_of(planes_, [&](const vec4& plane) {
    return glm::dot(vec3(plane), centre) + plane.w + glm::dot(glm::abs(vec3(plane)), half) >= 0;
  });
}

}  // namespace thaw::render
