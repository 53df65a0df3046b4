#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "app/commands.hpp"
#include "app/headless.hpp"
#include "base/error.hpp"
#include "base/language.hpp"
#include "engine/engine.hpp"
#include "engine/textures.hpp"
#include "io/video.hpp"
#include "world/files/assets.hpp"
#include "world/files/scene_file.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace thaw::app {
namespace {

constexpr ivec2 kDefaultSize{1280, 720};

/// A line on the terminal that appears once the work has taken a second.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (shown_) std::fprintf(stderr, "\r%40s\r", "");  // Not every console takes escape codes.
  }

  void show(std::int64_t frame, std::int64_t frames) {
    if (!terminal_ || Clock::now() < due_) return;
    fmt::print(stderr, "\rframe {} of {}", frame, frames);
    due_ = Clock::now() + std::chrono::milliseconds(200);
    shown_ = true;
  }

 private:
  using Clock = std::chrono::steady_clock;
  bool terminal_ = isatty(2) != 0;
  bool shown_ = false;
  Clock::time_point due_ = Clock::now() + std::chrono::seconds(1);
};

void writeMap(const RenderOptions::Export& request, const FloatImage& map) {
  if (io::isExr(request.file)) return io::writeExr(request.file, map);
  const vec2 range = engine::mapRange(request.map, map);
  io::writePng16(request.file, map, range);
  fmt::print("{}: {} from {} to {}\n", io::textFromPath(request.file), request.map, range.x, range.y);
}

/// The images that the scene reads, with the textures of its models. It reads those models into the description.
std::vector<io::Path> inputsOf(scene::Description& description) {
  std::vector<io::Path> inputs;
  for (const scene::Asset& asset : scene::assetsOf(description, engine::parameters())) {
    inputs.push_back(io::pathFromText(asset.path));
    if (!asset.isModelFile()) continue;
    scene::readInto(description.models, asset);
    for (const std::string& texture : description.models[asset.path]->textureFiles)
      inputs.push_back(io::pathFromText(texture));
  }
  return inputs;
}

/// Throws BadInput if an output would replace an input, or another output. A numbered pattern stands for `frames`
/// files.
void refuseOverwriting(const std::vector<io::Path>& outputs, const std::vector<io::Path>& inputs, std::int64_t frames) {
  for (const io::Path& output : outputs) {
    const auto replaces = [&](const io::Path& file) {
      return io::isSameFile(output, file) || io::isFrameOf(output, frames, file);
    };
    if (const auto input = std::ranges::find_if(inputs, replaces); input != inputs.end())
      throw BadInput(trFormat("{}: the scene reads this file, so it cannot be an output", io::textFromPath(*input)));
    if (std::ranges::count_if(outputs, replaces) > 1)
      throw BadInput(trFormat("{}: two outputs would go to one file", io::textFromPath(output)));
  }
}

}  // namespace

void runRender(const RenderOptions& options) {
  const io::Path output = options.output.empty() && options.exports.empty() ? "thaw.png" : options.output;
  std::optional<io::FrameWriter> sequence;
  if (io::isSequence(output)) {
    sequence.emplace(output, options.fps);
  } else if (!output.empty()) {
    io::isExr(output, trLater(".png, .exr, .mp4, .gif, or a pattern such as f/%04d.png"));
  }
  for (const RenderOptions::Export& request : options.exports) {
    // The names of the GPU's textures are known only once the scene has run.
    const bool texture = request.map.starts_with(engine::kTexturePrefix);
    if (!texture && std::ranges::count(engine::mapNames(), request.map) == 0)
      throwUnknown("map", request.map, engine::mapNames());
    io::isExr(request.file);
  }
  const std::string name = options.scene.value_or(std::string(scene::kDefaultScene));
  scene::Description description = scene::loadScene(name, engine::parameters());
  for (const auto& [key, value] : options.params) description.params[key] = value;

  const auto frames = static_cast<std::int64_t>(options.seconds * options.fps + 1e-6);
  std::vector<io::Path> outputs(output.empty() ? 0 : 1, output);
  for (const RenderOptions::Export& request : options.exports) outputs.push_back(request.file);
  // The error message for a model file already has the file's name.
  const auto naming = [&](auto work) { return io::isModelFile(io::pathFromText(name)) ? work() : within(name, work); };
  refuseOverwriting(outputs, naming([&] { return inputsOf(description); }), frames + 1);
  // Try each output now, so that a file that cannot be written is reported before a long simulation.
  for (const io::Path& file : std::span(outputs).subspan(sequence ? 1 : 0)) const io::Draft trial(file);

  const HeadlessContext context(/*debug=*/!options.shaders.empty());
  gl::Device device(options.shaders);
  const ivec2 size = options.size.value_or(kDefaultSize);
  engine::checkPictureSize(device, size);
  const auto engine = naming([&] { return std::make_unique<engine::Engine>(device, description); });
  for (const std::string& warning : engine->scene().warnings()) fmt::print(stderr, "thaw: warning: {}\n", warning);

  // After an error, such as a failed allocation, the pixels must not replace a good file.
  const auto sound = [&](auto image) {
    device.check();
    return image;
  };
  Progress progress;
  for (std::int64_t frame = 0; frame <= frames; ++frame) {
    engine->advanceTo(static_cast<double>(frame) / options.fps);
    if (sequence) sequence->add(sound(engine->picture(size)));
    progress.show(frame, frames);
  }
  engine->advanceTo(options.seconds);

  if (sequence) sequence->finish();
  for (const RenderOptions::Export& request : options.exports) {
    writeMap(request, sound(engine->exportMap(request.map, size, options.region)));
    if (const std::optional<Region> region = options.region ? std::nullopt : engine->mapRegion(request.map)) {
      fmt::print("{}: region {:g},{:g},{:g},{:g}\n", io::textFromPath(request.file), region->min.x, region->min.y,
                 region->max.x, region->max.y);
    }
  }
  if (io::extensionOf(output) == ".exr") {
    io::writeExr(output, sound(engine->linearPicture(size)));
  } else if (!sequence && !output.empty()) {
    io::writePng(output, sound(engine->picture(size)));
  }
  if (options.output.empty() && !output.empty()) fmt::print("wrote {}\n", io::textFromPath(output));
}

}  // namespace thaw::app
