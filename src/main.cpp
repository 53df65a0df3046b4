#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/export_command.hpp"
#include "base/error.hpp"
#include "base/language.hpp"
#include "engine/engine.hpp"
#include "io/isolate.hpp"
#include "params/json.hpp"

#ifdef _WIN32
// A laptop's drivers give its faster GPU to a program that exports these.
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}
#endif

namespace {

using namespace thaw;

/// What the window, `render` and `export` take, as typed.
struct SceneArguments {
  std::optional<std::string> scene;
  std::vector<std::string> assignments;
  std::string size;
  std::string shaders;
  std::optional<std::string> language;

  void declareScene(CLI::App& command) {
    command.add_option("scene", scene, "A built-in name, a scene file or a model file");
    command.add_option("--set", assignments, "Sets a parameter; see `thaw params`")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
  }

  void declare(CLI::App& command) {
    declareScene(command);
    command.add_option("--size", size, "The picture's size in pixels")->type_name("WxH");
    command.add_option("--shaders", shaders, "Reads shaders from this folder")->check(CLI::ExistingDirectory);
    command.add_option("--language", language, "The language of the window and of messages")->type_name("auto|en|zh");
  }
};

std::optional<ivec2> readSize(const std::string& text) {
  if (text.empty()) return {};
  const std::vector<std::string> sides = CLI::detail::split(CLI::detail::to_lower(text), 'x');
  std::array<std::int64_t, 2> size{};
  if (sides.size() != 2 || !CLI::detail::lexical_cast(sides[0], size[0]) ||
      !CLI::detail::lexical_cast(sides[1], size[1]) || std::min(size[0], size[1]) < 1) {
    throw BadInput(trFormat("--size: expected WxH, such as 1920x1080, not \"{}\"", text));
  }
  if (std::max(size[0], size[1]) > kMaxImageSide) {
    throw BadInput(trFormat("--size: {} is past the limit of {} pixels a side", text, kMaxImageSide));
  }
  return ivec2(size[0], size[1]);
}

app::WindowOptions readOptions(const SceneArguments& arguments) {
  if (arguments.language) setLanguage(within("--language", [&] { return languageNamed(*arguments.language); }));
  return {arguments.scene,
          within("--set", [&] { return params::readAssignments(engine::parameters(), arguments.assignments); }),
          readSize(arguments.size), io::pathFromText(arguments.shaders), arguments.language.has_value()};
}

struct RenderArguments : SceneArguments {
  app::RenderOptions options;
  std::string output;
  std::vector<std::string> exports;
  std::vector<float> region;

  void declare(CLI::App& command) {
    SceneArguments::declare(command);
    command.add_option("--time", options.seconds, "Seconds to simulate first")->type_name("S");
    command.add_option("--fps", options.fps, "Frames a second (60)")->type_name("N");
    command.add_option("-o,--output", output, ".png, .exr, .mp4, .gif, or a pattern such as f/%04d.png")
        ->type_name("FILE");
    command.add_option("--export", exports, "Writes a map, such as snow-depth or gpu-LABEL, as .exr or .png")
        ->type_name("MAP=FILE")
        ->allow_extra_args(false);
    command.add_option("--region", region, "The ground that top-down maps cover")
        ->type_name("X0,Z0,X1,Z1")
        ->delimiter(',')
        ->allow_extra_args(false);
  }

  app::RenderOptions read() {
    static_cast<app::WindowOptions&>(options) = readOptions(*this);
    if (!(options.seconds >= 0 && options.seconds <= 1e6))
      throw BadInput(trFormat("--time: {} is out of range (0 to 1000000)", options.seconds));
    if (!(options.fps >= 0.01 && options.fps <= 1e4))
      throw BadInput(trFormat("--fps: {} is out of range (0.01 to 10000)", options.fps));
    options.output = io::pathFromText(output);
    for (const std::string& request : exports) {
      const std::size_t equals = request.find('=');
      if (equals == std::string::npos) throw BadInput(trFormat("--export: expected MAP=FILE, not \"{}\"", request));
      options.exports.push_back({request.substr(0, equals), io::pathFromText(request.substr(equals + 1))});
    }
    if (region.empty()) return options;
    const bool sane = std::ranges::all_of(region, [](float metres) { return std::abs(metres) <= 1e4F; });
    if (region.size() != 4 || !sane || region[0] >= region[2] || region[1] >= region[3]) {
      throw BadInput(tr("--region: expected X0,Z0,X1,Z1 in metres, with X0 below X1 and Z0 below Z1"));
    }
    options.region = Region{{region[0], region[1]}, {region[2], region[3]}};
    return options;
  }
};

struct ExportArguments : SceneArguments {
  std::string engine;
  std::string folder;

  void declare(CLI::App& command) {
    command.add_option("engine", engine, "godot or unity")->required();
    command.add_option("dir", folder, "The folder to write; files that you have changed there are kept")->required();
    declareScene(command);
  }

  [[nodiscard]] app::ExportOptions read() const {
    return {engine, io::pathFromText(folder), scene, readOptions(*this).params};
  }
};

int run(int argc, char** argv) {
  CLI::App thaw(
      "Snow that takes footprints, toon objects that grow snow, and water that answers to what touches it.\n"
      "With no command, it opens the window.",
      "thaw");
  thaw.set_version_flag("--version", "thaw " THAW_VERSION);
  thaw.require_subcommand(0, 1);
  SceneArguments window;
  window.declare(thaw);

  CLI::App& render = *thaw.add_subcommand("render", "Writes pictures and maps, with no display");
  RenderArguments renderArguments;
  renderArguments.declare(render);

  CLI::App& exportCommand = *thaw.add_subcommand("export", "Writes a Godot project or a Unity package");
  ExportArguments exportArguments;
  exportArguments.declare(exportCommand);

  CLI::App& params = *thaw.add_subcommand("params", "Lists every parameter");
  bool json = false;
  bool markdown = false;
  params.add_flag("--json", json, "As JSON");
  params.add_flag("--markdown", markdown, "As the reference page");

  CLI::App& bench = *thaw.add_subcommand("bench", "Times Thaw's work");
  app::BenchOptions benchOptions;
  std::string benchSize;
  bench.add_option("case", benchOptions.cases, "The cases to run (all)");
  bench.add_option("--size", benchSize, "The picture's size in pixels")->type_name("WxH");
  std::string benchShaders;
  bench.add_option("--shaders", benchShaders, "Reads shaders from this folder")->check(CLI::ExistingDirectory);
  bench.add_flag("--json", benchOptions.json, "As JSON");
  bench.add_flag("--passes", benchOptions.passes, "Also times each pass, which slows the whole");

  try {
    thaw.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return thaw.exit(request);
  } catch (const CLI::ParseError& error) {
    throw BadInput(trFormat("{} (see thaw --help)", error.what()));
  }
  for (const CLI::Option* option : thaw.get_options()) {
    if (!thaw.get_subcommands().empty() && option->count() > 0)
      throw BadInput(tr("the command comes first, as in: thaw render SCENE --size WxH"));
  }

  if (render) {
    app::runRender(renderArguments.read());
  } else if (exportCommand) {
    app::runExport(exportArguments.read());
  } else if (params) {
    using Format = app::ParamsFormat;
    fmt::print("{}", app::describeParams(json ? Format::Json : markdown ? Format::Markdown : Format::Text));
  } else if (bench) {
    benchOptions.size = readSize(benchSize);
    benchOptions.shaders = io::pathFromText(benchShaders);
    app::runBench(benchOptions);
  } else {
    app::runWindow(readOptions(window));
  }
  return 0;
}

int fail(std::string message, int status) {
  std::ranges::replace_if(
      message, [](unsigned char letter) { return letter < ' '; }, ' ');
  app::reportFailure(message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  io::serveIsolatedWork(argc, argv);
  app::prepareOutput();
  try {
    return run(argc, argv);
  } catch (const BadInput& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail(tr("out of memory"), 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
