#include "editor/panels/gradient_editor.hpp"

#include <algorithm>

#include "editor/panels/widgets.hpp"
#include "io/file.hpp"

namespace thaw::editor {
namespace {

using params::Gradient;

constexpr float kEditorWidth = 320;
constexpr float kHandleRadius = 7;

ImU32 opaque(vec3 color) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1}); }

void paintStrip(const Gradient& gradient, const Pane& strip) {
  Gradient::Stop left{gradient.stops.front().color, 0};
  const auto paintUpTo = [&](const Gradient::Stop& right) {
    const ImU32 from = opaque(left.color);
    const ImU32 to = opaque(right.color);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(toIm(strip.origin + strip.size * vec2(left.position, 0)),
                                                        toIm(strip.origin + strip.size * vec2(right.position, 1)), from,
                                                        to, to, from);
    left = right;
  };
  for (const Gradient::Stop& stop : gradient.stops) paintUpTo(stop);
  paintUpTo({left.color, 1});
}

/// A button that shows a gradient, if there is one, with a caption over it.
bool stripButton(const char* id, const std::optional<Gradient>& gradient, std::string_view caption, float width) {
  const Pane strip{fromIm(ImGui::GetCursorScreenPos()), {width, ImGui::GetFrameHeight()}};
  const bool pressed = ImGui::Button(id, toIm(strip.size));
  if (gradient) paintStrip(*gradient, strip);
  const vec2 padding = fromIm(ImGui::GetStyle().FramePadding);
  const char* end = caption.data() + caption.size();
  const vec2 size = fromIm(ImGui::CalcTextSize(caption.data(), end));
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->PushClipRect(toIm(strip.origin), toIm(strip.origin + strip.size), true);
  // The caption has a dark plate, so that it can be read over any colour.
  const vec2 plateMargin{scaled(3), 0};
  if (gradient) {
    list->AddRectFilled(toIm(strip.origin + padding - plateMargin), toIm(strip.origin + padding + size + plateMargin),
                        IM_COL32(20, 24, 31, 150), scaled(3));
  }
  list->AddText(toIm(strip.origin + padding), kInk, caption.data(), end);
  list->PopClipRect();
  return pressed;
}

/// Gives a stop a new position, and returns its place in the list, which stays in order.
std::size_t moveStop(Gradient& gradient, std::size_t index, float position) {
  auto& stops = gradient.stops;
  stops[index].position = position;
  for (; index > 0 && stops[index - 1].position > position; --index) std::swap(stops[index], stops[index - 1]);
  for (; index + 1 < stops.size() && stops[index + 1].position < position; ++index)
    std::swap(stops[index], stops[index + 1]);
  return index;
}

/// The strip with a handle under each stop. A drag moves a stop, and a click away from the handles adds one.
void editStops(Gradient& gradient, std::size_t& selected) {
  const float radius = scaled(kHandleRadius);
  const Pane strip{fromIm(ImGui::GetCursorScreenPos()) + vec2(radius, 0),
                   {ImGui::GetContentRegionAvail().x - 2 * radius, scaled(34)}};
  ImGui::InvisibleButton("stops", toIm(strip.size + vec2(2 * radius, 2.6F * radius)));
  const float pointer = std::clamp((ImGui::GetMousePos().x - strip.origin.x) / strip.size.x, 0.0F, 1.0F);
  const float position = std::round(pointer * 200) / 200;
  if (ImGui::IsItemActivated()) {
    const auto pixelsTo = [&](const Gradient::Stop& stop) { return std::abs(stop.position - pointer) * strip.size.x; };
    const auto nearest = std::ranges::min_element(gradient.stops, {}, pixelsTo);
    selected = static_cast<std::size_t>(nearest - gradient.stops.begin());
    if (pixelsTo(*nearest) > radius && gradient.stops.size() < Gradient::kMostStops) {
      gradient.stops.push_back({gradient.colorAt(position), 1});
      selected = moveStop(gradient, gradient.stops.size() - 1, position);
    }
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    selected = moveStop(gradient, selected, position);
  }

  paintStrip(gradient, strip);
  const auto paintHandle = [&](const Gradient::Stop& stop, ImU32 ink) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    const vec2 tip = strip.origin + strip.size * vec2(stop.position, 1);
    const ImVec2 centre = toIm(tip + vec2(0, 1.5F * radius));
    list->AddLine(toIm(tip - vec2(0, radius)), centre, ink, scaled(1.5F));
    list->AddCircleFilled(centre, radius, ink);
    list->AddCircleFilled(centre, radius - scaled(2), opaque(stop.color));
  };
  for (const Gradient::Stop& stop : gradient.stops) paintHandle(stop, kFaintInk);
  paintHandle(gradient.stops[selected], kAccent);
}

void editSelectedStop(Gradient& gradient, std::size_t& selected) {
  float position = gradient.stops[selected].position;
  if (sliderRow(trLabel("Position"), position, {0, 1})) selected = moveStop(gradient, selected, position);
  rowLabel(tr("Colour"));
  colorField(gradient.stops[selected].color);
  ImGui::BeginDisabled(gradient.stops.size() == 1);
  const bool removed = buttonRow({trLabel("Remove this stop")}) == 0;
  ImGui::EndDisabled();
  if (removed) gradient.stops.erase(gradient.stops.begin() + static_cast<std::ptrdiff_t>(selected));
}

void drawGradientEditor(const params::Spec& spec, std::string& value, const std::function<void()>& chooseFile) {
  static std::size_t selected = 0;  // Only one editor is open at a time.
  if (std::optional<Gradient> gradient = spec.gradientOf(value)) {
    const std::string before = gradient->text();
    selected = std::min(selected, gradient->stops.size() - 1);
    editStops(*gradient, selected);
    editSelectedStop(*gradient, selected);
    if (gradient->text() != before) value = gradient->text();
    note(tr("Shade is on the left and light on the right. Drag a stop, or click the strip to add one."));
  } else {
    note(tr("Choose a ramp, then change its colours here."));
  }
  heading(tr("Ramps"));
  const float width = shareOfLine(2);
  for (std::size_t i = 0; i < spec.gradients.size(); ++i) {
    const std::string name(spec.gradients[i].name);
    if (i % 2 == 1) ImGui::SameLine();
    if (stripButton(("##" + name).c_str(), spec.gradientOf(name), tr(name), width)) value = name;
  }
  const int pressed = buttonRow({trLabel("None"), trLabel("An image…")});
  if (pressed == 0) value.clear();
  if (pressed != 1) return;
  ImGui::CloseCurrentPopup();
  chooseFile();
}

std::string captionOf(const params::Spec& spec, const std::string& value) {
  if (spec.namesFile(value)) return io::textFromPath(io::pathFromText(value).filename());
  if (value.empty()) return tr("Choose a ramp…");
  return params::isListOfStops(value) ? tr("edited") : tr(value);
}

}  // namespace

bool gradientField(const params::Spec& spec, std::string& value, const std::function<void()>& chooseFile) {
  if (stripButton("##gradient", spec.gradientOf(value), captionOf(spec, value), rowWidth())) ImGui::OpenPopup("editor");
  // The editor hangs under its row, clear of the scene, and rises where the window is too low for that.
  static float height = 0;
  const ImVec2 corner = ImGui::GetItemRectMax();
  ImGui::SetNextWindowPos({corner.x, std::max(std::min(corner.y, ImGui::GetIO().DisplaySize.y - height), 0.0F)},
                          ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({scaled(kEditorWidth), 0});
  if (!ImGui::BeginPopup("editor")) return false;
  height = ImGui::GetWindowHeight();
  const std::string before = value;
  drawGradientEditor(spec, value, chooseFile);
  ImGui::EndPopup();
  return value != before;
}

}  // namespace thaw::editor
