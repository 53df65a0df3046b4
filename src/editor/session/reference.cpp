// The part of Session that keeps the viewer's reference image in step with the document.
#include "editor/session/image_jobs.hpp"
#include "editor/session/session.hpp"
#include "editor/session/whole_path.hpp"

namespace thaw::editor {
namespace {

gl::Texture referenceTexture(ivec2 size) { return {"reference", size, gl::Format::Rgba8, gl::Filter::Mipmaps}; }

}  // namespace

void Session::useAsReference(const io::Path& image) {
  const std::string path = wholePathOf(image);
  readTexture(files.reading(), image, referenceTexture, [=, this, meant = std::weak_ptr(shown_)](gl::Texture texture) {
    if (meant.lock() != shown_) return;
    viewer.comparison.reference = std::move(texture);
    viewer.comparison.referencePath = path;
    document().setReference(scene::Reference{path});
    document().dropTwin();
  });
}

void Session::followReference() {
  Comparison& comparison = viewer.comparison;
  const std::optional<scene::Reference>& reference = document().reference();
  const std::string path = reference ? reference->image : "";
  if (std::exchange(comparison.referencePath, path) == path) return;
  comparison.reference = {};
  comparison.liningUp = false;
  if (path.empty() || document().missing().contains({path, scene::Asset::Kind::Image})) return;
  readTexture(files.reading(), io::pathFromText(path), referenceTexture, [=, this](gl::Texture texture) {
    if (viewer.comparison.referencePath != path) return;
    viewer.comparison.reference = std::move(texture);
    document().dropTwin();
  });
}

}  // namespace thaw::editor
