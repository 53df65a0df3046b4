#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "effects/snow/field.hpp"
#include "effects/snow/melt/ruts.hpp"
#include "io/image.hpp"
#include "render/meshes.hpp"
#include "world/scene/scene.hpp"

namespace thaw::engine {

/// The image of a built-in brush, or of a file. Any thread may call it, and a file is read again only once it has
/// changed. Throws BadInput.
FloatImage brushImage(const std::string& nameOrPath);

/// Turns what touches the snow in a scene into the field's stamps, lines and sweeps, and notes them as ruts.
class SnowContacts {
 public:
  SnowContacts(gl::Device& device, render::Meshes& meshes, snow::Field& field, snow::Ruts& ruts)
      : device_(device), meshes_(meshes), field_(field), ruts_(ruts) {}

  /// Throws BadInput for a brush that is not known or cannot be read.
  void checkBrush(const std::string& brush);
  /// These queue marks for flush(). A stamp throws as checkBrush() does.
  void add(const scene::Stamp& stamp);
  void add(const scene::Line& line);
  void add(const scene::Contacts& contacts, const scene::Scene& scene);
  /// Draws a track, by taking its object through `scene`.
  void add(const scene::Track& track, scene::Scene& scene);
  /// As snow::Field::flush().
  void flush(bool painted = false);

 private:
  struct Brush {
    std::shared_ptr<snow::Imprint> imprint;
    io::FileTime changed;   ///< When its file was last modified.
    std::uint64_t checked;  ///< The flush in which the file was last checked.
  };
  /// An object's underside in one stance.
  struct Underside {
    std::shared_ptr<const io::Model> model;  ///< Keeps the key's address from being reused.
    Box bounds;                              ///< Of what presses.
    std::shared_ptr<snow::Imprint> imprint;
    std::uint64_t used = 0;
  };
  /// The cache key: the model; for a skinned one, its object id and pose; and its stance, its depth and the field's
  /// resolution.
  using UndersideKey = std::tuple<const io::Model*, std::uint32_t, std::uint64_t, std::array<float, 15>>;

  const std::shared_ptr<snow::Imprint>& imprintOf(const std::string& brush);
  Underside& undersideOf(const scene::Object& object, const scene::Press& press);
  void add(const scene::Press& press, const scene::Scene& scene, float share);

  gl::Device& device_;
  render::Meshes& meshes_;
  snow::Field& field_;
  snow::Ruts& ruts_;
  std::map<std::string, Brush> brushes_;
  std::map<UndersideKey, Underside> undersides_;
  std::uint64_t flushes_ = 0;
};

}  // namespace thaw::engine
