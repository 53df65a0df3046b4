#pragma once

#include <map>

#include "effects/toon/forms.hpp"
#include "effects/toon/params.hpp"
#include "render/meshes.hpp"
#include "render/scene_state.hpp"
#include "render/textures.hpp"

namespace thaw::toon {

/// A Form on the GPU, with its mesh's textures.
struct GpuForm {
  GpuForm(std::shared_ptr<const io::Model> source, const Form& form);

  std::shared_ptr<const io::Model> model;
  std::vector<Form::Level> levels;
  std::vector<Form::Level> simpler;
  std::vector<Form::Level> casters;
  float typicalEdge;
  int vertexCount;
  gl::Buffer vertices{"toon vertices"};
  gl::Buffer indices{"toon indices"};
  gl::Buffer skin;
  std::map<const Image*, gl::Texture> textures;
};

/// The parameters of all objects that override the same ones in the same way.
struct Material {
  Params params;
  vec3 direction;  ///< Where the cover comes from, after wind.
  gl::Buffer block{"toon material"};
  std::array<std::shared_ptr<const gl::Texture>, 4> maps;  ///< In the order of mapPaths().

  [[nodiscard]] std::array<const std::string*, 4> mapPaths() const {
    return {&params.baseMap, &params.ramp, &params.snowRamp, &params.guideMap};
  }
  [[nodiscard]] bool hasMaps() const;
  /// Layers, glow or a fourth band.
  [[nodiscard]] bool hasExtras() const {
    return params.layer1Amount + params.layer2Amount + params.snowGlow > 0 || params.bands > 3;
  }
  /// Whether it has something that light at the vertices cannot show.
  [[nodiscard]] bool needsPixels() const { return hasMaps() || hasExtras() || params.view != DebugView::Shaded; }
  /// Sets the block and the images for the program in use.
  void bind(gl::Pass& pass) const;
};

/// What the effect keeps for one object of the scene.
struct alignas(64) Prop {
  /// The values that differ between objects at no cost in draws.
  struct Own {
    vec3 tint;
    float amount;
    float target;  ///< With the snowfall's share added, as `speed` has.
    float speed;
  };

  // What every step reads comes first, to share a cache line.
  std::uint32_t id = 0;
  Own own{};
  float amount = 0;
  std::optional<float> orderedAmount;  ///< Where Grow, Melt or Set sent it.
  float ground = 0;                    ///< The height of the ground that it is rooted in, or far below it.
  float owed = 0;                      ///< The weight that may still grow back.
  float visitedAmount = 0;             ///< At the last update of its weights,
  float grownSince = 0;                ///< and the weight that has grown since.
  bool moves = false;
  bool borrows = false;  ///< Past the memory limit, it shows the cover of another object with its form.
  bool settled = false;
  bool painted = false;
  bool regrows = false;  ///< An edit has left it places where cover is still growing.

  /// A touch of the brush, in the mesh's space but for its radius.
  struct Dab {
    vec3 at;
    float radius;
    float strength;
  };
  std::vector<Dab> dabs;  ///< Since it was first painted. They are made again when a setting settles the cover afresh.

  int firstWeight = -1;  ///< Where Weights keeps its cover; -1 until it has a place.
  vec3 settledFrom{0};   ///< The cover's direction and the world's up when it settled, in the mesh's space.
  vec3 settledUp{0};
  Lips lips = Lips::AllRound;
  bool formFits = false;  ///< Its form has those lips.
  std::shared_ptr<const GpuForm> form;
  std::shared_ptr<const Material> material;
  mat4 transform{1};  ///< At the last change to the scene, as `bounds` are.
  Box bounds;

  /// Has its weights kept up to date until any bare place could have grown over.
  void wake() {
    constexpr float kBareToFull = 1.4F;
    if (owed <= 0 && !moves) {
      visitedAmount = amount;
      grownSince = 0;
    }
    owed = kBareToFull;
  }
  void disturb() {
    wake();
    regrows = true;
  }
  /// Per second. An order moves cover that the parameters hold still.
  [[nodiscard]] float speed() const {
    return own.speed == 0 && orderedAmount && amount != orderedAmount ? 0.2F : own.speed;
  }
  [[nodiscard]] float target() const { return orderedAmount.value_or(own.target); }
};

/// An object's bounds, with room for any pose.
Box roomyBounds(const scene::Object& object);
/// Whether the dust is meant for the object, or else lands on it.
bool touches(const scene::Dust& dust, const scene::Object& object);

/// One Prop for each of the scene's objects, in their order.
class Props {
 public:
  /// Follows edits to the scene and the parameters. Returns whether there were any. Throws BadInput for an image that
  /// cannot be read.
  bool sync(const render::SceneState& world);
  /// Starts to make, in the background, the forms that the first sync() will need.
  void anticipate(const render::SceneState& world);
  /// Whether new forms are on their way.
  [[nodiscard]] bool busy() const { return forms_.busy(); }

  /// A prop that needs other lips keeps its old form until the new one has been made.
  bool hurried = false;
  std::vector<Prop> list;
  /// The space that objects left or took in the last sync() that found edits.
  std::vector<Box> disturbed;

 private:
  std::shared_ptr<const Material> makeMaterial(const render::SceneState& world, const params::Overrides& overrides);
  /// One for each of the scene's objects. Those with the same parameters share theirs.
  std::vector<std::shared_ptr<const Material>> makeMaterials(const render::SceneState& world);
  /// Gives a form to each prop whose own does not fit.
  void addForms(std::span<const scene::Object> objects, std::vector<Prop>& props);

  std::optional<std::pair<std::uint64_t, std::uint64_t>> revisions_;
  Forms forms_;
  std::map<std::string, std::weak_ptr<const gl::Texture>> images_;
};

}  // namespace thaw::toon
