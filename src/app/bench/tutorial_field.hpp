#pragma once

#include "effects/snow/field.hpp"

namespace thaw::app {

/// The tutorial's field update, as the baseline for Thaw's: RGBA16F, and in every frame one whole-field decay pass, one
/// whole-field draw for each brush, and one whole-field normal pass. It runs Thaw's own GLSL, with no berms.
class TutorialField {
 public:
  TutorialField(gl::Device& device, int texels, float metres, const snow::FieldParams& params);

  void update(const std::vector<snow::Line>& brushes, float seconds);
  [[nodiscard]] const gl::Texture& depth() const { return alive_; }

 private:
  gl::Device& device_;
  float metres_;
  snow::FieldParams params_;
  gl::Texture alive_;
  gl::Texture standby_;
  gl::Texture normals_;
  gl::Quads<snow::BrushQuad> brushes_{"tutorial brushes"};
  gl::Quads<snow::PageQuad> whole_{"tutorial field"};
};

}  // namespace thaw::app
