#pragma once

#include <map>
#include <memory>

#include "io/file.hpp"

namespace thaw::render {

/// What has been made from files, by path, for as long as something else holds it.
template <class Made>
class FileCache {
 public:
  /// Null if nothing holds it any more, or the file has changed.
  std::shared_ptr<const Made> find(const std::string& path) {
    const Entry& entry = entryOf(path);
    return entry.changed == io::changeTime(io::pathFromText(path)) ? entry.made.lock() : nullptr;
  }

  /// Holders of what was made from the file before get the new one too.
  std::shared_ptr<const Made> share(const std::string& path, Made made) {
    Entry& entry = entryOf(path);
    const auto shared = entry.made.expired() ? std::make_shared<Made>() : entry.made.lock();
    *shared = std::move(made);
    entry = {shared, io::changeTime(io::pathFromText(path))};
    return shared;
  }

 private:
  struct Entry {
    std::weak_ptr<Made> made;
    io::FileTime changed;
  };

  Entry& entryOf(const std::string& path) {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.made.expired(); });
    return entries_[path];
  }

  std::map<std::string, Entry> entries_;
};

}  // namespace thaw::render
