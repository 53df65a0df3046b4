#define GLFW_EXPOSE_NATIVE_WIN32
#include <windows.h>

// These headers need <windows.h> before them.
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <imm.h>

#include "app/window/input_method.hpp"

namespace thaw::app {

void placeInputMethod(GLFWwindow* window, std::optional<ivec2> caret) {
  const HWND handle = glfwGetWin32Window(window);
  HIMC context = ImmGetContext(handle);
  if (!caret) {
    // What was half typed must not come back in the next field.
    if (context != nullptr) ImmNotifyIME(context, NI_COMPOSITIONSTR, CPS_CANCEL, 0);
    ImmReleaseContext(handle, context);
    ImmAssociateContextEx(handle, nullptr, 0);
    return;
  }
  if (context == nullptr) {
    ImmAssociateContextEx(handle, nullptr, IACE_DEFAULT);
    context = ImmGetContext(handle);
  }
  COMPOSITIONFORM composition{.dwStyle = CFS_FORCE_POSITION, .ptCurrentPos = {caret->x, caret->y}};
  ImmSetCompositionWindow(context, &composition);
  CANDIDATEFORM candidates{.dwStyle = CFS_CANDIDATEPOS, .ptCurrentPos = composition.ptCurrentPos};
  ImmSetCandidateWindow(context, &candidates);
  ImmReleaseContext(handle, context);
}

}  // namespace thaw::app
