#include "effects/water/probes.hpp"

#include "effects/water/constants.hpp"

namespace thaw::water {

std::vector<ProbeAnswer> Probes::measure(const std::vector<Probe>& probes, const gl::Inputs& waves) {
  Batch& batch = batches_[next_];
  next_ = (next_ + 1) % kLatency;

  std::vector<vec4> records(batch.probes.size(), vec4(0));
  if (!batch.flat) batch.answers.read(records.data(), records.size() * sizeof(vec4));
  std::vector<ProbeAnswer> answers(records.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    answers[i] = {batch.probes[i].id, records[i].x, {records[i].y, records[i].z}};
  }

  batch.probes = probes;
  batch.flat = waves.empty() || probes.empty();
  if (batch.flat) return answers;
  records.clear();
  for (const Probe& probe : probes) records.emplace_back(probe.at, probe.radius, 0);
  buffer_.upload(records);
  const int count = static_cast<int>(records.size());
  gl::Pass(device_, "water probes")
      .read(waves)
      .write("Probes", buffer_)
      .use({"effects/water/probes.comp"})
      .set("uCount", count)
      .dispatch((count + kProbeGroupThreads - 1) / kProbeGroupThreads);
  batch.answers.request(buffer_);
  return answers;
}

}  // namespace thaw::water
