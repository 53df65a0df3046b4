#include <fmt/format.h>

#include "editor/panels/gradient_editor.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/session/search.hpp"
#include "render/params.hpp"

namespace thaw::editor {
namespace {

using params::Type;

std::string valueText(const params::Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? tr("on") : tr("off");
  if (const auto* number = std::get_if<int>(&value)) return std::to_string(*number);
  if (const auto* name = std::get_if<std::string>(&value)) return name->empty() ? tr("none") : tr(*name);
  if (const auto* vector = std::get_if<vec3>(&value)) return fmt::format("{}, {}, {}", vector->x, vector->y, vector->z);
  return fmt::format("{}", std::get<float>(value));
}

std::string helpOf(const params::Spec& spec, std::string_view whyIdle) {
  std::string help = whyIdle.empty() ? "" : trFormat("It has no effect now. {}", tr(whyIdle)) + "\n\n";
  help += fmt::format("{}\n\n{}", tr(spec.help), spec.key);
  if (spec.hasRange() && spec.type != Type::Color) help += trFormat(": {} to {} {}", spec.min, spec.max, spec.unit);
  if (!spec.unityName.empty()) help += "\n" + trFormat("In Unity: {}", spec.unityName);
  return help;
}

/// True if it changed the value. An image is chosen later, so it goes to `set`.
bool field(PanelState& ui, const params::Spec& spec, params::Value& value,
           const std::function<void(const params::Value&)>& set) {
  const params::Range range{spec.min, spec.max, spec.unit};
  switch (spec.type) {
    case Type::Float: return sliderField(std::get<float>(value), range);
    case Type::Bool: return ImGui::Checkbox("##flag", &std::get<bool>(value));
    case Type::Choice: return comboField(spec.choices, std::get<std::string>(value));
    case Type::Color: return colorField(std::get<vec3>(value));
    case Type::Vec3: return numberFields({&std::get<vec3>(value).x, 3}, range);
    case Type::Int: {
      auto number = static_cast<float>(std::get<int>(value));
      const bool changed = sliderField(number, range, true);
      value = static_cast<int>(number);
      return changed;
    }
    case Type::Image: {
      const auto chooseFile = [&] {
        askForImage(ui, trFormat("{}: choose an image", tr(labelOf(spec))), [&ui, &spec, set](const io::Path& file) {
          spec.key == render::SkyParams::kPanoramaKey ? ui.session.useAsPanorama(file)
                                                      : ui.session.useAsValue(file, set);
        });
      };
      if (!spec.gradients.empty()) return gradientField(spec, std::get<std::string>(value), chooseFile);
      const std::string name = io::textFromPath(io::pathFromText(std::get<std::string>(value)).filename());
      if (ImGui::Button(((name.empty() ? tr("Choose an image…") : name) + "###image").c_str(), {rowWidth(), 0}))
        chooseFile();
    }
  }
  return false;
}

/// Each change of these draws every mark again at once, so it waits for the end of the drag.
bool rebuildsField(const params::Spec& spec) {
  return spec.key == "snow.texel_size" || spec.key == "snow.field_size" || spec.key == "snow.pool_mib";
}

/// Moving the snow's amount moves its target too, as the tutorial's SetSnowAmountImmediate does, or else the snow would
/// grow away from the slider. Resetting the amount resets both.
params::Overrides changesFor(const Document& document, const params::Spec& spec, const params::Value& value) {
  constexpr const char* kTarget = "toon.target_snow_amount";
  params::Overrides changes{{std::string(spec.key), value}};
  if (spec.key != "toon.snow_amount") return changes;
  const bool reset = value == document.baseValues().get(spec.key) && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  changes[kTarget] = reset ? document.baseValues().get(kTarget) : value;
  return changes;
}

/// The snow grows and melts away from the amount that it started at, so that row also says where it is now.
void showPresentAmount(Document& document, vec2 rowStart, float rowWidth) {
  const std::optional<float> amount = document.engine().coverAmount();
  if (!amount || std::abs(*amount - std::get<float>(document.values().get("toon.snow_amount"))) < 0.005F) return;
  const vec2 at = rowStart + vec2(0.4F * rowWidth, ImGui::GetStyle().FramePadding.y);
  ImGui::GetWindowDrawList()->AddText(toIm(at), kAccent, trFormat("now {:.2f}", *amount).c_str());
}

/// `corner` is the top right of the row.
bool resetButton(vec2 corner, const params::Value& base) {
  const float width = scaled(20);
  ImGui::SetCursorScreenPos({corner.x - width, corner.y});
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, kChanged);
  const bool pressed = choiceButton("↺", false, width);
  ImGui::PopStyleColor(2);
  if (ImGui::IsItemHovered()) tooltip(trFormat("Reset to {}", valueText(base)));
  return pressed;
}

}  // namespace

void paramRow(PanelState& ui, const params::Spec& spec, const params::Value& value, const params::Value& base,
              std::string_view whyIdle, const std::function<void(const params::Value&)>& set) {
  constexpr float kIdleOpacity = 0.4F;
  const bool slides = spec.type == Type::Float || spec.type == Type::Int;
  const ImVec2 size{ImGui::GetContentRegionAvail().x, slides ? sliderRowHeight() : ImGui::GetFrameHeight()};
  if (!ImGui::IsRectVisible(size)) return ImGui::Dummy(size);
  const vec2 corner = fromIm(ImGui::GetCursorScreenPos()) + vec2(size.x, 0);
  const bool differs = value != base;
  ImGui::PushID(spec.key.data(), spec.key.data() + spec.key.size());
  ImGui::BeginGroup();
  // An idle control is greyed but still takes a value, ready for the mode in which it counts.
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, whyIdle.empty() ? 1 : kIdleOpacity);
  const bool onLabel = rowLabel(tr(labelOf(spec)), differs ? kChanged : kInk);
  params::Value edited = value;
  bool changed = field(ui, spec, edited, set);
  ImGui::PopStyleVar();
  if (differs && resetButton(corner, base)) {
    edited = base;
    changed = true;
  }
  ImGui::EndGroup();
  if (onLabel || !whyIdle.empty()) tooltip(helpOf(spec, whyIdle));
  ImGui::PopID();
  if (!changed) return;
  ui.dragged = &spec;
  ui.run([&] { set(edited); });
}

void sceneParamRow(PanelState& ui, const params::Spec& spec, const params::Values* base) {
  Document& document = ui.session.document();
  if (spec.key == "toon.snow_amount")
    showPresentAmount(document, fromIm(ImGui::GetCursorScreenPos()), ImGui::GetContentRegionAvail().x);
  const auto waiting = ui.waitingParams.find(spec.key);
  paramRow(ui, spec, waiting != ui.waitingParams.end() ? waiting->second : document.values().get(spec.key),
           (base != nullptr ? *base : document.baseValues()).get(spec.key), ui.idle.reasonFor(spec.key),
           [&ui, &spec](const params::Value& value) {
             if (rebuildsField(spec)) {
               ui.waitingParams[std::string(spec.key)] = value;
             } else {
               ui.session.document().setParams(changesFor(ui.session.document(), spec, value));
             }
           });
  if (spec.key == "quality" || spec.key == "render.target_fps") drawChosenDetail(ui);
}

void askForImage(PanelState& ui, const std::string& title, std::function<void(const io::Path&)> use) {
  ui.chooser.ask({title, io::isImageFile, std::move(use)});
}

}  // namespace thaw::editor
