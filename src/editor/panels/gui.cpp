#include "editor/panels/gui.hpp"

#include <imgui.h>
#include <imgui_internal.h>
#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

#include <algorithm>
#include <array>
#include <cfloat>

#include "base/embedded.hpp"
#include "editor/panels/theme.hpp"
#include "editor/panels/wide_glyphs.hpp"

namespace thaw::editor {
namespace {

/// The keys that text fields need.
constexpr std::array<std::pair<Key, ImGuiKey>, 17> kKeys{{{Key::Tab, ImGuiKey_Tab},
                                                          {Key::Enter, ImGuiKey_Enter},
                                                          {Key::Escape, ImGuiKey_Escape},
                                                          {Key::Backspace, ImGuiKey_Backspace},
                                                          {Key::Delete, ImGuiKey_Delete},
                                                          {Key::Left, ImGuiKey_LeftArrow},
                                                          {Key::Right, ImGuiKey_RightArrow},
                                                          {Key::Up, ImGuiKey_UpArrow},
                                                          {Key::Down, ImGuiKey_DownArrow},
                                                          {Key::Home, ImGuiKey_Home},
                                                          {Key::End, ImGuiKey_End},
                                                          {keyOf('A'), ImGuiKey_A},
                                                          {keyOf('C'), ImGuiKey_C},
                                                          {keyOf('V'), ImGuiKey_V},
                                                          {keyOf('X'), ImGuiKey_X},
                                                          {keyOf('Y'), ImGuiKey_Y},
                                                          {keyOf('Z'), ImGuiKey_Z}}};

int buttonOf(Key key) { return static_cast<int>(key) - static_cast<int>(Key::MouseLeft); }

#if IMGUI_VERSION_NUM >= 18900

void prepareInput(ImGuiIO& io) { io.ConfigInputTrickleEventQueue = false; }
void setPointer(ImGuiIO& io, vec2 point) { io.AddMousePosEvent(point.x, point.y); }
void turnWheel(ImGuiIO& io, vec2 turn) { io.AddMouseWheelEvent(turn.x, turn.y); }
ImVec2 caretOf(const ImGuiContext& context) { return context.PlatformImeData.InputPos; }

void setKey(ImGuiIO& io, Key key, bool down) {
  if (isButton(key)) io.AddMouseButtonEvent(buttonOf(key), down);
  if (key == Key::Shift) io.AddKeyEvent(ImGuiMod_Shift, down);
  if (key == Key::Ctrl) io.AddKeyEvent(ImGuiMod_Ctrl, down);
  for (const auto& [ours, theirs] : kKeys) {
    if (ours == key) io.AddKeyEvent(theirs, down);
  }
}

#else

void prepareInput(ImGuiIO& io) {
  for (const auto& [ours, theirs] : kKeys) io.KeyMap[theirs] = static_cast<int>(ours);
}
void setPointer(ImGuiIO& io, vec2 point) { io.MousePos = {point.x, point.y}; }
void turnWheel(ImGuiIO& io, vec2 turn) { io.MouseWheel += turn.y; }
ImVec2 caretOf(const ImGuiContext& context) { return context.PlatformImePos; }

void setKey(ImGuiIO& io, Key key, bool down) {
  if (isButton(key)) io.MouseDown[buttonOf(key)] = down;
  if (key == Key::Shift) io.KeyShift = down;
  if (key == Key::Ctrl) io.KeyCtrl = down;
  io.KeysDown[static_cast<int>(key)] = down;
}

#endif

void connect(Clipboard& clipboard) {
  ImGui::GetIO().UserData = &clipboard;
  static constexpr auto kCurrent = [] { return static_cast<Clipboard*>(ImGui::GetIO().UserData); };
  const auto read = [](auto*) { return kCurrent()->read(); };
  const auto write = [](auto*, const char* text) { kCurrent()->write(text); };
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read;
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = write;
#else
  ImGui::GetIO().GetClipboardTextFn = read;
  ImGui::GetIO().SetClipboardTextFn = write;
#endif
}

void loadFont(float pixels) {
  // Latin, Greek, Cyrillic, punctuation, arrows and the minus sign.
  static constexpr std::array<ImWchar, 13> kRanges{0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x4FF, 0x2010,
                                                   0x203A, 0x2190, 0x21BB, 0x2212, 0x2212, 0};
  const std::string_view font = embedded::fonts()[0].bytes;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()), pixels,
                                             &config, kRanges.data());
}

void loadCodeFont(float pixels) {
  const std::string_view font = embedded::codeFonts()[0].bytes;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;  // Every column then starts on a whole pixel.
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()), pixels,
                                             &config);
}

void applyTheme(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = 4;
  style.PopupRounding = style.WindowRounding = 6;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 8;
  style.WindowMinSize = {2, 2};
  style.ScaleAllSizes(scale);

  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  paint(kInk, {ImGuiCol_Text});
  paint(kFaintInk, {ImGuiCol_TextDisabled});
  paint(kPaper, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg});
  paint(IM_COL32(33, 38, 48, 255), {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(IM_COL32(43, 49, 61, 255), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
  paint(IM_COL32(36, 42, 53, 255), {ImGuiCol_Header});
  paint(IM_COL32(56, 65, 81, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                                    ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_FrameBgActive});
  paint(kChosen, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
  paint(kAccent, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark, ImGuiCol_PlotLines});
  paint(IM_COL32(8, 10, 14, 110), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

Gui::Gui(float scale, Clipboard& clipboard) : scale_(scale) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // A paused window draws only on input.
  io.KeyRepeatDelay = FLT_MAX;            // The system's own repeats arrive as events.
  prepareInput(io);
  connect(clipboard);
  const float pixels = std::round(kFontPixels * scale);
  loadFont(pixels);
  wideGlyphs_ = std::make_unique<WideGlyphs>(pixels);
  loadCodeFont(std::round(kCodeFontPixels * scale));
  applyTheme(scale);
  wideGlyphs_->finish();
  ImGui_ImplOpenGL3_Init("#version 450");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Gui::feed(const InputEvent& event) {
  using Kind = InputEvent::Kind;
  ImGuiIO& io = ImGui::GetIO();
  if (event.kind == Kind::Move) setPointer(io, event.point);
  if (event.kind == Kind::Wheel) turnWheel(io, event.point);
  if (event.kind == Kind::Text) io.AddInputCharacter(event.character);
  if (event.kind == Kind::Press || event.kind == Kind::Release) setKey(io, event.key, event.kind == Kind::Press);
}

void Gui::frame(vec2 size, float seconds, const std::function<void()>& widgets) {
  ImGui::GetIO().DisplaySize = {size.x, size.y};
  ImGui::GetIO().DeltaTime = std::max(seconds, 1e-4F);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  widgets();
  ImGui::Render();
}

void Gui::draw() {
  wideGlyphs_->resolve(*ImGui::GetDrawData());
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Gui::wantsMouse() const { return ImGui::GetIO().WantCaptureMouse; }

bool Gui::wantsText() const { return ImGui::GetIO().WantTextInput; }

std::optional<ivec2> Gui::caret() const {
  const ImVec2 place = caretOf(*ImGui::GetCurrentContext());
  return wantsText() ? std::optional(ivec2(place.x, place.y)) : std::nullopt;
}

Cursor Gui::cursor() const {
  const ImGuiMouseCursor cursor = ImGui::GetMouseCursor();
  if (cursor == ImGuiMouseCursor_TextInput) return Cursor::Text;
  if (cursor == ImGuiMouseCursor_ResizeNS) return Cursor::UpAndDown;
  return cursor == ImGuiMouseCursor_ResizeEW ? Cursor::Sideways : Cursor::Arrow;
}

}  // namespace thaw::editor
