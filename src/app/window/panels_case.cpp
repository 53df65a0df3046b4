#include "app/window/panels_case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "app/window/every_program.hpp"
#include "base/noise.hpp"
#include "editor/panels/workbench.hpp"
#include "editor/session/search.hpp"
#include "effects/snow/field.hpp"
#include "params/extremes.hpp"
#include "params/json.hpp"
#include "render/params.hpp"

namespace thaw::app {
namespace {

/// A session that leaves the user's own files alone.
class Sandbox {
 public:
  Sandbox(gl::Device& device, const std::string& scene) : session(device, {folder, folder, folder}) {
    session.files.open(scene);
    session.files.reading().poll(true);
    session.update(0);
  }
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  io::Path folder = std::filesystem::temp_directory_path() / fmt::format("thaw-bench-{}", std::random_device()());
  editor::Session session;
};

BenchResult timePanels(gl::Device& device, ivec2 size) {
  Sandbox sandbox(device, "valley");
  for (const std::string_view group : engine::parameters().groups()) {
    sandbox.session.settings.toggledGroups.insert(editor::inWords(group));
  }
  editor::Workbench workbench(sandbox.session, {});
  workbench.resize(size, 1);
  const editor::InputEvent overScene{.kind = editor::InputEvent::Kind::Move, .point = vec2(size) * vec2(0.3F, 0.8F)};
  workbench.handle({&overScene, 1});
  return Stopwatch{.waitForGpu = false}.time(device, [&] { workbench.layOut(); });
}

/// 1 km of footprints, as 50 strokes.
void paintTrail(editor::Document& document) {
  constexpr int kPrints = 2000;
  for (int i = 0; i < kPrints; ++i) {
    const int row = i / 200;
    const vec2 at = vec2(i % 200, row * 8) * 0.5F - vec2(50, 20);
    document.apply(scene::Stamp{at, i % 2 == 0 ? "boot-left" : "boot-right", 0.16F, 0.8F, 90});
    if (i % 40 == 39) document.commit();
  }
}

BenchResult timeEdits(gl::Device& device, ivec2 size) {
  // A software renderer is so slow that the cost of an edit shows only beside a small picture.
  if (device.isSoftware()) size /= 2;
  Sandbox sandbox(device, "valley");
  editor::Session& session = sandbox.session;
  editor::Document& document = session.document();
  const gl::Texture window("window", size, gl::Format::Rgba8);
  editor::Workbench workbench(session, {}, &window);
  workbench.resize(size, 1);
  const auto frame = [&] { workbench.frame(engine::Engine::kStepSeconds); };
  const auto timeOnce = [&](const std::function<void()>& work) {
    return Stopwatch{.fewestRuns = 1, .mostRuns = 1, .warmUps = 0}.time(device, work);
  };
  frame();
  const double generalMs =
      suitsGeneralPrograms(device) ? timeOnce([&] { generaliseEveryProgram(device); }).medianMs : 0;
  const io::Path image = sandbox.folder / "image.png";
  io::writePng(image, {ivec2(4096), 4, std::vector<std::uint8_t>(std::size_t{4096} * 4096 * 4, 200)});
  paintTrail(document);
  const auto pages = [&] { return document.engine().snowField().usage().pages; };
  const std::size_t painted = pages();
  BenchResult result = Stopwatch{.seconds = 0}.time(device, frame);
  const double plainMs = result.medianMs;

  std::vector<std::pair<double, std::string>> times;
  // An edit's time is that of its longest frame, up to the one that shows the whole result.
  const auto timeEdit = [&](std::string name, const std::function<void()>& edit) {
    double longest = 0;
    for (bool first = true; first || session.files.busy() || document.busy(); first = false) {
      const BenchResult once = timeOnce([&] {
        if (first) edit();
        frame();
      });
      result.gpuMib = std::max(result.gpuMib, once.gpuMib);
      longest = std::max(longest, once.medianMs);
    }
    times.emplace_back(longest, std::move(name));
  };
  timeEdit("undoing a stroke", [&] { document.undo(); });
  timeEdit("redoing a stroke", [&] { document.redo(); });
  timeEdit("clearing", [&] { document.apply(scene::Clear{}); });
  timeEdit("undoing the clearing", [&] { document.undo(); });
  timeEdit("saving", [&] { session.files.save(sandbox.folder / "trail.json"); });
  std::map<std::string, std::uint32_t> examples;
  for (const scene::Object& object : document.scene().objects()) examples.emplace(object.spec.shape, object.id);
  for (const auto& example : examples) {
    const std::uint32_t id = example.second;
    scene::ObjectSpec tilted = document.scene().find(id)->spec;
    tilted.rotation.x = 60;
    timeEdit("tilting a " + example.first, [&] { document.put(tilted, id); });
    timeEdit("undoing the tilt of a " + example.first, [&] { document.undo(); });
    timeEdit("deleting a " + example.first, [&] { document.remove(id); });
    timeEdit("bringing back a " + example.first, [&] { document.undo(); });
  }
  for (const params::Spec& spec : engine::parameters().specs()) {
    for (const params::Value& value : params::extremesOf(spec, io::textFromPath(image))) {
      if (value == document.values().get(spec.key)) continue;
      const std::string name =
          fmt::format("{}={}", spec.key, spec.type == params::Type::Image ? "FILE" : params::toJson(value).dump());
      const auto set = [&](const params::Value& to) { document.setParams({{std::string(spec.key), to}}); };
      timeEdit(name, [&] {
        if (spec.key == render::SkyParams::kPanoramaKey) return session.useAsPanorama(image);
        spec.type == params::Type::Image ? session.useAsValue(image, set) : set(value);
      });
      timeEdit("undoing " + name, [&] { document.undo(); });
      // A small field or pool forgets marks.
      if (pages() < painted * 9 / 10) {
        document.apply(scene::Clear{});
        paintTrail(document);
        frame();
      }
    }
  }
  session.files.flush();

  std::ranges::sort(times);
  result.medianMs = times[times.size() / 2].first;
  result.p99Ms = times[times.size() * 99 / 100].first;
  result.meanMs = 0;
  for (const auto& time : times) result.meanMs += time.first / static_cast<double>(times.size());
  result.note = fmt::format("of {} edits, on a frame of {:.1f} ms, the worst are", times.size(), plainMs);
  for (const auto& [milliseconds, name] : std::vector(times.rbegin(), times.rbegin() + 5))
    result.note += fmt::format(" {} ({:.0f} ms)", name, milliseconds);
  result.note += fmt::format("; the general programs took {:.0f} ms at the start", generalMs);
  return result;
}

/// 0 where the system has no /proc.
double residentMib() {
  std::ifstream status("/proc/self/status");
  double kib = 0;
  for (std::string word; status >> word;) {
    if (word == "VmRSS:") status >> kib;
  }
  return kib / 1024;
}

/// What a user might do in one second of play. Every ten seconds there are a walk, a stroke, a slider and a ball.
void play(editor::Session& session, int second, Random& random) {
  editor::Document& document = session.document();
  const vec2 spot{random.around(12), random.between(6, 14)};
  const scene::Object& character = *document.scene().character();
  switch (second % 10) {
    case 0: document.apply(scene::Steer{character.id, glm::normalize(spot - xz(character.bounds().centre()))}); break;
    case 3: document.apply(scene::Steer{character.id, vec2(0)}); break;
    case 4: document.apply(scene::Line{spot, spot + headingVector(random.around(kPi))}); break;
    case 5: document.apply(scene::Splash{{3 + random.around(3), random.around(2)}}); break;
    case 6: document.setParams({{"weather.snowfall", random.between(0, 0.3F)}}); break;
    case 7: document.put({.shape = "sphere", .size = 0.5F, .position = atHeight(spot, 3), .falls = true}); break;
    case 9: document.undo(); break;
    default: session.notices.say(fmt::format("Second {}", second));
  }
  document.commit();
}

BenchResult timeSoak(gl::Device& device, ivec2 size) {
  constexpr int kSeconds = 3600;
  constexpr int kSecondsAPicture = 20;
  Sandbox sandbox(device, "valley");
  editor::Session& session = sandbox.session;
  const gl::Texture window("window", size, gl::Format::Rgba8);
  editor::Workbench workbench(session, {}, &window);
  workbench.resize(size, 1);
  Random random(1);
  int second = 0;
  std::vector<double> resident;
  std::vector<double> gpu;
  const auto playSecond = [&] {
    play(session, second, random);
    for (int frame = 0; frame < 10; ++frame) session.update(0.1);
    if (second % kSecondsAPicture == 0) workbench.frame(0);
    if (++second % (kSeconds / 4) != 0) return;
    resident.push_back(residentMib());
    gpu.push_back(static_cast<double>(gl::allocatedBytes()) / (1 << 20));
  };
  BenchResult result = Stopwatch{.fewestRuns = kSeconds, .mostRuns = kSeconds, .warmUps = 0}.time(device, playSecond);
  session.files.flush();
  result.note = fmt::format("MiB after each quarter of the hour: resident {:.0f}; GPU {:.0f}",
                            fmt::join(resident, ", "), fmt::join(gpu, ", "));
  return result;
}

}  // namespace

std::vector<BenchCase> panelCases() {
  return {{"panels", "CPU time to lay out the window's panels, with every group open.", timePanels},
          {"edits",
           "A frame of the valley with an edit in it, and 1 km of footprints painted: undo, save, tilting and deleting "
           "each kind of object, and every parameter "
           "at its extremes.",
           timeEdits},
          {"soak", "A second of an hour's play in the valley, and how memory grows.", timeSoak, true}};
}

}  // namespace thaw::app
