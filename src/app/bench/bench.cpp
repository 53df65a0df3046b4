#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <numeric>

#include "app/bench/case.hpp"
#include "app/commands.hpp"
#include "app/headless.hpp"
#include "app/window/panels_case.hpp"
#include "base/error.hpp"

namespace thaw::app {
namespace {

std::vector<BenchCase> choose(const std::vector<std::string>& names) {
  std::vector<BenchCase> all;
  for (const auto& group : {snowCases(), packCases(), waterCases(), flowCases(), iceCases(), toonCases(), modelCases(),
                            levelCases(), frameCases(), seasonCases(), terrainCases(), fileCases(), panelCases()})
    all.insert(all.end(), group.begin(), group.end());
  if (names.empty()) {
    std::erase_if(all, std::mem_fn(&BenchCase::onlyByName));
    return all;
  }
  std::vector<std::string_view> known;
  std::ranges::transform(all, std::back_inserter(known), &BenchCase::name);
  std::vector<BenchCase> chosen;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(all, name, &BenchCase::name);
    if (found == all.end()) throwUnknown("case", name, known);
    chosen.push_back(*found);
  }
  return chosen;
}

}  // namespace

BenchResult Stopwatch::time(gl::Device& device, const std::function<void()>& work,
                            const std::function<void()>& prepare) const {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  std::size_t bytes = 0;
  Clock::time_point end = Clock::now();
  for (int run = -warmUps; run < mostRuns && (run < fewestRuns || Clock::now() < end); ++run) {
    if (prepare) prepare();
    device.finish();
    if (run == 0) {
      device.profiler().collect();
      end = Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
    }
    device.profiler().restartClock();
    const Clock::time_point start = Clock::now();
    work();
    if (waitForGpu) device.finish();
    if (run >= 0) times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    bytes = std::max(bytes, gl::allocatedBytes());
  }
  std::ranges::sort(times);
  const auto count = static_cast<double>(times.size());
  const auto percentile = [&](std::size_t percent) { return times[(times.size() * percent + 99) / 100 - 1]; };
  BenchResult result{times[times.size() / 2], percentile(99), std::accumulate(times.begin(), times.end(), 0.0) / count,
                     static_cast<double>(bytes) / (1 << 20)};
  result.p95Ms = percentile(95);
  result.worstMs = times.back();
  result.passes = device.profiler().collect();
  for (gl::PassTime& pass : result.passes) {
    pass.milliseconds /= count;
    pass.cpuMilliseconds /= count;
  }
  return result;
}

void runBench(const BenchOptions& options) {
  const std::vector<BenchCase> cases = choose(options.cases);
  nlohmann::ordered_json report;
  for (const BenchCase& benchCase : cases) {
    // Each case gets its own context, so that it inherits neither the driver's state nor another case's programs.
    const HeadlessContext context;
    gl::Device device(options.shaders);
    if (options.passes)
      device.profiler().setMode(device.isSoftware() ? gl::Profiler::Mode::Waiting : gl::Profiler::Mode::Queries);
    const ivec2 size = options.size.value_or(device.isSoftware() ? ivec2(960, 540) : ivec2(1920, 1080));
    if (report.empty()) {
      report = {{"renderer", device.renderer()}, {"size", {size.x, size.y}}};
      if (!options.json) {
        fmt::print("{}, {}x{}\n{:<16}{:>11}{:>11}{:>13}{:>9}{:>9}\n", device.renderer(), size.x, size.y, "case",
                   "median ms", "p99 ms", "baseline ms", "ratio", "GPU MiB");
      }
    }
    const BenchResult result = benchCase.run(device, size);
    device.check();
    nlohmann::ordered_json row{{"name", benchCase.name},   {"median_ms", result.medianMs}, {"p99_ms", result.p99Ms},
                               {"mean_ms", result.meanMs}, {"baseline_ms", nullptr},       {"gpu_mib", result.gpuMib},
                               {"help", benchCase.help}};
    if (result.baselineMs) row["baseline_ms"] = *result.baselineMs;
    if (result.p95Ms > 0) row["p95_ms"] = result.p95Ms;
    if (!result.note.empty()) row["note"] = result.note;
    for (const gl::PassTime& pass : result.passes) row["passes_ms"][pass.name] = pass.milliseconds;
    report["cases"].push_back(row);
    if (options.json) continue;
    const std::string baseline =
        result.baselineMs ? fmt::format("{:13.3f}{:8.1f}x", *result.baselineMs, *result.baselineMs / result.medianMs)
                          : "";
    fmt::print("{:<16}{:11.3f}{:11.3f}{:22}{:9.0f}  {}\n", benchCase.name, result.medianMs, result.p99Ms, baseline,
               result.gpuMib, result.note);
    for (const gl::PassTime& pass : result.passes) {
      fmt::print("    {:<28}{:9.3f}, CPU {:.3f}\n", pass.name, pass.milliseconds, pass.cpuMilliseconds);
    }
    std::fflush(stdout);
  }
  if (options.json) fmt::print("{}\n", report.dump(2));
}

}  // namespace thaw::app
