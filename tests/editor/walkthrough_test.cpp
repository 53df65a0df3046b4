#include <random>
#include <set>

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "editor/learn/walkthroughs.hpp"
#include "editor/rig.hpp"

using namespace thaw;
using namespace thaw::test;
using Catch::Contains;

namespace {

std::vector<editor::WalkthroughStep> everyStep() {
  std::vector<editor::WalkthroughStep> steps;
  for (const editor::Walkthrough& walkthrough : editor::walkthroughs()) {
    for (int i = 0; i < std::ssize(walkthrough.stepTitles); ++i) steps.push_back(editor::readStep(walkthrough, i));
  }
  return steps;
}

/// The share of the values that differ by more than `least`.
template <class T>
float shareChanged(const Pixels<T>& a, const Pixels<T>& b, float least) {
  if (a.values.size() != b.values.size()) return 1;
  float changed = 0;
  for (std::size_t i = 0; i < a.values.size(); ++i)
    changed += std::abs(static_cast<float>(a.values[i]) - static_cast<float>(b.values[i])) > least ? 1 : 0;
  return changed / static_cast<float>(a.values.size());
}

std::string withoutSpaces(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n' || letter == '\r'; });
  return text;
}

constexpr std::string_view kSmallWalkthrough =
    R"({"title": "T", "scene": {"base": "flat", "params": {"snow.berm": 0.5}}, "steps": [
    {"title": "One", "text": "", "without": {"snow.rim": 0}, "sliders": ["snow.crumble"], "pitfalls": ["07-no-normals"],
     "code": ["effects/snow/encoding.glsl:depthOf"], "texture": {"map": "snow-depth", "caption": ""},
     "scene": {"events": [{"time": 0.05, "type": "stamp", "at": [0, 0], "radius": 0.3}]}, "repeat": 0.1,
     "sweep": {"key": "snow.grain", "from": 0, "to": 2, "seconds": 0.2}},
    {"title": "Two", "text": "", "without": {"snow.berm": 0}, "texture": {"map": "light", "caption": ""}}]})";

}  // namespace

TEST_CASE("A function is found by its definition, with its comment", "[walkthrough]") {
  constexpr std::string_view kSource = R"(// A file that mentions lift() {
layout(std140) uniform Block { float a; } block;
const float kHalf = lift(0.5);
struct Pair { float a; };
float lift(float x);
float other(float x) { return lift(x); }

// Lifts x }
// twice.
float lift(float x,
           float y) {
  if (x > y) { return x; }
  return y;
}
void main() {})";
  const editor::Excerpt lift = editor::functionIn(kSource, "lift");
  CHECK(lift.firstLine == 8);
  CHECK(lift.text.starts_with("// Lifts x }\n// twice.\nfloat lift(float x,"));
  CHECK(lift.text.ends_with("return y;\n}"));
  CHECK(editor::functionIn(kSource, "main").text == "void main() {}");
  CHECK_THROWS_WITH(editor::functionIn(kSource, "layout"), Contains("unknown function"));
  CHECK_THROWS_WITH(editor::functionIn(kSource, "lifts"), Contains("\"lift\""));
}

TEST_CASE("GLSL is coloured by what each word is", "[walkthrough]") {
  using enum editor::GlslToken::Kind;
  std::vector<editor::GlslToken::Kind> kinds;
  for (const editor::GlslToken& token :
       editor::glslTokens("const vec2 matte = Cut(1.5, f(snow.berm)) // if it\nKIND")) {
    if (token.kind != Space && token.kind != Symbol) kinds.push_back(token.kind);
  }
  CHECK(kinds == std::vector{Keyword, Type, Name, Type, Number, Call, Name, Comment, Comment, Comment, Name});
}

TEST_CASE("Wrapped code loses nothing, keeps its line numbers and fits its width", "[walkthrough]") {
  std::mt19937 random(19);
  for (int round = 0; round < 25; ++round) {
    const embedded::File& file = embedded::shaders()[random() % embedded::shaders().size()];
    const int columns = 40 + static_cast<int>(random() % 100);
    INFO(file.path << " in " << columns);
    std::string shown;
    int lines = 0;
    bool fits = true;
    for (const editor::CodeRow& row : editor::wrapCode({{}, 1, file.bytes}, columns)) {
      std::string text;
      for (const editor::GlslToken& token : row.tokens) text += token.text;
      shown += text;
      if (row.line == lines + 1) ++lines;
      const auto width = std::ranges::count_if(text, [](unsigned char byte) { return byte < 0x80 || byte >= 0xC0; });
      fits &= row.indent + width <= columns || text.find(' ') == std::string::npos;
    }
    CHECK(fits);
    CHECK(withoutSpaces(shown) == withoutSpaces(std::string(file.bytes)));
    CHECK(lines == std::ranges::count(file.bytes, '\n') + 1);
  }
}

TEST_CASE("A step that names something that does not exist is refused", "[walkthrough]") {
  const auto [from, to, message] =
      GENERATE(table<std::string, std::string, std::string>({{":depthOf", ":depthOff", "unknown function \"depthOff\""},
                                                             {"encoding.glsl", "coding.glsl", "unknown shader"},
                                                             {"snow.crumble", "snow.crumbs", "snow.crumbs"},
                                                             {"snow.rim", "snow.brim", "snow.brim"},
                                                             {"snow.grain", "snow.grains", "snow.grains"},
                                                             {"snow-depth", "snow-deep", "unknown map"},
                                                             {"07-no-normals", "07-normals", "unknown lesson"}}));
  std::string text(kSmallWalkthrough);
  text.replace(text.find(from), from.size(), to);
  CHECK_THROWS_WITH(editor::readStep(editor::readWalkthrough(text), 0), Contains("T, One: ") && Contains(message));
}

TEST_CASE("A step runs without the later stages, repeats its events and swings its sweep", "[walkthrough]") {
  const editor::Walkthrough walkthrough = editor::readWalkthrough(kSmallWalkthrough);
  const editor::WalkthroughStep step = editor::readStep(walkthrough, 0);
  CHECK(std::get<float>(step.values.get("snow.berm")) == 0);
  CHECK(std::get<float>(editor::readStep(walkthrough, 1).values.get("snow.berm")) == 0.5F);

  engine::Engine engine(device(), step.scene);
  const auto run = [&](int steps) {
    for (int i = 0; i < steps; ++i) {
      engine.step();
      step.animate(engine);
    }
    return engine.exportMap("snow-depth", {1, 1}, Region{vec2(0), vec2(0.01F)}).values.front();
  };
  CHECK(run(6) > 0.1F);
  CHECK(std::get<float>(engine.values().get("snow.grain")) == Approx(2));
  engine.apply(scene::Clear{});
  CHECK(run(2) < kHairline);
  CHECK(run(1) > 0.1F);
  CHECK(std::get<float>(engine.values().get("snow.grain")) == Approx(1));
}

TEST_CASE("Every step has its code and working sliders, and every lesson hangs from a step", "[walkthrough]") {
  CHECK(editor::walkthroughs().size() >= 3);
  std::set<const editor::Lesson*> hung;
  for (const editor::WalkthroughStep& step : everyStep()) {
    INFO(step.walkthrough->title << ", " << step.title());
    CHECK((step.count() >= 5 && step.count() <= 8));
    CHECK((step.sliders.size() == 2 || step.sliders.size() == 3));
    CHECK(!step.code.empty());
    CHECK(!step.isOffIn(step.values));
    const params::Idle idle = engine::idleParameters(step.values);
    for (const params::Spec* slider : step.sliders) {
      INFO(slider->key);
      CHECK(idle.reasonFor(slider->key).empty());
      CHECK((!step.sweep || step.sweep->key != slider->key));
    }
    hung.insert(step.pitfalls.begin(), step.pitfalls.end());
  }
  CHECK(hung.size() == editor::lessons().size());
}

TEST_CASE("Each step's stage changes the picture, and its texture has something to show", "[walkthrough]") {
  constexpr ivec2 kSize{112, 96};
  constexpr int kSteps = 10;
  for (const editor::WalkthroughStep& step : everyStep()) {
    INFO(step.walkthrough->title << ", " << step.title());
    const auto play = [&](const params::Overrides& changes) {
      scene::Description scene = step.scene;
      // A spring's water needs all the time that it is given to run its course.
      if (scene.springs.empty()) scene.preroll = std::min(scene.preroll, scene.water.empty() ? 2.0F : 0.5F);
      for (const auto& [key, value] : changes) scene.params[key] = value;
      auto engine = std::make_unique<engine::Engine>(device(), scene, render::Quality::Low);
      for (int i = 0; i < kSteps; ++i) {
        engine->step();
        step.animate(*engine);
      }
      return engine;
    };
    const auto picture = [&](engine::Engine& engine) { return Image{kSize, 4, engine.draw(kSize).readBytes()}; };
    const auto engine = play({});
    const Image with = picture(*engine);

    const params::Values values = engine->values();
    const FloatImage texture = step.texture.read(*engine, kSize);
    CHECK((engine->values() == values));
    const auto [least, most] = std::ranges::minmax(texture.values);
    const vec2 range = step.texture.range.value_or(vec2(least, most));
    CHECK(most - least > 0.1F * std::abs(range.y - range.x));

    // Most stages show at once when they are switched off. One such as decay has to be left out from the start.
    const auto differs = [&](engine::Engine& other) { return shareChanged(picture(other), with, 8) > 0.002F; };
    REQUIRE(!differs(*engine));
    engine->apply(scene::Set{step.without});
    CHECK((differs(*engine) || differs(*play(step.without))));
  }
}

TEST_CASE("A walk-through answers its keys, and leaves the user's work and window as they were", "[walkthrough][ui]") {
  Rig rig;
  editor::Session& session = rig.session;
  rig.document().setParams({{"snow.berm", 0.9F}});
  rig.document().commit();
  session.viewer.inspection = {.map = "snow-normal", .metres = 1};
  session.tools.tool = editor::Tool::Stroke;
  const editor::Document* own = &rig.document();

  session.openStep(editor::walkthroughs().front(), 0);
  rig.tap(editor::Key::Left);
  rig.tap(editor::Key::Right);
  rig.tap(editor::Key::Right);
  rig.tap(editor::Key::Left);
  rig.look();
  const std::shared_ptr<const editor::WalkthroughStep> step = session.scene().step;
  REQUIRE(step);
  CHECK(step->index == 1);
  CHECK(!session.clock.paused);
  CHECK(session.viewer.inspection.map == step->texture.map);
  CHECK(!session.viewer.inspection.image.values.empty());
  CHECK(rig.view().end().y < 0.7F * static_cast<float>(rig.size.y));
  rig.document().setParams({{"snow.berm", 0.1F}});

  session.files.openLesson(*step->pitfalls.front());
  rig.finishJobs();
  CHECK(rig.document().twin() != nullptr);
  rig.tap(editor::Key::Escape);
  rig.finishJobs();
  CHECK(session.scene().step == step);

  rig.tap(editor::Key::Escape);
  rig.finishJobs();
  CHECK(&rig.document() == own);
  CHECK(std::get<float>(rig.document().values().get("snow.berm")) == 0.9F);
  CHECK(rig.document().canUndo());
  CHECK(session.viewer.inspection.map == "snow-normal");
  CHECK(session.tools.tool == editor::Tool::Stroke);
  CHECK(session.clock.paused);
  CHECK(rig.messages().empty());
}
