#include "editor/panels/workbench.hpp"

#include <imgui.h>

#include "base/language.hpp"
#include "editor/panels/commands.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/walkthrough_panel.hpp"
#include "editor/panels/widgets.hpp"

namespace thaw::editor {
namespace {

using Kind = InputEvent::Kind;

constexpr std::size_t kFramesGraphed = 120;
constexpr vec4 kWindowColor{0.06F, 0.07F, 0.09F, 1};

/// How many programs a frame will compile is not known beforehand, so the bar slows as it fills.
float progressAfter(std::size_t programs) {
  constexpr float kUsualPrograms = 22;
  return 1 - std::exp(-static_cast<float>(programs) / kUsualPrograms);
}

bool popupIsOpen() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

/// An object that was just clicked or dropped shows in the panel.
void followSelection(PanelState& ui) {
  const std::optional<std::uint32_t> selection = ui.session.tools.selection;
  if (std::exchange(ui.shownSelection, selection) == selection || !selection) return;
  ui.session.settings.tab = static_cast<int>(Tab::Objects);
  ui.revealSelection = true;
}

/// The size of the film that is being made, or else of the picture that the Export tab would make.
std::optional<ivec2> frameToShow(const PanelState& ui) {
  if (ui.session.exports.filming()) return ui.session.exports.filmSize();
  const bool showsTabs = !ui.panelsHidden && !ui.session.scene().step;
  const bool setsUp = showsTabs && ui.session.settings.tab == static_cast<int>(Tab::Export);
  return setsUp ? std::optional(ui.exportSize) : std::nullopt;
}

}  // namespace

Workbench::Workbench(Session& session, Clipboard clipboard, const gl::Texture* target)
    : ui_{session}, clipboard_(std::move(clipboard)), target_(target) {}

void Workbench::resize(ivec2 size, float displayScale) {
  const float scale = displayScale * ui_.session.settings.uiScale;
  const bool rescaled = !gui_ || gui_->scale() != scale;
  if (rescaled) {
    gui_.reset();
    gui_ = std::make_unique<Gui>(scale, clipboard_);
    gui_->feed({.kind = Kind::Move, .point = ui_.session.controls.pointer()});
  }
  const vec2 drawn = glm::max(size, 1);
  if (std::exchange(size_, drawn) != drawn || rescaled) settle();
}

void Workbench::layOut() {
  Session& session = ui_.session;
  layingOut_ = true;
  gui_->frame(size_, std::exchange(untoldSeconds_, 0), [&] {
    ui_.area = {{0, 0}, size_};
    if (session.ready()) {
      followSelection(ui_);
      if (!ui_.panelsHidden) drawSidePanel(ui_);
      if (!ui_.panelsHidden && session.scene().step) drawCodePane(ui_, *session.scene().step);
      session.viewer.frame = frameToShow(ui_);
      ui_.layout = session.viewer.layout(session.document(), ui_.area);
      drawGizmos(ui_);
      drawDialogs(ui_);
    }
    drawMessages(ui_);
    if (ui_.escaped) ImGui::SetWindowFocus(nullptr);  // Closes menus and lists.
    ui_.escaped = ui_.entered = false;
  });
  layingOut_ = layoutLost_ = false;
  // One undo step for each drag, in the scene or on a slider, and for each spell of typing.
  if (session.ready() && !session.controls.dragging() && !ImGui::IsAnyItemActive()) {
    if (!ui_.waitingParams.empty())
      ui_.run([&] { session.document().setParams(std::exchange(ui_.waitingParams, {})); });
    session.document().commit();
    ui_.dragged = nullptr;
  }
}

void Workbench::settle() {
  // A dialog takes a frame to open, one to find its size, and two to pass the focus to its text field.
  for (int i = 0; i < 4; ++i) layOut();
}

void Workbench::handle(std::span<const InputEvent> events) {
  bool pointerMoved = false;
  for (const InputEvent& event : events) {
    if (!ui_.session.ready()) {
      if (event.kind == Kind::Move) gui_->feed(event);
      continue;
    }
    if (event.kind != Kind::Move && std::exchange(pointerMoved, false)) layOut();
    ui_.session.notices.attempt([&] { route(event); });
    if (event.kind == Kind::Move) {
      pointerMoved = true;
    } else {
      settle();
    }
  }
  if (pointerMoved) layOut();
}

void Workbench::route(const InputEvent& event) {
  Session& session = ui_.session;
  Controls& controls = session.controls;
  const bool forScene = controls.dragging() || !gui_->wantsMouse();
  const Pane& pane = ui_.layout.sceneUnder(controls.pointer());
  const bool deliberate = event.kind == Kind::Press || event.kind == Kind::Wheel || event.kind == Kind::Drop;
  if (deliberate && session.interruptTour() && event.key == kTourKey) return;
  if (event.kind == Kind::Repeat || (event.kind == Kind::Press && !isButton(event.key))) return pressKey(event);
  gui_->feed(event);
  if (event.kind == Kind::Move) controls.move(session.document(), event.point);
  if (event.kind == Kind::Release) controls.release(session.document(), event.key);
  if (event.kind == Kind::Wheel && forScene) controls.wheel(session.document(), event.point.y);
  if (event.kind == Kind::Press && forScene) {
    layOut();  // A text field that the click leaves takes its value first.
    controls.press(session.document(), event.key, pane);
  }
  if (event.kind == Kind::Drop) {
    const vec2 point = pane.holds(controls.pointer()) ? controls.pointer() : pane.centre();
    std::vector<io::Path> files;
    std::ranges::transform(event.paths, std::back_inserter(files), io::pathFromText);
    session.takeAll(files, session.document().camera().rayThrough(point - pane.origin, pane.size));
  }
}

void Workbench::pressKey(const InputEvent& event) {
  Controls& controls = ui_.session.controls;
  const bool typing = gui_->wantsText();
  const bool repeats = event.kind == Kind::Repeat;
  if (typing && repeats) {
    gui_->feed({Kind::Release, event.key});
    layOut();
  }
  if (typing || isModifier(event.key)) gui_->feed({Kind::Press, event.key});
  ui_.escaped = event.key == Key::Escape;
  ui_.entered = event.key == Key::Enter && !typing && !repeats;
  ui_.wasTyping = typing || popupIsOpen();
  if (isModifier(event.key)) return controls.press(ui_.session.document(), event.key, {});
  if (popupIsOpen()) return;

  const Shortcut shortcut{event.key, controls.held(Key::Ctrl), controls.held(Key::Shift)};
  if (!typing && !shortcut.ctrl) controls.press(ui_.session.document(), event.key, {});
  const bool midDrag = controls.dragging() || ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (!midDrag && !controls.held(Key::Alt)) runShortcut(ui_, shortcut, typing, repeats);
}

void Workbench::frame(double seconds, bool slept, std::optional<double> steady) {
  Session& session = ui_.session;
  untoldSeconds_ += static_cast<float>(seconds);
  gl::Profiler& profiler = session.device.profiler();
  const bool timing = std::exchange(ui_.wantsPassTimes, false);
  using Timing = gl::Profiler::Mode;
  profiler.setMode(!timing ? Timing::Off : session.device.isSoftware() ? Timing::Waiting : Timing::Queries);
  // A frame late, so that reading the timers does not wait for the GPU.
  ui_.passTimes.add(profiler.collect(), seconds);
  if (!timing) ui_.passTimes = {};

  std::optional<engine::Pacer>& pacer = session.viewer.pacer;
  if (pacer) pacer->startFrame();
  session.update(steady.value_or(seconds), slept);
  if (session.ready()) {
    if (!slept) ui_.frameMs.push_back(static_cast<float>(seconds * 1000));
    if (ui_.frameMs.size() > kFramesGraphed) ui_.frameMs.erase(ui_.frameMs.begin());
  }
  layOut();
  drewScene_ = false;
  if (session.ready()) {
    session.notices.attempt(
        [&] { drewScene_ = session.viewer.render(session.document(), ui_.layout, seconds, session.tools.lastPress); });
  }
  profiler.setMode(Timing::Off);

  if (layoutLost_) layOut();
  gl::Pass pass(session.device, "window", {.color = target_, .clearColor = kWindowColor, .windowSize = size_});
  paint(pass);
  if (pacer) pacer->endFrame();
  for (const std::string& error : session.device.takeErrors()) session.notices.warn("OpenGL: " + error);
}

void Workbench::paint(gl::Pass& pass) {
  Session& session = ui_.session;
  if (session.ready()) {
    session.notices.attempt(
        [&] { session.viewer.present(pass, session.document(), ui_.layout, static_cast<int>(size_.y)); });
  }
  gui_->draw();
}

void Workbench::repaint(ivec2 size, std::size_t programs) {
  gl::Pass pass(ui_.session.device, "window", {.color = target_, .clearColor = kWindowColor, .windowSize = size});
  if (ui_.session.viewer.hasPicture()) {
    // Laying the panels out again would act on a scene that is half stepped or drawn, so a plain bar goes over them.
    paint(pass);
    const vec2 bar = vec2(ui_.area.size.x * progressAfter(programs), scaled(4));
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(kAccent);
    pass.fill({{0, size_.y - bar.y}, bar}, {color.x, color.y, color.z, 1});
    return;
  }
  const std::string words =
      programs > 0 ? trFormat("Compiling shaders: {} so far…", programs) : tr("Building the scene…");
  gui_->frame(size, 0, [&] {
    plate(words, vec2(size) / 2.0F, {0.5F, 1}, static_cast<float>(size.x), kInk, progressAfter(programs));
  });
  layoutLost_ = true;
  gui_->draw();
}

double Workbench::idleSeconds() const {
  // The panels tell of a picture, its times and its map in the frame after it.
  constexpr double kSoon = 0.01;
  return std::min(ui_.session.idleSeconds(), drewScene_ ? kSoon : HUGE_VAL);
}

std::string Workbench::title() const {
  if (!ui_.session.ready()) return "Thaw";
  const OpenScene& scene = ui_.session.scene();
  return (scene.isWork() ? scene.name + (scene.changed() ? "*" : "") : tr(scene.name)) + " - Thaw";
}

}  // namespace thaw::editor
