#include "editor/session/exports.hpp"

#include <algorithm>

namespace thaw::editor {

Region regionInView(Document& document, float metres) {
  const scene::Camera& camera = document.camera();
  const auto hit = document.scene().pick({camera.position, -camera.axes()[2]}, false);
  const vec2 middle = rounded(xz(hit ? hit->point : camera.target), 4);
  return {middle - metres / 2, middle + metres / 2};
}

void Exports::write(const io::Path& file, const std::string& remark, std::function<void()> work) {
  files_.writing().add(tr("Writing"), [=, this, work = std::move(work)](Jobs::Progress&) -> Jobs::Finish {
    work();
    return [=, this] { notices_.say(trFormat("Saved {}", io::textFromPath(file)) + remark); };
  });
}

void Exports::screenshot(const io::Path& file, ivec2 size) {
  if (io::isExr(file))
    return write(file, "", [file, image = engine().linearPicture(size)] { io::writeExr(file, image); });
  write(file, "", [file, image = engine().picture(size)] { io::writePng(file, image); });
}

void Exports::map(const io::Path& file, std::string_view name, ivec2 size, const Region& region) {
  const bool exr = io::isExr(file);
  FloatImage image = engine().exportMap(name, size, region);
  const vec2 range = engine::mapRange(name, image);
  const std::string remark = exr ? "" : trFormat(": black is {:.6g} and white is {:.6g}", range.x, range.y);
  write(file, remark,
        [=, image = std::move(image)] { exr ? io::writeExr(file, image) : io::writePng16(file, image, range); });
}

void Exports::toEngine(const exporting::Target& target, const io::Path& folder) {
  Document& document = files_.current()->document;
  report_.reset();
  auto work = [this, target, folder, snapshot = document.snapshot(),
               values = document.values()](Jobs::Progress&) -> Jobs::Finish {
    return [this, report = exporting::writeBundle(target.exporter(snapshot.reopened(), values), folder)] {
      notices_.say(report.summary());
      report_ = report;
    };
  };
  files_.writing().add(tr("Exporting"), std::move(work));
}

void Exports::startFilm(const io::Path& file, ivec2 size, int fps, float seconds) {
  film_ = std::make_unique<Film>(file, fps);
  film_->size = size;
  film_->frames = std::max(1, static_cast<int>(std::lround(seconds * static_cast<float>(fps))));
}

int Exports::shoot() {
  // A frame that fails ends the film.
  std::unique_ptr<Film> film = std::move(film_);
  film->writer.add(engine().picture(film->size));
  const auto stepsTo = [&](int frame) { return std::lround(frame / (film->fps * engine::Engine::kStepSeconds)); };
  const auto steps = static_cast<int>(stepsTo(film->done + 1) - stepsTo(film->done));
  const bool complete = ++film->done == film->frames;
  film_ = std::move(film);
  if (complete) stopFilm();
  return steps;
}

void Exports::stopFilm() {
  const std::shared_ptr<Film> film = std::move(film_);
  if (film && film->done > 0) write(film->file, "", [film] { film->writer.finish(); });
}

}  // namespace thaw::editor
