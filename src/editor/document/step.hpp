#pragma once

#include "editor/document/document.hpp"
#include "effects/snow/field.hpp"
#include "effects/snow/pack/pack.hpp"
#include "effects/water/flow/falls.hpp"

namespace thaw::editor {

struct Document::WaterState {
  std::vector<scene::Action> saved;
  water::Falls falls;
};

/// One undo step: the other state of all that an edit changed. Exchanging it with the scene's state undoes the edit,
/// and exchanging it again redoes it.
struct Document::Step {
  params::Overrides params;
  std::map<std::uint32_t, std::optional<scene::ObjectSpec>> objects;
  std::optional<Geography> geography;
  std::optional<std::optional<scene::Reference>> reference;
  std::optional<Marks::Stroke> stroke;
  bool hasMarks = false;
  std::set<std::uint32_t> painted;                         ///< The objects that the stroke dabbed.
  std::set<CoverTarget> commanded;                         ///< Those that it gave a scene::Cover.
  std::vector<std::shared_ptr<snow::Stroke>> snowStrokes;  ///< One for each engine, as are the next two.
  std::vector<snow::PackState> packs;                      ///< Only the pages in and round `packGround` are exchanged.
  std::vector<scene::SavedPack> wholePacks;
  std::vector<Region> packGround;
  std::vector<WaterState> waters;  ///< One for each engine.
  std::optional<std::vector<scene::Spring>> springs;
};

}  // namespace thaw::editor
