#pragma once

#include "editor/session/files.hpp"
#include "export/targets.hpp"
#include "export/writer.hpp"
#include "io/video.hpp"

namespace thaw::editor {

/// The square of ground, `metres` a side, in the middle of the view.
Region regionInView(Document& document, float metres);

/// Pictures, films, maps and engine exports of the current scene. Files are encoded and written off the UI thread.
class Exports {
 public:
  Exports(Files& files, Notices& notices) : files_(files), notices_(notices) {}

  /// PNG, or linear EXR. Throws BadInput.
  void screenshot(const io::Path& file, ivec2 size);
  /// 16-bit PNG or EXR. Throws BadInput.
  void map(const io::Path& file, std::string_view name, ivec2 size, const Region& region);
  /// Exports the scene as it is now.
  void toEngine(const exporting::Target& target, const io::Path& folder);
  /// That of the last such export.
  [[nodiscard]] const std::optional<exporting::Report>& report() const { return report_; }

  /// While it films, the scene runs at exactly `fps` frames to its second, however long each takes.
  void startFilm(const io::Path& file, ivec2 size, int fps, float seconds);
  /// Writes one frame, and returns how many steps lead to the next.
  int shoot();
  /// Completes the film with the frames so far.
  void stopFilm();
  [[nodiscard]] bool filming() const { return film_ != nullptr; }
  [[nodiscard]] ivec2 filmSize() const { return film_->size; }
  [[nodiscard]] float filmProgress() const {
    return static_cast<float>(film_->done) / static_cast<float>(film_->frames);
  }

 private:
  struct Film {
    Film(const io::Path& path, int rate) : writer(path, rate), file(path), fps(rate) {}
    io::FrameWriter writer;
    io::Path file;
    int fps;
    ivec2 size{0};
    int frames = 0;
    int done = 0;
  };

  void write(const io::Path& file, const std::string& remark, std::function<void()> work);
  engine::Engine& engine() { return files_.current()->document.engine(); }

  Files& files_;
  Notices& notices_;
  std::unique_ptr<Film> film_;
  std::optional<exporting::Report> report_;
};

}  // namespace thaw::editor
