#pragma once

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>

#include <memory>

#include "io/file.hpp"

namespace thaw::io::model {

/// Hands Assimp its text files without the byte-order mark that some editors put first, and that it cannot read.
class TextFiles : public Assimp::IOSystem {
 public:
  bool Exists(const char* name) const override { return disk_.Exists(name); }
  [[nodiscard]] char getOsSeparator() const override { return disk_.getOsSeparator(); }
  void Close(Assimp::IOStream* file) override { disk_.Close(file); }

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    std::unique_ptr<Assimp::IOStream> file(disk_.Open(name, mode));
    const std::string extension = extensionOf(pathFromText(name));
    if (!file || (extension != ".obj" && extension != ".mtl")) return file.release();
    std::string start(3, '\0');
    if (file->Read(start.data(), start.size(), 1) != 1 || start != "\xEF\xBB\xBF") {
      file->Seek(0, aiOrigin_SET);
      return file.release();
    }
    const std::size_t size = file->FileSize() - start.size();
    auto* rest = new std::uint8_t[size];  // The stream deletes it.
    return new Assimp::MemoryIOStream(rest, file->Read(rest, 1, size), /*own=*/true);
  }

 private:
  Assimp::DefaultIOSystem disk_;
};

}  // namespace thaw::io::model
