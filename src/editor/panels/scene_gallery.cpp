#include "editor/panels/scene_gallery.hpp"

#include <algorithm>

#include "base/embedded.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/session/search.hpp"
#include "io/image.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::editor {
namespace {

constexpr float kGalleryWidth = 900;
constexpr float kNarrowestThumbnail = 150;
constexpr float kThumbnailAspect = 16.0F / 9;

gl::Texture thumbnailOf(const std::string& name) {
  const embedded::File* file = embedded::find(embedded::assets(), "assets/thumbnails/" + name + ".jpg");
  if (file == nullptr) return {};
  const Image image = io::decodeImage(file->bytes);
  gl::Texture texture("thumbnail", image.size, gl::Format::Rgba8);
  texture.upload(image.values.data());
  return texture;
}

}  // namespace

void SceneGallery::open() {
  open_ = true;
  if (!entries_.empty()) return;
  for (const std::string& name : scene::builtInScenes()) entries_.push_back({name, thumbnailOf(name)});
  std::stable_partition(entries_.begin(), entries_.end(),
                        [](const Entry& entry) { return entry.name == scene::kDefaultScene; });
}

bool SceneGallery::drawEntry(const Entry& entry, float width) {
  const vec2 corner = fromIm(ImGui::GetCursorScreenPos());
  const vec2 picture{width, std::round(width / kThumbnailAspect)};
  const vec2 size = picture + vec2(0, ImGui::GetFrameHeight());
  const bool pressed = ImGui::InvisibleButton(entry.name.c_str(), toIm(size));
  const float rounding = ImGui::GetStyle().FrameRounding;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(toIm(corner), toIm(corner + size),
                      ImGui::IsItemHovered() ? kChosen : ImGui::GetColorU32(ImGuiCol_Button), rounding);
  if (entry.picture) {
    // ImTextureID is a pointer in some versions of ImGui and an integer in others, and only this cast makes both.
    const auto texture = (ImTextureID)std::uintptr_t{entry.picture.id()};
    list->AddImageRounded(texture, toIm(corner), toIm(corner + picture), {0, 0}, {1, 1}, IM_COL32_WHITE, rounding,
                          ImDrawFlags_RoundCornersTop);
  }
  const vec2 caption = corner + vec2(0, picture.y) + fromIm(ImGui::GetStyle().FramePadding);
  list->AddText(toIm(caption), kInk, tr(inWords(entry.name)).c_str());
  return pressed;
}

std::optional<std::string> SceneGallery::draw(bool escaped) {
  if (!beginDialog("gallery", open_, kGalleryWidth)) return {};
  text(tr("Open a built-in scene"), kAccent);
  const int perLine = std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / scaled(kNarrowestThumbnail)));
  const float width = std::max(shareOfLine(perLine), 1.0F);
  std::optional<std::string> chosen;
  for (int i = 0; i < std::ssize(entries_); ++i) {
    if (i % perLine != 0) ImGui::SameLine();
    if (drawEntry(entries_[i], width)) chosen = entries_[i].name;
  }
  open_ = !choiceButton(trLabel("Cancel"), false, scaled(90)) && !escaped && !chosen;
  endDialog(open_);
  return chosen;
}

}  // namespace thaw::editor
