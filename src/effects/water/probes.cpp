#include "effects/water/probes.hpp"

namespace thaw::water {

std::vector<scene::WaveSample> Probes::measure(const std::vector<scene::WaveProbe>& probes, bool flat) {
  constexpr int kGroupSize = 32;  // As in effects/water/probes.comp.
  Batch& batch = batches_[next_];
  next_ = (next_ + 1) % kLatency;

  std::vector<vec4> records(batch.probes.size(), vec4(0));
  if (!batch.flat) batch.answers.read(records.data(), records.size() * sizeof(vec4));
  std::vector<scene::WaveSample> samples(records.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    samples[i] = {batch.probes[i].object, records[i].x, {records[i].y, records[i].z}};
  }

  batch.probes = probes;
  batch.flat = flat || probes.empty();
  if (batch.flat) return samples;
  records.clear();
  for (const scene::WaveProbe& probe : probes) records.emplace_back(probe.at, probe.radius, 0);
  buffer_.upload(records);
  const int count = static_cast<int>(records.size());
  gl::Pass(device_, "water probes")
      .use({"effects/water/probes.comp"})
      .set("Probes", buffer_)
      .set("uCount", count)
      .dispatch((count + kGroupSize - 1) / kGroupSize);
  batch.answers.request(buffer_);
  return samples;
}

}  // namespace thaw::water
