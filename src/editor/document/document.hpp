#pragma once

#include <deque>

#include "editor/document/changes.hpp"
#include "editor/document/cover_history.hpp"
#include "editor/document/recording.hpp"
#include "engine/engine.hpp"

namespace thaw::editor {

/// A scene that the user is editing. Each edit goes both to the running engine and to the Changes that a save writes.
/// Edits gather into one undo step until commit(). One that throws BadInput changes nothing.
class Document {
 public:
  /// `opened` must have been read from a file or a text. `params` count as the user's changes to it.
  Document(gl::Device& device, scene::Description opened, render::Quality automatic,
           const params::Overrides& params = {});
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  engine::Engine& engine() { return *engines_.front(); }
  [[nodiscard]] const scene::Scene& scene() const { return engines_.front()->scene(); }
  [[nodiscard]] const params::Values& values() const { return engines_.front()->values(); }
  scene::Camera& camera() { return engine().camera(); }
  /// The values of the built-in scene underneath, to which a parameter is reset.
  [[nodiscard]] const params::Values& baseValues() const { return baseValues_; }
  [[nodiscard]] const scene::Description& opened() const { return changes_->opened(); }
  /// The keys of the parameters that the panel shows first.
  [[nodiscard]] const std::vector<std::string>& featured() const { return changes_->opened().featured; }

  /// What to edit or save: the object's own spec, or settled() once the user has steered it away.
  [[nodiscard]] scene::ObjectSpec specOf(const scene::Object& object) const;

  void step();
  void setParams(const params::Overrides& params);
  /// Paints, stirs, splashes, pours, steers or changes the cover.
  void apply(const scene::Action& action);
  std::uint32_t put(const scene::ObjectSpec& spec, std::optional<std::uint32_t> id = {});
  void remove(std::uint32_t id);
  /// Lets put() use a model that was read elsewhere, such as on another thread.
  void adopt(const std::string& path, const std::shared_ptr<const io::Model>& model);
  /// Pulls an object along. Undo puts it back.
  void drag(std::uint32_t id, vec2 point);

  /// The terrain and the water, as last edited. The running scene follows in showGeography().
  [[nodiscard]] const Geography& geography() const { return changes_->geography(); }
  /// If the lake with the index `filling` turns out to overflow, its level is lowered to its brim.
  void setGeography(const Geography& geography, std::optional<std::size_t> filling = {});
  /// Gives the running scene its new geography, once that has been built in the background. True if it did.
  bool showGeography(bool wait = false);

  /// The springs that are running.
  [[nodiscard]] std::vector<scene::Spring> springs() const;
  void setSprings(const std::vector<scene::Spring>& springs);

  /// The picture that the scene is compared with, if there is one.
  [[nodiscard]] const std::optional<scene::Reference>& reference() const { return changes_->reference(); }
  void setReference(const std::optional<scene::Reference>& reference);

  void commit();
  void undo() { exchange(done_, undone_); }
  void redo() { exchange(undone_, done_); }
  [[nodiscard]] bool canUndo() const { return !done_.empty(); }
  [[nodiscard]] bool canRedo() const { return !undone_.empty(); }
  /// Whether an edit has yet to show: see Engine::prepareInBackground().
  [[nodiscard]] bool busy() const;
  /// Rises with each edit. Moving the camera is none.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// What a save would write now.
  Snapshot snapshot();
  /// The scene as it would open after a save.
  scene::Description describe();
  /// Runs describe() from time 0. Of the undo steps, only those of parameters are left.
  void restart() { restartAs(describe()); }

  /// The assets that the scene runs without.
  [[nodiscard]] const std::set<scene::Asset>& missing() const { return changes_->missing(); }
  /// Restarts with assets in their new places: see scene::withAssetsMoved().
  void relink(const std::map<std::string, std::string>& moved);

  /// The same scene under other values, which gets every edit but those of parameters. May be null.
  engine::Engine* twin() { return engines_.size() > 1 ? engines_.back().get() : nullptr; }
  /// Restarts, so that the two run in step, unless there is a twin already.
  void setTwin(const params::Overrides& changes);
  void dropTwin() { engines_.resize(1); }
  /// Exchanges the values of the scene and its twin.
  void swapWithTwin();

  /// Restarts, so that a replay meets the same world.
  void startRecording();
  /// The scene at the start of the recording, with all that was done since as events.
  Snapshot stopRecording();
  [[nodiscard]] const std::optional<Recording>& recording() const { return recording_; }
  [[nodiscard]] const Marks& marks() const { return changes_->marks(); }

 private:
  struct Step;
  struct WaterState;
  using Steps = std::deque<std::unique_ptr<Step>>;

  // document.cpp: running the scene.
  [[nodiscard]] std::unique_ptr<engine::Engine> engineFor(const Changes& changes,
                                                          const params::Overrides& params) const;
  void start(scene::Description opened, const params::Overrides& params = {});
  void restartAs(scene::Description opened);
  /// The script, brought up to the engine's time.
  Script& script();
  Marks::Age age();
  Marks::Moment momentOf(const scene::Action& action);
  void noteCamera();
  void noteKnocks();
  void noteTracks();
  void noteRestingPrint(const scene::Object& object, bool isNew);
  void record(const scene::Action& action);

  // editing.cpp: edits, and their undoing.
  Step& openStep();
  void applyToEngines(const std::vector<scene::Action>& actions);
  std::vector<scene::Action> coverHistory();
  void cancelCoverOrders(CoverTarget target);
  void repaintAfter(const Step& step);
  /// Holds on to the images that they name, for undo and redo.
  void keepImages(const params::Overrides& params);
  void changeParams(const params::Overrides& params);
  void leaveRestingPrint(std::uint32_t id);
  void changeObject(std::uint32_t id, const std::optional<scene::ObjectSpec>& spec);
  [[nodiscard]] std::optional<scene::ObjectSpec> specOf(std::uint32_t id) const;
  void exchange(Steps& from, Steps& to);
  void exchangeStroke(Step& step);
  void dropOldSteps();
  void forgetMarks();

  // editing_pack.cpp
  /// Call it before an action that moves snow.
  void keepPackForUndo(const scene::Action& action);
  void exchangePack(Step& step);
  /// The snowpack as it is, unless the scene's own file would bring that about again.
  std::optional<scene::Event> packEvent();

  // editing_water.cpp
  static WaterState waterStateOf(const scene::Scene& scene);
  /// Call it before an action that moves water or snow.
  void noteWaterAction(const scene::Action& action);
  /// Call it before dropping or dragging something, so that undoing that mends the ice too.
  void noteThreatToIce();
  void keepWaterForUndo();
  void exchangeWater(Step& step);
  /// The water as it is, unless the scene's own file would bring that about again.
  std::vector<scene::Event> waterEvents(bool packIsSaved);

  // editing_geography.cpp
  void changeGeography(const Geography& geography);

  gl::Device& device_;
  render::Quality automatic_;
  params::Values baseValues_;
  std::optional<Changes> changes_;  ///< Never empty.
  std::vector<std::unique_ptr<engine::Engine>> engines_;
  std::map<std::string, std::shared_ptr<const io::Model>> adopted_;
  std::set<std::uint32_t> steered_;  ///< The objects that the user has steered, dragged or knocked.
  bool hasMovedObjects_ = false;
  std::set<std::uint32_t> justPlaced_;  ///< Those that were edited since the last step.
  /// By object: the stroke of the print in which it rests. That is hidden for as long as the object makes it anyway.
  std::map<std::uint32_t, Marks::Stroke> restingPrints_;
  bool hasErasedSnow_ = false;
  bool hasMovedSnow_ = false;
  bool hasMovedWater_ = false;
  scene::Camera lastCamera_;  ///< Where the engine left it. A difference is the user's doing.
  std::shared_ptr<const params::Overrides> pressing_;
  Marks::Age age_;
  int stepsSinceForgetting_ = 0;
  std::unique_ptr<Step> open_;
  Steps done_;
  Steps undone_;
  std::deque<std::shared_ptr<const gl::Texture>> images_;
  std::optional<Recording> recording_;
  TerrainBuilder builder_;
  std::optional<std::size_t> filling_;  ///< See setGeography().
  std::uint64_t revision_ = 0;
};

/// The spec of an object that stays where this one now is, facing as it does.
scene::ObjectSpec settled(const scene::Object& object);

/// Every one of the values.
params::Overrides allOf(const params::Values& values);

}  // namespace thaw::editor
