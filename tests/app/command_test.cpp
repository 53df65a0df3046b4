#include <fmt/format.h>

#include <csignal>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "io/ffmpeg.hpp"
#include "io/image.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/gpu.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#endif

using namespace thaw;
using namespace thaw::test;

namespace {

struct Outcome {
  int status;
  std::string out;
  std::string error;
};

#ifdef _WIN32

/// Runs the real executable in `folder` as a shell does: through thaw.com.
Outcome run(const TempFolder& folder, const std::string& arguments) {
  const io::Path program = std::filesystem::absolute(THAW_EXECUTABLE).replace_extension(".com").make_preferred();
  // Under Wine, a desktop process that Thaw starts may keep these files open, so each run has its own.
  static int runs = 0;
  const std::string out = fmt::format("out-{}.txt", ++runs);
  const std::string error = fmt::format("error-{}.txt", runs);
  const std::string command =
      fmt::format(R"(cd /d "{}" && "{}" {} >{} 2>{})", folder.path().string(), program.string(), arguments, out, error);
  const int status = std::system(command.c_str());
  return {status, io::readFile(folder / out, 9), io::readFile(folder / error, 9)};
}

#else

/// Runs the real executable in `folder`, with no display.
Outcome run(const TempFolder& folder, const std::string& arguments, const std::string& environment = {}) {
  const std::string command =
      "cd '" + folder.path().string() +
      "' && env -u DISPLAY -u WAYLAND_DISPLAY XDG_CONFIG_HOME=\"$PWD\" XDG_STATE_HOME=\"$PWD\" " + environment +
      " '" THAW_EXECUTABLE "' " + arguments + " >out.txt 2>error.txt";
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, io::readFile(folder / "out.txt", 9),
          io::readFile(folder / "error.txt", 9)};
}

#endif

constexpr const char* kStamped =
    R"({"base": "flat", "params": {"snow.decay_seconds": 10, "snow.displacement": 0.2, "snow.berm": 0, "snow.noise_floor": 0},
                                     "events": [{"time": 0.31, "type": "stamp", "at": [0.5, -0.5]}]})";

}  // namespace

TEST_CASE("Bad input gets one line and exit status 2", "[app]") {
  const auto [arguments, expected] = GENERATE(table<std::string, std::string>({
      {"render --set snow.displacment=1", R"(did you mean "snow.displacement"?)"},
      {"render --set _Displacement=1", R"(did you mean "snow.displacement"?)"},
      {"--set snow.berm=2", "snow.berm: 2 is out of range (0 to 1)"},
      {"render --set snow.berm=nan", "expected a number"},
      {"render --set snow.berm", "expected KEY=VALUE"},
      {"render flat --set snow.map=none.png", "snow.map: none.png"},
      {"render missing.json", "missing.json: No such file"},
      {"render broken.json", "broken.json: line 1: a comma with no item before it"},
      {"render brush.json", R"(brush.json: line 1: events[0]: unknown brush "pow"; did you mean "paw"?)"},
      {"render vally", R"(did you mean "valley"?)"},
      {"render --size 20000x10", "limit of 16384"},
      {"render --size 12", "expected WxH"},
      {"render --time -1", "--time"},
      {"render --region 1,1,0,0", "--region"},
      {"render -o a.bmp", "a.bmp: expected .png"},
      {"render --export snow=a.exr", "unknown map"},
      {"render --colour", "--colour"},
      {"bench field-2048", R"(did you mean "field-2048-8"?)"},
  }));
  const TempFolder folder;
  folder.write("broken.json", "{,}");
  folder.write("brush.json", R"({"base": "flat", "events": [{"time": 9, "type": "stamp", "brush": "pow"}]})");
  const Outcome outcome = run(folder, arguments);
  CAPTURE(arguments, outcome.error);
  CHECK(outcome.status == 2);
  CHECK(mentions(outcome.error, expected));
  CHECK(std::count(outcome.error.begin(), outcome.error.end(), '\n') == 1);
}

TEST_CASE("A failed write gets a message and exit status 1", "[app][fault]") {
  const TempFolder folder;
  folder.write("file", "kept");
  const Outcome blocked = run(folder, "render studio --size 8x8 -o file/a.png");
  CHECK(blocked.status == 1);
  CHECK(mentions(blocked.error, "cannot write file/a.png"));
  CHECK(io::readFile(folder / "file", 1) == "kept");
}

// These need Linux's limits on a process, its signals, or Mesa.
#ifdef __linux__

TEST_CASE("No display and an old driver get a message and exit status 1", "[app][fault]") {
  const TempFolder folder;
  const Outcome window = run(folder, "flat");
  CHECK(window.status == 1);
  CHECK(mentions(window.error, "display"));

  const Outcome old =
      run(folder, "render studio",
          "MESA_GL_VERSION_OVERRIDE=4.1 __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json");
  CHECK(old.status == 1);
  CHECK(mentions(old.error, "Thaw needs OpenGL 4.5, and this driver offers 4.1"));
}

TEST_CASE("A full disk and a GPU without memory leave the old file", "[app][fault]") {
  const TempFolder folder;
  const auto attempt = [&](const std::string& name, const std::string& size, const std::string& limits) {
    folder.write(name, "kept");
    Outcome outcome = run(folder, "render studio --time 0.1 --fps 10 --size " + size + " -o " + name,
                          "MESA_SHADER_CACHE_DISABLE=true sh -c '" + limits + R"(; exec "$0" "$@"')");
    CAPTURE(name, limits, outcome.error);
    CHECK(outcome.status != 0);
    CHECK(io::readFile(folder / name, 1) == "kept");
    return outcome;
  };
  // A file may grow to 512 bytes.
  for (const std::string name : {"a.exr", "a.mp4"}) {
    const Outcome full = attempt(name, "64x64", "ulimit -f 1");
    CHECK(full.status == 1);
    CHECK(mentions(full.error, "cannot write " + name));
    CHECK_FALSE(std::filesystem::exists(folder / (name + ".part")));
  }
#ifndef __SANITIZE_ADDRESS__  // ASan reserves more addresses than any such limit allows.
  if (!device().isSoftware()) return;
  const Outcome large = attempt("a.png", "16384x16384", "export LP_NUM_THREADS=2; ulimit -v 1800000");
  CHECK(large.status == 2);
  CHECK(mentions(large.error, "GiB of memory"));
#endif
}

TEST_CASE("A picture that cannot fit in memory is refused before any work", "[app][fault]") {
  const TempFolder folder;
  const Outcome outcome = run(folder, "render --size 16384x16384", "prlimit --data=1500000000");
  CHECK(outcome.status == 2);
  CHECK(mentions(outcome.error, "GiB of memory, and there are 1.4"));
}

TEST_CASE("An interrupted film leaves no file behind", "[app][fault]") {
  const TempFolder folder;
  // A job in the background ignores SIGINT unless it is told otherwise.
  folder.write("interrupt", R"(env --default-signal=INT "$@" & thaw=$!
                               while [ ! -s film.mp4.part ] && kill -0 $thaw; do sleep 0.05; done
                               kill -INT $thaw; wait $thaw)");
  CHECK(run(folder, "render studio --size 32x32 --time 9999 -o film.mp4", "sh interrupt").status == 128 + SIGINT);
  CHECK_FALSE(std::filesystem::exists(folder / "film.mp4.part"));
  CHECK_FALSE(std::filesystem::exists(folder / "film.mp4"));
}

#endif

TEST_CASE("Messages are in Chinese only if --language asks for it", "[app][language]") {
  const TempFolder folder;
  const std::string unknown = "\u672A\u77E5";
  CHECK(mentions(run(folder, "render --language zh vally").error, unknown));
  CHECK(mentions(run(folder, "render --language fr").error, "not one of auto, en, zh"));
#ifndef _WIN32
  CHECK(mentions(run(folder, "render vally", "LANGUAGE=zh_CN").error, "unknown scene"));
  CHECK(mentions(run(folder, "render --language auto vally", "LANGUAGE= LC_ALL=zh_CN.UTF-8").error, unknown));
  CHECK(mentions(run(folder, "render --language auto vally", "LANGUAGE=de:zh").error, "unknown scene"));
#endif
}

TEST_CASE("Includes point down the table of folders, and only one folder sees each of OpenGL, ImGui and Assimp",
          "[app]") {
  std::map<std::string, int> rows;
  std::ifstream page(THAW_SOURCE_DIR "/docs/architecture.md");
  int row = 0;
  for (std::string line; std::getline(page, line); ++row) {
    if (!line.starts_with("| `")) continue;
    std::istringstream cell(line.substr(2, line.find(" |") - 2));
    for (std::string name; cell >> name;) rows.emplace(name.substr(1, name.rfind('`') - 1), row);
  }
  const std::map<std::string, std::string> owners{{"<glad/", "gl/"}, {"<imgui", "editor/"}, {"<assimp/", "io/model/"}};
  const io::Path root = THAW_SOURCE_DIR "/src";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (!entry.is_regular_file() || entry.path().parent_path() == root) continue;
    const std::string name = io::textFromPath(entry.path().lexically_relative(root));
    const std::string own = name.substr(0, name.find('/'));
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with("#include ") || line.ends_with(".glsl\"")) continue;
      CAPTURE(name, line);
      for (const auto& [library, owner] : owners) {
        if (mentions(line, library)) CHECK(name.starts_with(owner));
      }
      const std::string other = line.substr(10, line.find('/') - 10);
      if (line[9] == '"' && other != own) CHECK(rows.at(other) > rows.at(own));
    }
  }
}

TEST_CASE("The valley renders the same bytes every time and at any frame rate", "[app]") {
  const TempFolder folder;
  for (const char* arguments : {"--fps 15 -o a.png", "--fps 144 -o b.png"}) {
    const Outcome outcome = run(folder, std::string("render --size 160x90 --time 0.4 ") + arguments);
    CAPTURE(outcome.error);
    REQUIRE(outcome.status == 0);
  }
  CHECK((io::readFile(folder / "a.png", 9) == io::readFile(folder / "b.png", 9)));
  const Image picture = io::readImage(folder / "a.png");
  CHECK(picture.size == ivec2(160, 90));
  CHECK(picture.at(100, 0, 2) > picture.at(100, 0, 0));         // The sky is at the top, here between two clouds.
  CHECK(picture.at(100, 58, 1) > picture.at(100, 58, 0) + 40);  // The green pond is in the lower half.
}

TEST_CASE("An exported map has the region's layout, and its range is printed", "[app]") {
  const TempFolder folder;
  folder.write("雪.json", kStamped);
  const Outcome outcome = run(
      folder, "render 雪.json --time 0.31 --region -1,-1,1,0.5 --export snow-depth=d.png --export snow-depth=d.exr");
  CAPTURE(outcome.error, outcome.out);
  REQUIRE(outcome.status == 0);
  CHECK(mentions(outcome.out, "d.png: snow-depth from 0 to 0."));
  CHECK(std::stof(outcome.out.substr(outcome.out.rfind(' '))) == Approx(0.2).epsilon(0.01));
  const Image map = io::readImage(folder / "d.png");
  REQUIRE(map.size == ivec2(200, 150));
  CHECK(map.at(150, 50) == 255);
  CHECK(map.at(50, 50) == 0);
  CHECK(map.at(150, 100) == 0);
  CHECK(io::readFile(folder / "d.png", 9)[24] == 16);  // The bit depth in its header.
  CHECK(io::readFile(folder / "d.exr", 9).starts_with("v/1\x01"));
}

TEST_CASE("A render writes numbered frames and videos, under any name", "[app]") {
  const TempFolder folder;
  const std::string command = "render studio --size 33x17 --time 0.2 --fps 10 -o ";
  REQUIRE(run(folder, command + R"("f/%s %03d.png")").status == 0);
  CHECK(io::readImage(folder / "f/%s 002.png").size == ivec2(33, 17));
  CHECK(std::distance(std::filesystem::directory_iterator(folder / "f"), {}) == 3);

#ifdef _WIN32
  if (!io::Ffmpeg::isInstalled()) {
    CHECK(mentions(run(folder, command + "a.mp4").error, "needs ffmpeg"));
    return;
  }
  REQUIRE(run(folder, command + "\"\u96ea & mkdir x & a.mp4\"").status == 0);
  CHECK(io::readFile(folder / "\u96ea & mkdir x & a.mp4", 9).substr(4, 4) == "ftyp");
#else
  REQUIRE(run(folder, command + R"('$(touch x) "a".mp4')").status == 0);
  CHECK(io::readFile(folder / R"($(touch x) "a".mp4)", 9).substr(4, 4) == "ftyp");
#endif
  CHECK_FALSE(std::filesystem::exists(folder / "x"));
  REQUIRE(run(folder, command + "a.GIF").status == 0);
  CHECK(io::readImage(folder / "a.GIF").size == ivec2(33, 17));
}

TEST_CASE("thaw params lists the recipes' keys, and the reference page is its output", "[app]") {
  const TempFolder folder;
  const auto rows = nlohmann::json::parse(run(folder, "params --json").out);
  const auto row = [&](const char* key) {
    return *std::find_if(rows.begin(), rows.end(), [&](const auto& candidate) { return candidate["key"] == key; });
  };
  CHECK(row("toon.snow_hardness").dump().find(R"("default":3,)") != std::string::npos);
  CHECK(row("toon.snow_hardness")["max"] == 10);
  CHECK(row("snow.displacement")["unity_name"] == "_Displacement");
  CHECK(row("snow.filter")["choices"] == nlohmann::json{"bilinear", "point"});
  CHECK_FALSE(row("snow.filter").contains("min"));
  CHECK(row("toon.snow_color")["default"] == nlohmann::json{0.9, 0.92, 0.95});

  INFO("To update it: build/thaw params --markdown > docs/parameters.md");
  CHECK((run(folder, "params --markdown").out == io::readFile(THAW_SOURCE_DIR "/docs/parameters.md", 1)));
}

TEST_CASE("thaw bench reports a case as JSON", "[app]") {
  const TempFolder folder;
  const auto report = nlohmann::json::parse(run(folder, "bench water-calm --json").out);
  CHECK(report["renderer"].is_string());
  REQUIRE(report["cases"].size() == 1);
  CHECK(report["cases"][0]["name"] == "water-calm");
  for (const char* key : {"median_ms", "p99_ms", "baseline_ms", "gpu_mib"}) CHECK(report["cases"][0].contains(key));
}

TEST_CASE("An output never replaces an input, or another output", "[app][fault]") {
  const auto [arguments, expected] = GENERATE(table<std::string, std::string>({
      {"-o map.png", "map.png: the scene reads this file"},
      {"-o link.png", "map.png: the scene reads this file"},
      {"--export depth=./sub/../brush-02.png", "brush-02.png: the scene reads this file"},
      {"--time 1 -o brush-%02d.png", "brush-02.png: the scene reads this file"},
      {"-o skin.png", "skin.png: the scene reads this file"},
      {"-o new.png --export depth=./new.png", "two outputs would go to one file"},
      {"-o f%d.png --export depth=f0.png", "two outputs would go to one file"},
  }));
  const TempFolder folder;
  for (const char* name : {"map.png", "brush-02.png", "skin.png"})
    io::writePng(folder / name, {{1, 1}, 4, {9, 9, 9, 255}});
#ifdef _WIN32  // There a symbolic link needs an administrator.
  std::filesystem::create_hard_link(folder / "map.png", folder / "link.png");
#else
  std::filesystem::create_symlink("map.png", folder / "link.png");
#endif
  std::filesystem::create_directory(folder / "sub");
  folder.write("m.mtl", "newmtl skin\nmap_Kd skin.png\n");
  folder.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n");
  folder.write("s.json", R"({"base": "flat", "params": {"snow.map": "map.png"}, "objects": [{"model": "m.obj"}],
                             "events": [{"type": "stamp", "brush": "brush-02.png"}]})");
  const Outcome outcome = run(folder, "render s.json --size 8x8 " + arguments);
  INFO(arguments << ": " << outcome.error);
  CHECK(outcome.status == 2);
  CHECK(mentions(outcome.error, expected));
  for (const char* name : {"map.png", "brush-02.png", "skin.png"}) CHECK(io::readImage(folder / name).size == ivec2(1));
}
