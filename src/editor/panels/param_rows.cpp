#include <fmt/format.h>

#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"

namespace thaw::editor {
namespace {

using params::Type;

std::string valueText(const params::Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "on" : "off";
  if (const auto* number = std::get_if<int>(&value)) return std::to_string(*number);
  if (const auto* name = std::get_if<std::string>(&value)) return name->empty() ? "none" : *name;
  if (const auto* vector = std::get_if<vec3>(&value)) return fmt::format("{}, {}, {}", vector->x, vector->y, vector->z);
  return fmt::format("{}", std::get<float>(value));
}

std::string helpOf(const params::Spec& spec) {
  std::string help = fmt::format("{}\n\n{}", spec.help, spec.key);
  if (spec.hasRange() && spec.type != Type::Color) help += fmt::format(": {} to {} {}", spec.min, spec.max, spec.unit);
  if (!spec.unityName.empty()) help += fmt::format("\nIn Unity: {}", spec.unityName);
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
      const std::string name = io::textFromPath(io::pathFromText(std::get<std::string>(value)).filename());
      if (ImGui::Button(((name.empty() ? "Choose an image…" : name) + "###image").c_str(), {rowWidth(), 0})) {
        askForImage(ui, fmt::format("An image for {}", spec.key),
                    [&ui, set](const io::Path& file) { ui.session.useAsValue(file, set); });
      }
    }
  }
  return false;
}

/// Each change of these resamples every mark, which is slow and blurs them, so it waits for the end of the drag.
bool rebuildsField(const params::Spec& spec) {
  return spec.key == "snow.texel_size" || spec.key == "snow.field_size" || spec.key == "snow.pool_mib";
}

bool resetButton(float lineEnd, const params::Value& base) {
  ImGui::SameLine();
  const float width = scaled(20);
  ImGui::SetCursorScreenPos({lineEnd - width, ImGui::GetCursorScreenPos().y});
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, kChanged);
  const bool pressed = choiceButton("↺", false, width);
  ImGui::PopStyleColor(2);
  if (ImGui::IsItemHovered()) tooltip("Reset to " + valueText(base));
  return pressed;
}

}  // namespace

void paramRow(PanelState& ui, const params::Spec& spec, const std::string& label, const params::Value& value,
              const params::Value& base, const std::function<void(const params::Value&)>& set) {
  const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
  if (!ImGui::IsRectVisible(size)) return ImGui::Dummy(size);
  const float lineEnd = ImGui::GetCursorScreenPos().x + size.x;
  const bool differs = value != base;
  ImGui::PushID(spec.key.data(), spec.key.data() + spec.key.size());
  if (rowLabel(label, differs ? kChanged : kInk)) tooltip(helpOf(spec));
  params::Value edited = value;
  bool changed = field(ui, spec, edited, set);
  if (differs && resetButton(lineEnd, base)) {
    edited = base;
    changed = true;
  }
  ImGui::PopID();
  if (!changed) return;
  ui.dragged = &spec;
  ui.run([&] { set(edited); });
}

void sceneParamRow(PanelState& ui, const params::Spec& spec, const std::string& label, const params::Values* base) {
  Document& document = ui.session.document();
  const auto waiting = ui.waitingParams.find(spec.key);
  paramRow(ui, spec, label, waiting != ui.waitingParams.end() ? waiting->second : document.values().get(spec.key),
           (base != nullptr ? *base : document.baseValues()).get(spec.key), [&ui, &spec](const params::Value& value) {
             if (rebuildsField(spec)) {
               ui.waitingParams[std::string(spec.key)] = value;
             } else {
               ui.session.document().setParams({{std::string(spec.key), value}});
             }
           });
}

bool isDragged(const PanelState& ui, const params::Spec& spec) { return ui.dragged == &spec; }

bool foldingGroup(PanelState& ui, const std::string& name, int changes) {
  std::set<std::string>& openGroups = ui.session.settings.openGroups;
  ImGui::SetNextItemOpen(openGroups.contains(name));
  const bool open = ImGui::CollapsingHeader(name.c_str());
  if (open) {
    openGroups.insert(name);
  } else {
    openGroups.erase(name);
  }
  if (changes > 0) {
    const std::string count = fmt::format("{} changed", changes);
    const ImVec2 at{ImGui::GetItemRectMax().x - ImGui::CalcTextSize(count.c_str()).x - scaled(10),
                    ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
    ImGui::GetWindowDrawList()->AddText(at, kChanged, count.c_str());
  }
  return open;
}

void askForImage(PanelState& ui, const std::string& title, std::function<void(const io::Path&)> use) {
  ui.chooser.ask({title, io::isImageFile, std::move(use)});
}

}  // namespace thaw::editor
