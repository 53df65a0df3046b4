// The packaged Windows build under Wine, with its real window. scripts/test-windows unpacks it and sets up Wine.
#include <fmt/format.h>

#include "window/window_files.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

/// "Snowfield" in Chinese.
const std::string kChineseName = "\u96ea\u5730";

class Wine : public Desktop {
 public:
  Wine() { variables["LC_ALL"] = "C.UTF-8"; }
  Wine(const Wine&) = delete;
  Wine& operator=(const Wine&) = delete;
  /// Wine's server must not outlive the display that it uses.
  ~Wine() {
    run({"wineserver", "--kill"});
    run({"wineserver", "--wait"});
  }

  int run(const Words& words) { return Process(words, variables, home / "run.log").exitStatus(); }

  void start(Words arguments) {
    const char* program = std::getenv("THAW_WINDOWS_PROGRAM");
    REQUIRE(program != nullptr);
    arguments.insert(arguments.begin(), program);
    launch(arguments, "wine");
  }

  void setDotsPerInch(int dots) {
    REQUIRE(run({"wine", "reg", "add", R"(HKCU\Control Panel\Desktop)", "/v", "LogPixels", "/t", "REG_DWORD", "/d",
                 std::to_string(dots), "/f"}) == 0);
    run({"wineserver", "--kill"});
    run({"wineserver", "--wait"});
  }
};

/// As Windows names a file outside its own drive.
std::string windowsPath(const io::Path& file) {
  std::string text = "Z:" + io::textFromPath(file);
  std::ranges::replace(text, '/', '\\');
  return text;
}

}  // namespace

TEST_CASE("Under Wine, the valley is within 0.5% of Linux's", "[wine]") {
  Wine wine;
  const auto render = [](const std::string& file) {
    return Words{"render", "valley", "--size", "640x360", "--time", "2", "--set", "render.still_samples=2", "-o", file};
  };
  wine.start(render(kChineseName + "\\windows.png"));
  REQUIRE(wine.thaw->exitStatus() == 0);
  wine.launch(render("linux.png"));
  REQUIRE(wine.thaw->exitStatus() == 0);

  const Image ours = io::readImage(wine.home / (kChineseName + "/windows.png"));
  const Image theirs = io::readImage(wine.home / "linux.png");
  REQUIRE(ours.size == theirs.size);
  double sum = 0;
  for (std::size_t i = 0; i < ours.values.size(); ++i) sum += std::abs(ours.values[i] - theirs.values[i]);
  const double percent = 100 * sum / (255.0 * 3 * ours.size.x * ours.size.y);
  fmt::print("The valley differs from Linux's by {:.4f}%.\n", percent);
  CHECK(percent < 0.5);
}

TEST_CASE("Under Wine, the window opens a model and saves a scene in a folder with a Chinese name", "[wine]") {
  Wine wine;
  wine.setDotsPerInch(96);
  const std::string stem = kChineseName + "/" + kChineseName;
  io::writePng(wine.home / (stem + ".png"), {{1, 1}, 4, {255, 0, 255, 255}});
  wine.home.write(stem + ".mtl", "newmtl paint\nKd 1 1 1\nmap_Kd " + kChineseName + ".png\n");
  const io::Path model = wine.home.write(
      stem + ".obj", "mtllib " + kChineseName + ".mtl\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nv -1 0 1\nv 0 3 0\nvt 0 0\n" +
                         "usemtl paint\nf 1/1 2/1 5/1\nf 2/1 3/1 5/1\nf 3/1 4/1 5/1\nf 4/1 1/1 5/1\n");
  const auto showsMagenta = [&] {
    const Image view = wine.screen({400, 300});
    int count = 0;
    for (std::size_t i = 0; i < view.values.size(); i += 3)
      count += std::min(view.values[i], view.values[i + 2]) > 60 + view.values[i + 1];
    return count > 500;
  };
  const Words options{"--size", "760x300", "--set", "quality=low", "--set", "render.still_samples=1"};
  const auto open = [&](const io::Path& file) {
    Words arguments = options;
    arguments.push_back(windowsPath(file));
    wine.start(arguments);
    wine.awaitTitle(io::textFromPath(file.stem()) + " - Thaw");
    wine.key("space");
    REQUIRE(eventually(showsMagenta));
  };
  const auto quit = [&] {
    wine.key("ctrl+q");
    REQUIRE(wine.thaw->exitStatus() == 0);
    CHECK_FALSE(mentions(wine.thaw->output(), "thaw:"));
  };

  open(model);
  wine.key("ctrl+shift+s");
  answerChooser(wine, "saved");  // The chooser starts in the desktop's home, which has Chinese in its name too.
  // The scene opens on Linux too, so it names the model by a relative path with forward slashes.
  const scene::Description saved = awaitScene(wine.home / "saved.json");
  REQUIRE_FALSE(saved.objects.empty());
  CHECK(mentions(io::readFile(wine.home / "saved.json", 1), '"' + stem + ".obj"));
  quit();
  open(wine.home / "saved.json");
  quit();
}

TEST_CASE("Under Wine at 125%, the first window and its title bar are on the screen", "[wine]") {
  Wine wine;
  wine.setDotsPerInch(120);
  wine.start({"studio", "--set", "quality=low"});
  std::string window;
  REQUIRE(eventually([&] { return !(window = wine.xdotool({"search", "--onlyvisible", "--name", "Thaw$"})).empty(); }));
  window.pop_back();
  std::map<std::string, int> place;
  std::istringstream lines(wine.xdotool({"getwindowgeometry", "--shell", window}));
  for (std::string name; std::getline(lines >> std::ws, name, '=');) lines >> place[name];
  CAPTURE(place["X"], place["Y"], place["WIDTH"], place["HEIGHT"]);
  CHECK((place["X"] >= 0 && place["X"] + place["WIDTH"] <= Desktop::kScreen.x));
  CHECK((place["Y"] >= 20 && place["Y"] + place["HEIGHT"] <= Desktop::kScreen.y));
  CHECK(place["WIDTH"] > 900);
}
