#include "app/headless.hpp"

#include <stdexcept>

#include "gl/device.hpp"

#ifdef THAW_HAS_EGL

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

namespace thaw::app {

HeadlessContext::HeadlessContext(bool debug) {
  const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (queryDevices != nullptr) queryDevices(devices.size(), devices.data(), &count);
  std::string failure = "Thaw needs OpenGL 4.5, and EGL found no driver";
  for (EGLint i = 0; i < count; ++i) {
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
    if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) continue;
    eglBindAPI(EGL_OPENGL_API);
    for (const auto [major, minor] : gl::kVersionsToAskFor) {
      const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                             major,
                                             EGL_CONTEXT_MINOR_VERSION,
                                             minor,
                                             EGL_CONTEXT_OPENGL_DEBUG,
                                             debug,
                                             EGL_NONE};
      context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
      if (context_ != EGL_NO_CONTEXT) break;
    }
    try {
      if (context_ != EGL_NO_CONTEXT &&
          eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) {
        gl::loadFunctions(eglGetProcAddress);
        return;
      }
    } catch (const std::runtime_error& error) {
      failure = error.what();
    }
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display_);
  }
  throw std::runtime_error(failure);
}

HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
  eglTerminate(display_);
}

}  // namespace thaw::app

#else

#include <GLFW/glfw3.h>

#include "app/window/gl_window.hpp"

namespace thaw::app {

HeadlessContext::HeadlessContext(bool debug) {
  if (glfwInit() == GLFW_FALSE) throw std::runtime_error("there is no display, and this build has no EGL");
  createGlWindow(debug);
}

// GLFW stays loaded. Ending it unloads XInput, whose thread may still be running under Wine.
HeadlessContext::~HeadlessContext() { glfwDestroyWindow(glfwGetCurrentContext()); }

}  // namespace thaw::app

#endif
