#pragma once

#include <array>

#include "gl/pass.hpp"
#include "gl/readback.hpp"
#include "world/scene/contacts.hpp"

namespace thaw::water {

/// Measures the waves on the GPU, and reads the answers only when it has long finished with them.
class Probes {
 public:
  static constexpr std::size_t kLatency = 3;

  explicit Probes(gl::Device& device) : device_(device) {}

  /// Returns the answers to the call kLatency calls ago. The simulation and the wind must be published, unless the
  /// water is `flat`, which takes no GPU work.
  std::vector<scene::WaveSample> measure(const std::vector<scene::WaveProbe>& probes, bool flat);

 private:
  struct Batch {
    gl::Readback answers;
    std::vector<scene::WaveProbe> probes;
    bool flat = true;
  };

  gl::Device& device_;
  gl::Buffer buffer_{"water probes"};
  std::array<Batch, kLatency> batches_;
  std::size_t next_ = 0;
};

}  // namespace thaw::water
