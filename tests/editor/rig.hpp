#pragma once

#include "editor/actions.hpp"
#include "editor/panels/workbench.hpp"
#include "effects/snow/maps.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/gpu.hpp"
#include "world/files/scene_file.hpp"
#include "world/files/source.hpp"

namespace thaw::test {

/// Level snow from straight above: 4 m from the top of the picture to the bottom, with +X to the right and +Z down.
inline constexpr std::string_view kSnowFromAbove = R"({"base": "flat", "params": {"snow.decay_seconds": 0},
    "camera": {"position": [0, 2, 0], "target": [0, 0, 0], "fov": 90}})";

/// The whole workbench with no window: it takes made-up input, and draws into a texture.
class Rig {
 public:
  using Kind = editor::InputEvent::Kind;

  explicit Rig(std::string_view sceneText = kSnowFromAbove, float scale = 1)
      : size(vec2(720, 400) * scale), target("window", size, gl::Format::Rgba8) {
    session.clock.paused = true;
    session.files.open(io::textFromPath(folder.write("start.json", sceneText)));
    finishJobs();
    workbench.resize(size, scale);
  }

  TempFolder folder;
  editor::Folders folders{folder / "settings", folder / "unsaved", folder / "pictures"};
  editor::Session session{device(), folders};
  ivec2 size;
  gl::Texture target;
  editor::Workbench workbench{session, {[] { return ""; }, [](const char*) {}}, &target};

  editor::Document& document() { return session.document(); }
  const editor::Pane& view() const { return workbench.ui().layout.live; }

  vec3 centreOf(std::uint32_t id) { return document().scene().find(id)->bounds().centre(); }

  void run(int steps) {
    for (int i = 0; i < steps; ++i) {
      session.stepOnce();
      session.update(engine::Engine::kStepSeconds);
    }
  }

  void finishJobs() {
    while (session.files.busy()) {
      for (editor::Jobs* jobs : {&session.files.reading(), &session.files.writing()}) {
        while (jobs->busy()) session.notices.attempt([&] { jobs->poll(true); });
      }
    }
    session.update(0);
    REQUIRE(session.ready());
    session.showGeography(/*wait=*/true);
  }

  /// Saves as Ctrl+S does, or under another name, and returns the text of that file.
  std::string save(std::string_view name = "start.json") {
    session.files.save(folder / name);
    finishJobs();
    return io::readFile(folder / name, scene::kFileLimitMib);
  }
  void open(std::string_view name) {
    session.files.open(io::textFromPath(folder / name));
    finishJobs();
  }

  void send(const std::vector<editor::InputEvent>& events) { workbench.handle(events); }
  void moveTo(vec2 point) { send({{.kind = Kind::Move, .point = point}}); }
  void tap(editor::Key key) { send({{Kind::Press, key}, {Kind::Release, key}}); }
  void ctrl(char letter) {
    send({{Kind::Press, editor::Key::Ctrl}});
    tap(editor::keyOf(letter));
    send({{Kind::Release, editor::Key::Ctrl}});
  }
  void type(std::string_view ascii) {
    for (const char letter : ascii) send({{.kind = Kind::Text, .character = static_cast<char32_t>(letter)}});
  }
  void click(vec2 point) { drag(point, point, 0); }
  /// All of it arrives between two frames.
  void drag(vec2 from, vec2 to, int moves = 4, editor::Key button = editor::Key::MouseLeft) {
    std::vector<editor::InputEvent> events{{.kind = Kind::Move, .point = from}, {Kind::Press, button}};
    for (int i = 1; i <= moves; ++i)
      events.push_back({.kind = Kind::Move, .point = glm::mix(from, to, 1.0F * i / moves)});
    events.push_back({Kind::Release, button});
    send(events);
  }
  template <class... Paths>
  void drop(const Paths&... files) {
    send({{.kind = Kind::Drop, .paths = {io::textFromPath(files)...}}});
    finishJobs();
  }
  /// Leaves the parameter in the first row of the panel.
  void search(std::string_view query) {
    ctrl('F');
    type(query);
    tap(editor::Key::Enter);
  }
  /// A point of the first row that a search finds, `x` pixels into the panel.
  vec2 firstRow(float x) const { return {view().end().x + x, 148}; }

  /// Draws a frame. Top row first.
  Image look(double seconds = 0) {
    workbench.frame(seconds);
    Image image{size, 4, target.readBytes()};
    image.flipRows();
    return image;
  }

  std::string messages() const {
    std::string all;
    for (const editor::Notices::Notice& notice : session.notices.shown()) all += notice.text + "\n";
    return all;
  }
};

/// The scene read afresh from its text, bases and all.
inline scene::Description reopened(const scene::Description& description) {
  return scene::parseScene(description.source->text, description.source->folder, engine::parameters());
}

/// Metres of snow that nobody could see: above the noise floor, and a three-hundredth of a full press.
inline constexpr float kHairline = 5e-4F;

/// The depth of the snow over the 4 m round the origin.
inline FloatImage depthMap(engine::Engine& engine) {
  return engine.exportMap("snow-depth", {1, 1}, Region{vec2(-2), vec2(2)});
}

template <class T>
float largestDifference(const Pixels<T>& a, const Pixels<T>& b) {
  REQUIRE(a.values.size() == b.values.size());
  float largest = 0;
  for (std::size_t i = 0; i < a.values.size(); ++i) {
    largest = std::max(largest, std::abs(static_cast<float>(a.values[i]) - static_cast<float>(b.values[i])));
  }
  return largest;
}

}  // namespace thaw::test
