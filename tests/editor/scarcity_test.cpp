// The workbench on a machine that runs out of things.
#ifdef __linux__
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "editor/rig.hpp"
#include "effects/snow/field.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

/// Lowers one of the process's limits for a while.
class Scarcity {
 public:
  Scarcity(int resource, rlim_t most) : resource_(resource) {
    getrlimit(resource, &usual_);
    const rlimit lower{most, usual_.rlim_max};
    setrlimit(resource, &lower);
  }
  Scarcity(const Scarcity&) = delete;
  Scarcity& operator=(const Scarcity&) = delete;
  ~Scarcity() { setrlimit(resource_, &usual_); }

 private:
  int resource_;
  rlimit usual_{};
};

}  // namespace

TEST_CASE("a full disk, a folder that cannot be written and a kill lose nothing that was saved", "[ui][fault]") {
  Rig rig;
  editor::Files& files = rig.session.files;
  const io::Path file = rig.folder / "start.json";
  const std::string saved = io::readFile(file, 1);
  for (int i = 0; i < 50; ++i) rig.document().apply(scene::Stamp{{0.01F * i, 0}});

  std::string said;
  {
    const auto usual = std::signal(SIGXFSZ, SIG_IGN);
    const Scarcity disk(RLIMIT_FSIZE, 1000);
    files.save(file);
    rig.finishJobs();
    // Work that can be kept nowhere is not closed without a word.
    files.open("studio");
    rig.finishJobs();
    said = rig.messages();
    std::clearerr(stderr);
    std::signal(SIGXFSZ, usual);
  }
  CHECK(mentions(said, "cannot write " + io::textFromPath(file)));
  CHECK(mentions(said, "Unsaved work is not being kept"));
  CHECK(rig.workbench.title() == "start* - Thaw");
  CHECK(io::readFile(file, 1) == saved);
  files.flush();
  CHECK(std::filesystem::exists(rig.session.scene().unsavedFile->file()));

  files.save(file / "inside.json");
  rig.finishJobs();
  CHECK(mentions(rig.messages(), "inside.json"));
  CHECK(rig.session.scene().file == file);

  const pid_t child = fork();
  if (child == 0) {
    // The limit's signal ends it halfway through the write.
    const Scarcity core(RLIMIT_CORE, 0);
    const Scarcity disk(RLIMIT_FSIZE, 1000);
    std::signal(SIGXFSZ, SIG_DFL);
    io::writeFile(file, std::string(2000, ' '));
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CHECK(WIFSIGNALED(status));
  CHECK(io::readFile(file, 1) == saved);
  files.save(file);
  rig.finishJobs();
  CHECK(scene::loadScene(io::textFromPath(file), engine::parameters()).events.size() == 50);
}

#ifndef __SANITIZE_ADDRESS__
TEST_CASE("when the GPU has no room for the snow, the window says so and the marks stay", "[ui][fault]") {
  if (!device().isSoftware()) return;  // Only a software renderer takes its textures from the process's memory.
  Rig rig(R"({"base": "flat", "params": {"snow.decay_seconds": 0, "snow.texel_size": 0.04, "snow.pool_mib": 512}})");
  editor::Document& document = rig.document();
  document.apply(scene::Stamp{{0, 0}, "round", 20, 0.5F});
  document.setParams({{"snow.field_size", 100.0F}});
  document.setParams({{"snow.field_size", 200.0F}});
  document.commit();
  const float depth = depthAt(document.engine(), {0, 0});
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  {
    const Scarcity memory(RLIMIT_AS, pages * getpagesize() + (60U << 20U));
    rig.session.notices.attempt([&] { document.setParams({{"snow.texel_size", 0.005F}}); });
    CHECK(mentions(rig.messages(), "the GPU cannot hold"));
    CHECK(std::get<float>(document.values().get("snow.texel_size")) == 0.04F);
    rig.session.notices.clear();
    rig.session.notices.attempt([&] { document.apply(scene::Line{{-80, 0}, {80, 0}, 90, 1}); });
    CHECK(mentions(rig.messages(), "the GPU cannot hold"));
  }
  device().takeErrors();
  document.commit();
  document.step();
  CHECK(depthAt(document.engine(), {0, 0}) == Approx(depth));
  document.apply(scene::Stamp{});
  CHECK(depthAt(document.engine(), {0, 0}) > 1.5F * depth);
}
#endif

#endif
