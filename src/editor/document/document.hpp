#pragma once

#include <deque>
#include <set>

#include "editor/document/recording.hpp"
#include "engine/engine.hpp"

namespace thaw::editor {

/// A running scene with the user's edits: it can undo them, describe itself for saving, and record them.
/// Edits gather into one undo step until commit(). One that throws BadInput changes nothing.
class Document {
 public:
  Document(gl::Device& device, scene::Description description, render::Quality automatic);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  engine::Engine& engine() { return *engines_.front(); }
  [[nodiscard]] const scene::Scene& scene() const { return engines_.front()->scene(); }
  [[nodiscard]] const params::Values& values() const { return engines_.front()->values(); }
  scene::Camera& camera() { return engine().camera(); }
  /// The values of the built-in scene underneath, to which a parameter is reset.
  [[nodiscard]] const params::Values& baseValues() const { return baseValues_; }

  /// The keys of the parameters that the panel shows first.
  [[nodiscard]] const std::vector<std::string>& featured() const { return opened_.featured; }

  /// What to edit or save: its own spec, or settled() once the user has steered it away.
  [[nodiscard]] scene::ObjectSpec specOf(const scene::Object& object) const;

  void step();
  void setParams(const params::Overrides& params);
  /// Paints, stirs, splashes, steers or changes the cover.
  void apply(const scene::Action& action);
  std::uint32_t put(const scene::ObjectSpec& spec, std::optional<std::uint32_t> id = {});
  void remove(std::uint32_t id);
  void adopt(const std::string& path, const std::shared_ptr<const io::Model>& model);
  /// Pulls an object along. Undo puts it back.
  void drag(std::uint32_t id, vec2 point);

  void commit();
  void undo() { exchange(done_, undone_); }
  void redo() { exchange(undone_, done_); }
  [[nodiscard]] bool canUndo() const { return !done_.empty(); }
  [[nodiscard]] bool canRedo() const { return !undone_.empty(); }
  /// Whether an edit has yet to show: see Engine::hurry().
  [[nodiscard]] bool busy() const;
  /// Rises with each change to what describe() gives, the camera aside.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// The scene as it would be saved. Paint and the user's tracks become events at time 0, as faint as they have become.
  scene::Description describe();
  /// Runs describe() from time 0. Of the undo steps, only those of parameters are left.
  void restart();

  /// The same scene under other values, which gets every edit but those of parameters. May be null.
  engine::Engine* twin() { return engines_.size() > 1 ? engines_.back().get() : nullptr; }
  /// Restarts, so that the two run in step, unless there is a twin already.
  void setTwin(const params::Overrides& changes);
  void dropTwin() { engines_.resize(1); }
  /// Exchanges the values of the scene and its twin.
  void swapWithTwin();

  /// Restarts, so that a replay meets the same world.
  void startRecording();
  /// The scene at the start, with all that was done since as events.
  scene::Description stopRecording();
  [[nodiscard]] const std::optional<Recording>& recording() const { return recording_; }
  [[nodiscard]] const Marks& marks() const { return marks_; }

 private:
  struct Step;
  using Steps = std::deque<std::unique_ptr<Step>>;

  [[nodiscard]] std::unique_ptr<engine::Engine> engineFor(const scene::Description& description) const;
  void start(scene::Description description);
  Step& openStep();
  void exchange(Steps& from, Steps& to);
  void exchangeStroke(Step& step);
  /// Holds on to the images that they name, for undo and redo.
  void keepImages(const params::Overrides& params);
  void changeParams(const params::Overrides& params);
  void changeObject(std::uint32_t id, const std::optional<scene::ObjectSpec>& spec);
  [[nodiscard]] std::optional<scene::ObjectSpec> specOf(std::uint32_t id) const;
  /// The objects to save, by id. Those that only the scene's own events have changed are as they were opened.
  [[nodiscard]] std::map<std::uint32_t, scene::ObjectSpec> objectsToSave() const;
  void noteTracks();
  void dropOldSteps();
  Marks::Age age();
  void record(const scene::Action& action);

  gl::Device& device_;
  render::Quality automatic_;
  scene::Description base_;
  params::Values baseValues_;
  scene::Description opened_;  ///< Without what was painted, which is in `marks_`.
  std::vector<std::unique_ptr<engine::Engine>> engines_;
  Marks marks_;
  std::set<std::uint32_t> steered_;  ///< Or dragged.
  std::set<std::uint32_t> edited_;
  std::uint32_t nextId_ = 0;  ///< Past every id that the scene's own events will put.
  std::unique_ptr<Step> open_;
  std::deque<std::shared_ptr<const gl::Texture>> images_;
  Steps done_;
  Steps undone_;
  std::optional<Recording> recording_;
  std::uint64_t revision_ = 0;
  double growth_ = 0;
  int stepsSinceForgetting_ = 0;
};

/// The spec of an object that stays where this one now is, facing as it does.
scene::ObjectSpec settled(const scene::Object& object);

/// Every one of the values.
params::Overrides allOf(const params::Values& values);

}  // namespace thaw::editor
