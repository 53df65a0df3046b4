#pragma once

#include <optional>
#include <span>

#include "gl/device.hpp"
#include "gl/inputs.hpp"

namespace thaw::gl {

/// `Fade` mixes the colour in by State::opacity, and leaves the target's alpha as it is.
enum class Blend : std::uint8_t { Replace, Add, Max, Multiply, Premultiplied, Fade };
/// `Test` and `Write` pass what is at least as near as the stored depth; `Overwrite` passes and writes everything.
enum class Depth : std::uint8_t { Ignore, Test, Write, Overwrite };
enum class Cull : std::uint8_t { None, Back, Front };

struct State {
  Blend blend = Blend::Replace;
  Depth depth = Depth::Ignore;
  Cull cull = Cull::None;
  bool clockwise = false;   ///< Front faces wind clockwise, as they do in a mirror.
  bool clipPlane = false;   ///< Honour gl_ClipDistance[0].
  bool clampDepth = false;  ///< Flatten, rather than clip, what is in front of the near plane.
  bool wireframe = false;
  float opacity = 1;  ///< For Blend::Fade.
};

struct Target {
  const Texture* color = nullptr;
  const Texture* depth = nullptr;
  std::optional<vec4> clearColor;
  bool clearDepth = false;
  const Texture* secondColor = nullptr;
  ivec2 windowSize{0};  ///< With no textures: draw to the window.
};

/// Some consecutive indices of a vertex array, and the number that is added to each.
struct IndexRun {
  std::size_t first = 0;
  std::size_t count = 0;
  std::size_t baseVertex = 0;
};

/// A scope that sets the target, all state, a debug group and a timer, and names what its programs read and write.
/// Passes do not nest.
///
///     Pass(device, "blur", {&result}).read("uSource", source).useFullScreen("blur.frag").drawFullScreen();
///
/// A draw or a dispatch throws std::logic_error if its program has a sampler, image or block that the pass has not
/// named, and that is not one of the device's globals. It waits for earlier stores to what it names, and for no others.
class Pass {
 public:
  /// With no target, the pass is for compute programs.
  Pass(Device& device, std::string_view name, const Target& target = {}, const State& state = {});
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;
  ~Pass();

  Pass& setState(const State& state);
  Pass& setViewport(Rect rect);
  Pass& setScissor(Rect rect);
  /// Sets a rectangle of the target to one colour, with no program. It ends any scissor.
  Pass& fill(Rect rect, vec4 color);
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] Device& device() const { return device_; }

  /// Names what a sampler, a uniform block or a `readonly` storage block reads, for every program of the pass from now
  /// on. A program that has no such name ignores it. The name must outlive the pass.
  Pass& read(std::string_view name, const Texture& texture) { return declare({{name, texture}}); }
  Pass& read(std::string_view name, const Buffer& buffer) { return declare({{name, buffer}}); }
  Pass& read(const Inputs& inputs);
  /// Like read(), for an image or a storage block that a compute shader stores to, and may also load from.
  Pass& write(std::string_view name, const Texture& image) {
    return declare({{name, image}, true, image.internalFormat()});
  }
  Pass& write(std::string_view name, const Buffer& buffer) { return declare({{name, buffer}, true}); }

  /// Selects a program by its files under shaders/.
  Pass& use(std::initializer_list<std::string_view> files, const Options& options = {});
  /// The fragment shader gets `in vec2 vUv`.
  Pass& useFullScreen(std::string_view fragment, const Options& options = {}) {
    return use({"common/full_screen.vert", fragment}, options);
  }

  /// Sets a uniform of the program in use. One that the compiler removed is skipped.
  Pass& set(std::string_view name, int value);
  Pass& set(std::string_view name, float value);
  Pass& set(std::string_view name, vec2 value);
  Pass& set(std::string_view name, ivec2 value);
  Pass& set(std::string_view name, vec3 value);
  Pass& set(std::string_view name, vec4 value) { return set(name, std::span<const vec4>(&value, 1)); }
  Pass& set(std::string_view name, std::span<const vec4> values);
  Pass& set(std::string_view name, const mat4& value);

  void drawFullScreen() { drawVertices(3); }
  /// Triangles made from gl_VertexID alone.
  void drawVertices(std::size_t count);
  /// Four-vertex strips: see quadCorner() in common/quad.glsl.
  void drawQuads(const VertexArray& array, std::size_t count, std::size_t first = 0);
  template <class Record>
  void drawQuads(const Quads<Record>& quads) {
    drawQuads(quads.array(), quads.count());
  }
  void drawIndexed(const VertexArray& array, std::size_t firstIndex, std::size_t indexCount, std::size_t instances = 1,
                   std::size_t firstInstance = 0);
  void drawIndexed(const VertexArray& array, std::span<const IndexRun> runs);
  /// Patches of one vertex each, for a program with tessellation shaders.
  void drawPatches(const VertexArray& array, std::size_t count);
  void dispatch(int groupsX, int groupsY = 1);
  /// An indirect dispatch: the three work group counts are at byte `offset` of `counts`.
  void dispatch(const Buffer& counts, std::size_t offset);

 private:
  struct Declaration {
    Input input;
    bool writes = false;
    std::uint32_t imageFormat = 0;
  };

  Pass& declare(const Declaration& declaration);
  /// Binds one input that has changed between two draws, which is quicker than binding them all again.
  void rebind(std::string_view name);
  /// What the pass has named for an input of the program in use, or else the global of that name.
  [[nodiscard]] Declaration resolve(std::string_view name, const Program::Input& input) const;
  /// Binds the inputs of the program in use, and returns the barriers that they and the target need.
  std::uint32_t bindInputs();
  void beginDraw(const VertexArray& array);
  void endDispatch();
  /// The uniform's location, or -1, which OpenGL ignores.
  [[nodiscard]] int location(std::string_view name) const;

  Device& device_;
  const Program* program_ = nullptr;
  State state_;
  std::vector<Resource> attachments_;
  std::vector<Declaration> declarations_;
  std::vector<Resource> stored_;          ///< What the program in use stores to.
  std::optional<std::uint64_t> boundAt_;  ///< The storeCount() at which the inputs were bound, if they still are.
  std::size_t unflushedIndices_ = 0;
};

}  // namespace thaw::gl
