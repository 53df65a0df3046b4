#include "gl/gpu_timer.hpp"

#include <glad/gl.h>

namespace thaw::gl {
namespace {

GLuint64 nanosecondsOf(const Handle& query) {
  GLuint64 nanoseconds = 0;
  glGetQueryObjectui64v(query.id(), GL_QUERY_RESULT, &nanoseconds);
  return nanoseconds;
}

}  // namespace

void GpuTimer::start() { glQueryCounter(start_.id(), GL_TIMESTAMP); }

void GpuTimer::stop() { glQueryCounter(stop_.id(), GL_TIMESTAMP); }

double GpuTimer::milliseconds() const {
  return static_cast<double>(static_cast<std::int64_t>(nanosecondsOf(stop_) - nanosecondsOf(start_))) * 1e-6;
}

}  // namespace thaw::gl
