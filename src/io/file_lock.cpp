#include "io/file_lock.hpp"

#include <fcntl.h>

#include <cerrno>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace thaw::io {
namespace {

constexpr int kNoDescriptor = -1;
constexpr int kHeldElsewhere = -2;

Path lockFileOf(Path file) { return file += ".lock"; }

/// Opens and locks it. Returns its descriptor, or one of the two values above.
int openLocked(const Path& lockFile, bool create) {
#ifdef _WIN32
  const int descriptor =
      _wsopen(lockFile.c_str(), _O_RDWR | _O_NOINHERIT | (create ? _O_CREAT : 0), _SH_DENYRW, _S_IREAD | _S_IWRITE);
  return descriptor < 0 && errno == EACCES && std::filesystem::exists(lockFile) ? kHeldElsewhere : descriptor;
#else
  const int descriptor = open(lockFile.c_str(), O_RDWR | O_CLOEXEC | (create ? O_CREAT : 0), S_IRUSR | S_IWUSR);
  if (descriptor < 0) return kNoDescriptor;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return descriptor;
  close(descriptor);
  return kHeldElsewhere;
#endif
}

}  // namespace

std::unique_ptr<FileLock> FileLock::tryFor(const Path& file) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  const int descriptor = openLocked(lockFileOf(file), true);
  return std::unique_ptr<FileLock>(descriptor == kHeldElsewhere ? nullptr : new FileLock(file, descriptor));
}

bool FileLock::isHeld(const Path& file) {
  const int descriptor = openLocked(lockFileOf(file), false);
  if (descriptor >= 0) close(descriptor);
  return descriptor == kHeldElsewhere;
}

FileLock::~FileLock() {
  if (descriptor_ == kNoDescriptor) return;
  close(descriptor_);
  std::error_code ignored;
  std::filesystem::remove(lockFileOf(file_), ignored);
}

}  // namespace thaw::io
