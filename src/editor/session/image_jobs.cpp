#include "editor/session/image_jobs.hpp"

#include <memory>

#include "base/language.hpp"
#include "io/image.hpp"

namespace thaw::editor {
namespace {

constexpr int kPixelsInBand = 2 << 20;

struct Upload {
  std::string label;
  std::function<void(gl::Texture)> use;
  Image image;
  gl::Texture texture;
  int row = 0;
  bool mipmapped = false;
};

/// Does one part of the upload, and queues the next part.
void advance(Jobs& jobs, const std::shared_ptr<Upload>& upload) {
  const ivec2 size = upload->texture.size();
  if (upload->mipmapped) return upload->use(std::move(upload->texture));
  if (upload->row == size.y) {
    upload->texture.generateMipmaps();
    upload->mipmapped = true;
  } else {
    const int rows = std::min(kPixelsInBand / size.x, size.y - upload->row);
    upload->texture.upload({{0, upload->row}, {size.x, rows}},
                           &upload->image.values[std::size_t{4} * size.x * upload->row]);
    upload->row += rows;
  }
  jobs.add(upload->label, [&jobs, upload](Jobs::Progress& progress) -> Jobs::Finish {
    progress = static_cast<float>(upload->row) / static_cast<float>(upload->image.size.y);
    if (upload->row == upload->image.size.y)
      upload->image.values = std::vector<std::uint8_t>();  // Freeing a large image would stall a frame.
    return [&jobs, upload] { advance(jobs, upload); };
  });
}

}  // namespace

void readTexture(Jobs& jobs, const io::Path& file, const std::function<gl::Texture(ivec2)>& make,
                 const std::function<void(gl::Texture)>& use) {
  const std::string label = trFormat("Reading {}", io::textFromPath(file.filename()));
  jobs.add(label, [=, &jobs](Jobs::Progress&) -> Jobs::Finish {
    return [=, &jobs, upload = std::make_shared<Upload>(Upload{label, use, io::readImage(file)})] {
      upload->texture = make(upload->image.size);
      advance(jobs, upload);
    };
  });
}

}  // namespace thaw::editor
