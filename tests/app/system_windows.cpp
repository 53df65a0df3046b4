#define GLFW_EXPOSE_NATIVE_WIN32
#include <windows.h>

// These headers need <windows.h> before them.
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <imm.h>

// Thaw uses these words as names.
#undef near
#undef far

#include "app/window/input_method.hpp"
#include "base/error.hpp"
#include "engine/engine.hpp"
#include "io/model.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/gpu.hpp"
#include "world/files/scene_file.hpp"

using namespace thaw;

TEST_CASE("The input method is on only while text is typed, and composes at the caret", "[app][windows]") {
  test::device();  // This starts GLFW.
  GLFWwindow* window = glfwGetCurrentContext();
  const HWND handle = glfwGetWin32Window(window);
  app::placeInputMethod(window, {});
  CHECK(ImmGetContext(handle) == nullptr);

  app::placeInputMethod(window, ivec2(30, 40));
  COMPOSITIONFORM form{};
  REQUIRE(ImmGetCompositionWindow(ImmGetContext(handle), &form));
  CHECK(ivec2(form.ptCurrentPos.x, form.ptCurrentPos.y) == ivec2(30, 40));

  app::placeInputMethod(window, {});
  CHECK(ImmGetContext(handle) == nullptr);
}

TEST_CASE("thaw.exe opens no console, and asks a laptop for its faster GPU", "[app][windows]") {
  const HMODULE program = LoadLibraryExA(THAW_EXECUTABLE, nullptr, DONT_RESOLVE_DLL_REFERENCES);
  REQUIRE(program != nullptr);
  const auto* start = reinterpret_cast<const char*>(program);
  const LONG headersAt = reinterpret_cast<const IMAGE_DOS_HEADER*>(start)->e_lfanew;
  CHECK(reinterpret_cast<const IMAGE_NT_HEADERS*>(start + headersAt)->OptionalHeader.Subsystem ==
        IMAGE_SUBSYSTEM_WINDOWS_GUI);
  for (const char* name : {"NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"}) {
    const auto* value = reinterpret_cast<const DWORD*>(GetProcAddress(program, name));
    CHECK((value != nullptr && *value == 1));
  }
  FreeLibrary(program);
}

TEST_CASE("Narrow text is UTF-8, and a texture's name in a legacy code page costs only that texture", "[io][windows]") {
  CHECK(GetACP() == CP_UTF8);
  const test::TempFolder folder;
  folder.write("m.mtl", "newmtl skin\nmap_Kd \xD1\xA9\xB5\xD8.png\n");
  const io::Model model = io::readModel(
      folder.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n"));
  CHECK(model.mesh.indices.size() == 3);
  CHECK(model.warnings.size() == 1);
}

#ifdef __MINGW32__
TEST_CASE("A network path gets a message, and is not taken for a folder on this drive", "[io][windows]") {
  CHECK(test::mentions(test::messageOf<BadInput>([] { scene::loadScene(R"(\\nas\art\a.json)", engine::parameters()); }),
                       "drive letter"));
}
#endif
