#pragma once

#include "editor/panels/file_chooser.hpp"
#include "editor/panels/scene_gallery.hpp"
#include "editor/session/pass_table.hpp"
#include "editor/session/session.hpp"

namespace thaw::editor {

enum class Tab : std::uint8_t { Scene, Objects, Compare, Inspect, Export };

/// What the panels share: the session, and their own state from frame to frame.
struct PanelState {
  Session& session;
  FileChooser chooser;
  SceneGallery gallery;
  Pane area;  ///< The window, less the side panel.
  Layout layout;

  bool panelsHidden = false;
  bool showsHelp = false;
  bool showsWaterArea = false;
  bool escaped = false;    ///< Escape was pressed since the last frame.
  bool entered = false;    ///< So was Enter, outside a text field.
  bool wasTyping = false;  ///< A text field or a popup had the keyboard then.
  bool quitting = false;
  std::string query;
  bool focusQuery = false;
  bool onlyChanged = false;
  params::Idle idle;                         ///< The controls that do nothing under the scene's values.
  std::optional<params::Values> idleValues;  ///< The values for which `idle` was found.
  std::uint64_t idleRevision = 0;            ///< The revision of the scene for which it was.
  const params::Spec* dragged = nullptr;
  params::Overrides waitingParams;  ///< Set when the widget is let go.
  std::string objectQuery;
  std::optional<std::uint32_t> shownSelection;
  bool revealSelection = false;
  float coverAmount = 0.5F;
  float codeShare = 0.45F;  ///< Of the window's height, during a walk-through.

  std::vector<float> frameMs;
  PassTable passTimes;
  bool wantsPassTimes = false;

  ivec2 exportSize{1920, 1080};
  float filmSeconds = 5;
  float filmFps = 30;
  std::string exportMap = "snow-depth";
  float exportMetres = 16;
  std::optional<Snapshot> recorded;

  void show(Tab tab) {
    session.settings.tab = static_cast<int>(tab);
    panelsHidden = false;
  }
  /// Runs what a widget asked for. A fault becomes a message.
  template <class Work>
  void run(Work&& work) {
    session.notices.attempt(work);
  }
};

}  // namespace thaw::editor
