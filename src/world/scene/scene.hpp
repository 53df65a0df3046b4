#pragma once

#include <functional>
#include <map>
#include <span>

#include "world/scene/added_clips.hpp"
#include "world/scene/contacts.hpp"
#include "world/scene/object.hpp"
#include "world/terrain/terrain.hpp"

namespace thaw::physics {
class RigidBodies;
class Solids;
}  // namespace thaw::physics

namespace thaw::scene {

class LevelSnow;
class Mover;
class Snowpack;
class Waters;

/// What a ray met first.
struct Hit {
  enum class Kind : std::uint8_t { Ground, Water, Object };
  Kind kind;
  vec3 point;
  std::uint32_t object = 0;
  bool onLevel = false;  ///< The ground that it met is the mesh of `object`.
};

/// The water over one point, whether it stands or runs.
struct WaterColumn {
  float level;  ///< World Y of its calm surface.
  float depth;  ///< Metres, with any that are frozen.
  vec2 velocity{0};
};

/// The prints that a walker of scale 1 leaves.
struct Footprints {
  float interval = 0;  ///< The length of a step, or 0 for one that suits the speed.
  float radius = 0.16F;
  float strength = 0.6F;
  float turnDegrees = 3;  ///< The most that a print is turned at random.
};

/// The terrain, the water bodies and the objects as they move. It knows nothing of OpenGL.
class Scene {
 public:
  /// Loads the objects' models. Throws BadInput.
  explicit Scene(const Description& description);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  /// Moves everything on by `seconds`, adding what touched the snow and the water to `contacts`.
  void step(float seconds, Contacts& contacts);
  /// Adds a splash to `contacts`, with the droplets that it throws.
  void splash(const Splash& splash, Contacts& contacts) const;
  /// Lets the loose things in a region settle onto snow that has been moved there.
  void loosenIn(const Region& region);
  /// Brings every object's joints up to date, for drawing.
  void pose();
  /// How far a full press sinks, which sets how deep objects ride.
  void setSnowDepth(float metres);
  void setFootprints(const Footprints& footprints) { footprints_ = footprints; }

  [[nodiscard]] std::vector<WaveProbe> waveProbes() const;
  void setWaves(std::span<const WaveSample> samples);

  /// Adds an object, or replaces the one with `id`. Throws BadInput, changing nothing. Returns the id.
  std::uint32_t put(const ObjectSpec& spec, std::optional<std::uint32_t> id = {});
  void remove(std::uint32_t id);
  /// New specs by id, or null for an object to remove.
  using Changes = std::map<std::uint32_t, const ObjectSpec*>;
  /// Puts and removes many objects in one pass over the list, where doing so one by one takes a pass for each.
  void change(const Changes& changes);
  /// Throws what put() would.
  void check(const ObjectSpec& spec);
  static void check(const Track& track);
  /// Moves a temporary object along the track's path, and calls `touch` with the contacts of each stretch while the
  /// object is still there.
  void trace(const Track& track, const std::function<void(Contacts&)>& touch);
  /// Lets put() use a model that was read elsewhere, such as on another thread.
  void adopt(const std::string& path, std::shared_ptr<const io::Model> model);
  /// Takes an object off its path and moves it at `velocity` until it is steered again.
  void steer(std::uint32_t id, vec2 velocity);
  /// Takes an object off its path and pulls it to `point`.
  void drag(std::uint32_t id, vec2 point);

  /// Changes the terrain and the water, and sets every object down again.
  void setTerrain(const Terrain& terrain);

  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  /// The snow on the objects that are ground.
  [[nodiscard]] const LevelSnow& levelSnow() const;
  /// The depth of the snow, as a share of its full depth, at a point on the terrain or on a level's mesh. It is 0 under
  /// a level's roof.
  [[nodiscard]] float snowShareAt(vec3 onSolid) const;
  [[nodiscard]] const Snowpack& snowpack() const { return *snowpack_; }
  Snowpack& snowpack() { return *snowpack_; }
  [[nodiscard]] const Waters& waters() const { return *waters_; }
  Waters& waters() { return *waters_; }
  /// The bodies of water, at their levels now.
  [[nodiscard]] std::span<const WaterBody> water() const;
  /// The highest body whose calm surface lies over the ground at `point`, or null.
  [[nodiscard]] const WaterBody* bodyAt(vec2 point) const;
  [[nodiscard]] std::optional<WaterColumn> waterAt(vec2 point) const;
  [[nodiscard]] float snowDepth() const { return snowDepth_; }
  /// The objects, as they are met in collisions.
  [[nodiscard]] const physics::Solids& solids() const { return *solids_; }
  /// With no terrain, nothing falls below this height: 0, or the bottom of a level that reaches lower.
  [[nodiscard]] float bedrock() const { return bedrock_; }
  /// In order of id.
  [[nodiscard]] std::span<const Object> objects() const { return objects_; }
  [[nodiscard]] const Object* find(std::uint32_t id) const;
  /// The half-open range of indices into objects() that holds the object with `id`, or all objects if there is no id.
  [[nodiscard]] std::pair<std::size_t, std::size_t> rangeOf(std::optional<std::uint32_t> id) const;
  /// The object that WASD drives: the last marked as the character, or else the first walker. May be null.
  [[nodiscard]] const Object* character() const;
  /// Changes when an object is added, removed or edited, or starts to move.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// The warnings from making the terrain and reading the models.
  [[nodiscard]] std::vector<std::string> warnings() const;
  /// A level's mesh counts as ground, or with `withObjects` as an object.
  [[nodiscard]] std::optional<Hit> pick(const Ray& ray, bool withObjects) const;

 private:
  friend class Mover;
  friend class Tween;
  /// The id of a Track's object. It is last in the order, and no other object's.
  static constexpr std::uint32_t kPassingId = UINT32_MAX - 1;

  /// A rope and what it hangs between, as indices.
  struct Tie {
    std::size_t rope;
    std::size_t from;
    std::optional<std::size_t> to;
  };

  /// The built-in shape, or the model as its file has it.
  std::shared_ptr<const io::Model> plainModelFor(const ObjectSpec& spec);
  std::shared_ptr<const io::Model> modelFor(const ObjectSpec& spec);
  [[nodiscard]] std::optional<std::size_t> indexOf(std::uint32_t id) const;
  /// Notes that an object moves from now on. Returns its index, unless it is a level or is not there.
  std::optional<std::size_t> setMoving(std::uint32_t id);
  /// Makes a rigid body of a loose object.
  Mover& loosen(std::uint32_t id);
  /// Wakes the rigid bodies that may be resting on an object.
  void wakeRound(std::uint32_t id);
  void stepBodies(float seconds, Contacts& contacts);
  [[nodiscard]] bool hasOwnTerrain() const;
  /// Sets objects down, each after those that it may stand on.
  void place(std::vector<std::size_t> indices);
  void placeAll();
  /// Sets the changed objects down, and again all that may stand on them now, or stood where they were.
  void placeChanged(std::vector<std::size_t> indices, std::vector<Box> vacated);
  void listRoles();
  void listTies();
  void stretchTies();
  /// Puts a tool that has a blade in the hand of the object that it is tied to.
  void holdTool(const Tie& tie);

  Terrain terrain_;
  std::unique_ptr<LevelSnow> levelSnow_;  ///< It is brought up to date when it is asked for.
  std::unique_ptr<Snowpack> snowpack_;
  std::unique_ptr<Waters> waters_;
  std::vector<Object> objects_;
  std::vector<std::unique_ptr<Mover>> movers_;  ///< One for each object.
  std::vector<std::size_t> awake_;              ///< The objects that need stepping.
  std::vector<std::size_t> unpressed_;          ///< The objects at rest that may not have left their print yet.
  std::unique_ptr<physics::Solids> solids_;
  std::unique_ptr<physics::RigidBodies> bodies_;
  float bedrock_ = 0;
  std::vector<Tie> ties_;
  std::uint64_t tiesRevision_ = 0;
  std::map<std::string, std::shared_ptr<const io::Model>> models_;
  AddedClips clipped_;
  std::map<std::string, std::uint32_t> patterns_;  ///< See Description::patterns.
  std::map<std::string, int> variantCounts_;       ///< How many meshes each built-in shape has.
  std::uint32_t nextId_ = 0;
  std::uint64_t revision_ = 0;
  bool rolesStale_ = true;
  float snowDepth_ = 0;
  Footprints footprints_;
};

}  // namespace thaw::scene
