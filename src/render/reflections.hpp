#pragma once

#include <functional>
#include <map>

#include "render/view.hpp"
#include "render/water/surface.hpp"

namespace thaw::render {

/// The planar reflection in each level of water. In a run of frames, the scenery that stands still is drawn only now
/// and then. Each frame reprojects that picture, and adds what moves.
class Reflections {
 public:
  enum class Layer : std::uint8_t { Whole, Still, Moving };
  /// Draws a layer of the scene into a rectangle of a target. For all but the moving layer, the target is blank.
  using Painter = std::function<void(Layer, const View&, const gl::Target&, gl::Rect)>;
  /// The state of the still scenery.
  struct Moment {
    std::uint64_t revision = 0;  ///< It changes with every edit.
    double seconds = 0;
  };

  /// Returns the pictures by the level of their water. With no `moment`, nothing is kept from frame to frame.
  const std::map<float, gl::Texture>& draw(gl::Device& device, const View& view,
                                           std::span<const WaterSurface::Mirror> mirrors, std::optional<Moment> moment,
                                           const Painter& paint);
  /// That of the lowest water in the last frame. It is empty if that frame needed none.
  [[nodiscard]] const gl::Texture& lowest() const { return pictures_.empty() ? none_ : pictures_.begin()->second; }

 private:
  struct Kept {
    gl::Texture color;
    gl::Texture depth;
    std::optional<View> view;
    gl::Rect drawn;
    Moment moment;
    int uses = 0;

    /// Whether it can stand in for the `needed` part of a view, whose eye is `height` metres from the water.
    [[nodiscard]] bool serves(const View& mirrored, gl::Rect needed, float height, Moment now) const;
    void redraw(gl::Device& device, const View& mirrored, gl::Rect needed, Moment now, const Painter& paint);
    void reproject(gl::Device& device, const View& mirrored, const gl::Target& target, gl::Rect needed);
  };

  std::map<float, gl::Texture> pictures_;
  std::vector<Kept> kept_;  ///< One for each mirror.
  gl::Texture depth_;
  gl::Texture none_;
};

}  // namespace thaw::render
