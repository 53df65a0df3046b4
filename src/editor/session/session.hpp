#pragma once

#include "editor/session/clock.hpp"
#include "editor/session/exports.hpp"
#include "editor/session/image_kind.hpp"
#include "editor/session/shader_watch.hpp"
#include "editor/session/viewer.hpp"
#include "editor/tools/controls.hpp"

namespace thaw::editor {

struct Walkthrough;

/// All that the window holds. The panels show it and call on it.
class Session {
 public:
  Session(gl::Device& gpu, const Folders& folders);

  gl::Device& device;
  Notices notices;
  Settings settings;
  Files files;
  Exports exports{files, notices};
  Tools tools;
  Controls controls{tools};
  Clock clock;
  Viewer viewer;
  ShaderWatch shaderWatch{device};
  /// How far the window has got with the shaders that other settings need, while it compiles them.
  std::optional<float> shaderProgress;
  /// An image that was dropped, until the user has said what it is for.
  std::optional<io::Path> droppedImage;
  ImageKind droppedKind = ImageKind::Picture;

  /// False until the first scene has opened. Nothing below update() may be called before.
  [[nodiscard]] bool ready() const { return shown_ != nullptr; }
  /// Takes in finished work and runs the scene for a frame that comes `seconds` after the last.
  void update(double seconds, bool slept = false);
  /// Pauses, and runs one step.
  void stepOnce();
  /// How long the window may sleep if no input comes.
  [[nodiscard]] double idleSeconds() const;
  /// Keeps the settings and unsaved work.
  void close();

  OpenScene& scene() { return *shown_; }
  Document& document() { return shown_->document; }
  /// The selected object, or null.
  const scene::Object* selected();

  /// Opens a scene, places a model on what `ray` meets, or offers an image.
  void take(const io::Path& file, const scene::Ray& ray);
  /// The same for the files and folders of one drop. Their models land side by side, in one undo step, and files that
  /// hold only clips go to the character.
  void takeAll(const std::vector<io::Path>& dropped, const scene::Ray& ray);
  /// Gives an object the clips of a file.
  void addClips(const io::Path& file, std::uint32_t id);
  /// Where a new object goes: on what `ray` meets, or else under the camera's target.
  scene::Hit landingAlong(const scene::Ray& ray);
  /// Selects an object, with a tool that works on objects.
  void select(std::uint32_t id);
  /// A ray towards dry ground in the middle of the view, or else straight ahead.
  scene::Ray viewRay();
  void useAsReference(const io::Path& image);
  void useAsPanorama(const io::Path& image);
  /// Calls `set` with its path once it is on the GPU, unless another scene is showing by then.
  void useAsValue(const io::Path& image, const std::function<void(const params::Value&)>& set);
  void useAsBrush(const io::Path& image);
  /// Reads and makes the terrain in the background, and then puts it under the scene as one undo step.
  void useTerrain(const scene::TerrainSpec& terrain);
  void useAsTerrain(const io::Path& heightmap);
  /// Looks down on the whole of a heightmap.
  void frameTerrain();
  /// The terrain that is being made, or else the scene's.
  scene::TerrainSpec chosenTerrain();
  /// Shows an edit of the terrain or the water once it is ready, and keeps the camera above the ground.
  void showGeography(bool wait = false);
  /// Looks at the selection, or else at the character.
  void frameSelection();
  void jumpTo(const scene::Camera& camera);
  void startTour();
  /// Leaves the camera where the tour has brought it. False if there was no tour.
  bool interruptTour();
  /// Shows a step of a walk-through. The user's scene waits, as it is, until Files::closeWalkthrough().
  void openStep(const Walkthrough& walkthrough, int index);
  /// Drops the selection and any drag. Call it before the document restarts, which gives objects new ids.
  void forgetObjects();

 private:
  void run(int steps);
  void showCurrent();
  /// Reads or drops the reference's image when the document's has changed, as on opening a scene or an undo.
  void followReference();
  void keepSettings();

  // choosing_terrain.cpp
  /// Uses an image that is clearly a heightmap as the terrain, and offers any other.
  void takeImage(const io::Path& image);
  void makeTerrain(const std::function<std::shared_ptr<const scene::Land>()>& make);
  void showTerrainNotices();

  // teaching.cpp
  /// Sets the viewer up for a lesson or a step, or puts it back as the user had it.
  void arrangeViewer();

  /// How the user had the window, while a lesson or a walk-through shows.
  struct SetAside {
    Comparison comparison;
    Inspection inspection;
    Tool tool;
    bool paused;
  };

  std::shared_ptr<OpenScene> shown_;
  std::optional<SetAside> setAside_;
  std::weak_ptr<const scene::TerrainSpec> comingTerrain_;  ///< Its job keeps it alive.
  Settings keptSettings_;
  double sinceSettingsKept_ = 0;
};

}  // namespace thaw::editor
