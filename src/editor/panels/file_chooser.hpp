#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "io/file.hpp"

namespace thaw::editor {

/// A dialog that asks for a file to read or to write, or for a folder.
class FileChooser {
 public:
  struct Request {
    std::string title;
    std::function<bool(const io::Path&)> lists;  ///< Which files it shows. Any name may be typed.
    std::function<void(const io::Path&)> use;
    /// To write: the name offered, whose extension a typed name gets if it has none.
    std::string suggestion;
    /// To write: the name is that of a folder, which may exist. With no name, it is the folder on show.
    bool wantsFolder = false;
  };

  /// Opens in `folder`, or else where it last read or wrote.
  void ask(Request request, const io::Path& folder = {});
  [[nodiscard]] bool isOpen() const { return request_.has_value(); }
  /// Returns the work to do when a file has been chosen, or else nothing.
  std::function<void()> draw(bool escaped);

 private:
  struct Entry {
    bool isFile;
    std::string name;
  };

  void enter(const io::Path& folder);
  /// True if a file was double-clicked.
  bool drawList(float height);
  std::optional<io::Path> confirm();

  std::optional<Request> request_;
  io::Path folder_;
  io::Path lastRead_;
  io::Path lastWritten_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string remark_;
  io::Path mayReplace_;
  bool focusName_ = false;
};

/// A filter for FileChooser::Request::lists.
std::function<bool(const io::Path&)> withExtension(std::vector<std::string> extensions);

}  // namespace thaw::editor
