#include "editor/panels/file_chooser.hpp"

#include <algorithm>

#include "editor/panels/widgets.hpp"
#include "editor/session/settings.hpp"
#include "io/share.hpp"

namespace thaw::editor {

namespace fs = std::filesystem;

std::function<bool(const io::Path&)> withExtension(std::vector<std::string> extensions) {
  return [extensions = std::move(extensions)](const io::Path& file) {
    return std::ranges::count(extensions, io::extensionOf(file)) > 0;
  };
}

void FileChooser::ask(Request request, const io::Path& folder) {
  std::error_code ignored;
  name_ = request.suggestion;
  request_ = std::move(request);
  const io::Path& last = name_.empty() ? lastRead_ : lastWritten_;
  enter(!folder.empty() ? folder : !last.empty() ? last : fs::current_path(ignored));
}

void FileChooser::enter(const io::Path& folder) {
  folder_ = (folder / "").lexically_normal().parent_path();
  entries_.clear();
  mayReplace_.clear();
  focusName_ = true;
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error); entry != fs::end(entry); entry.increment(error)) {
    std::error_code ignored;
    const Entry listed{!entry->is_directory(ignored), io::textFromPath(entry->path().filename())};
    const bool wanted = !listed.isFile || (request_ && request_->lists(entry->path()));
    if (wanted && !listed.name.starts_with('.')) entries_.push_back(listed);
  }
  remark_ = error ? tr(error.message()) : "";
  // On Windows the top of a drive lists the other drives.
  for (char letter = 'C'; letter <= 'Z' && folder_.has_root_name() && !folder_.has_relative_path(); ++letter) {
    std::error_code ignored;
    const std::string drive{letter, ':'};
    if (drive != folder_.root_name() && fs::is_directory(drive + "/", ignored)) entries_.push_back({false, drive});
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::tie(entry.isFile, entry.name); });
}

bool FileChooser::drawList(float height) {
  std::optional<Entry> clicked;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kPaper);
  ImGui::BeginChild("files", {0, height});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries_.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Entry& entry = entries_[i];
      const std::string label = entry.isFile ? entry.name : entry.name + "/";
      if (listItem(i, label, entry.name == name_, entry.isFile ? kInk : kAccent)) clicked = entry;
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (!clicked) return false;
  const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  const bool wantsFolder = request_ && request_->wantsFolder;
  if (clicked->isFile || wantsFolder) name_ = clicked->name;
  if (!clicked->isFile && twice) {
    if (wantsFolder) name_ = request_->suggestion;
    enter(folder_ / io::pathFromText(clicked->name + "/"));
  }
  return clicked->isFile && twice;
}

std::optional<io::Path> FileChooser::confirm() {
  std::error_code ignored;
  focusName_ = true;
  // Explorer's "Copy as path" puts quotation marks round it.
  if (name_.size() > 2 && name_.front() == '"' && name_.back() == '"') name_ = name_.substr(1, name_.size() - 2);
  if (!request_ || (name_.empty() && !request_->wantsFolder)) return {};
  try {
    io::checkNotShare(io::pathFromText(name_));
  } catch (const BadInput& error) {
    remark_ = error.what();
    return {};
  }
  const std::string suggestion = request_->suggestion;
  io::Path file =
      name_.starts_with("~/") ? homeFolder() / io::pathFromText(name_.substr(2)) : folder_ / io::pathFromText(name_);
  if (request_->wantsFolder) {
    lastWritten_ = folder_;
    return file.lexically_normal();
  }
  if (fs::is_directory(file, ignored)) {
    name_ = suggestion;
    enter(file);
    return {};
  }
  if (!file.has_extension()) file += io::pathFromText(suggestion).extension();
  const bool exists = fs::exists(file, ignored);
  if (suggestion.empty() ? !exists : exists && file != mayReplace_) {
    remark_ = exists ? tr("That file exists. Confirm again to replace it.") : tr("There is no such file.");
    mayReplace_ = file;
    return {};
  }
  if (fs::is_directory(file.parent_path(), ignored))
    (suggestion.empty() ? lastRead_ : lastWritten_) = file.parent_path();
  return file.lexically_normal();
}

std::function<void()> FileChooser::draw(bool escaped) {
  if (!beginDialog("chooser", request_.has_value(), 600) || !request_) return {};
  text(request_->title);
  if (ImGui::Button(trLabel("↑ Up"))) enter(folder_.parent_path());
  ImGui::SameLine();
  if (ImGui::Button(trLabel("Home"))) enter(homeFolder());
  ImGui::SameLine();
  note(io::textFromPath(folder_));
  bool confirmed = drawList(std::clamp(ImGui::GetIO().DisplaySize.y - scaled(190), scaled(40), scaled(300)));

  if (!ImGui::IsWindowAppearing() && std::exchange(focusName_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  confirmed |= ImGui::InputTextWithHint("##name", tr("A name, or a whole path"), &name_,
                                        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  confirmed |= choiceButton(request_->suggestion.empty() ? trLabel("Open") : trLabel("Save"), true, scaled(90));
  ImGui::SameLine();
  const bool cancelled = ImGui::Button(trLabel("Cancel"), {scaled(90), 0}) || escaped;
  ImGui::SameLine();
  text(remark_, kChanged);

  std::function<void()> work;
  const auto use = request_->use;
  if (const std::optional<io::Path> file = confirmed ? confirm() : std::nullopt)
    work = [use, path = *file] { use(path); };
  if (work || cancelled) request_.reset();
  endDialog(request_.has_value());
  return work;
}

}  // namespace thaw::editor
