#include "app/export_command.hpp"

#include <fmt/format.h>

#include "engine/engine.hpp"
#include "export/targets.hpp"
#include "export/writer.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::app {

void runExport(const ExportOptions& options) {
  const exporting::Target& target = exporting::targetNamed(options.engine);
  scene::Description description =
      scene::loadScene(options.scene.value_or(std::string(scene::kDefaultScene)), engine::parameters());
  for (const auto& [key, value] : options.params) description.params[key] = value;
  params::Values values(engine::parameters());
  values.apply(description.params);

  const exporting::Report report = exporting::writeBundle(target.exporter(description, values), options.folder);
  fmt::print("{}\n", report.summary());
  for (const std::string& line : report.keptLines()) fmt::print("{}\n", line);
  if (!report.leftOut.empty()) fmt::print("Not carried:\n");
  for (const std::string& line : report.leftOut) fmt::print("- {}\n", line);
}

}  // namespace thaw::app
