#pragma once

namespace thaw::app {

/// An OpenGL 4.5 context that needs no display: EGL, or a hidden window where there is no EGL. It is current on return.
class HeadlessContext {
 public:
  /// Throws std::runtime_error, naming the version found, if no driver offers OpenGL 4.5.
  /// A `debug` context says which call caused an error, and may be slower.
  explicit HeadlessContext(bool debug = false);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace thaw::app
