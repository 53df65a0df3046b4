#pragma once

#include "editor/document/placing.hpp"

/// What a model becomes when it is dropped into a scene: its size, its role and its place.
namespace thaw::editor {

/// A model as it would arrive, before it has a place.
struct Arrival {
  scene::ObjectSpec spec;
  Box box;             ///< Its bounds in metres, about its origin.
  std::string remark;  ///< Why it does not have its file's size. It is empty if it has.
};

/// Judges a model by its shape. Safe on any thread.
Arrival arrivalOf(const std::string& path, const std::shared_ptr<const io::Model>& model);

/// The specs of models that land together round `hit`: one on the very spot, or several in rows across the view.
std::vector<scene::ObjectSpec> landed(std::span<const Arrival> arrivals, const scene::Scene& scene,
                                      const scene::Camera& camera, const scene::Hit& hit);

}  // namespace thaw::editor
