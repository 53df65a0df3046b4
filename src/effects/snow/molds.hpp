#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "effects/snow/params.hpp"
#include "io/image.hpp"
#include "render/meshes.hpp"
#include "world/scene/contacts.hpp"

namespace thaw::snow {

/// The dent that something leaves, with its walls. Texels hold the strength pressed; outside the dent they carry on
/// below 0 at the wall's slope, and so tell the distance from the rim. Its space has +Y along the heading and +X to
/// the left of it, in metres.
struct Mold {
  gl::Texture texture;
  vec2 centre;    ///< Of the texture.
  vec2 halfSize;  ///< Of the texture.
  vec2 core;      ///< The half-size, about `coreCentre`, of what presses.
  vec2 coreCentre;
  float slope;  ///< Of its walls, in strength a metre.
};

/// Makes molds from brush images and from meshes seen from below, and keeps them.
class Molds {
 public:
  /// A brush's mold is made for this radius and strength, and scales from them.
  static constexpr float kBrushRadius = 0.16F;
  static constexpr float kBrushStrength = 0.6F;

  Molds(gl::Device& device, render::Meshes& meshes) : device_(device), meshes_(meshes) {}

  /// Throws BadInput.
  const Mold& ofBrush(const std::string& brush, const FieldParams& params);
  /// Null if nothing of the object is low enough to press.
  const Mold* ofObject(const scene::Object& object, const scene::Press& press, const FieldParams& params);

  /// Lets go of molds that have not been used of late. Until then, all that were returned stay valid.
  void trim();
  /// For when an object's poses start to count again.
  void forgetPoses();
  void clear();

 private:
  struct Brush {
    Mold mold;
    io::FileTime changed;  ///< Of its file.
    std::uint64_t checked;
  };
  struct Capture {
    std::shared_ptr<const io::Model> model;  ///< Keeps the key's address from being reused.
    std::optional<Mold> mold;
    std::uint64_t used = 0;
  };
  /// The model, the object and pose of a skinned one, and its stance and depth.
  using CaptureKey = std::tuple<const io::Model*, std::uint32_t, std::uint64_t, std::array<float, 14>>;

  Mold fromImage(const FloatImage& image, const FieldParams& params);
  std::optional<Mold> capture(const scene::Object& object, const scene::Press& press, const FieldParams& params);
  /// Adds walls to `contact`, whose texels are `texel` metres wide, out to `margin`.
  gl::Texture slump(gl::Texture contact, vec2 texel, float margin, float slope);

  gl::Device& device_;
  render::Meshes& meshes_;
  std::map<std::string, Brush> brushes_;
  std::map<CaptureKey, Capture> captures_;
  std::uint64_t clock_ = 0;
};

}  // namespace thaw::snow
