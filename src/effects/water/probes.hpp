#pragma once

#include <array>

#include "gl/pass.hpp"
#include "gl/readback.hpp"

namespace thaw::water {

/// A disc of water that a floating thing wants measured.
struct Probe {
  std::uint32_t id;  ///< The caller's own. It comes back with the answer.
  vec2 at;
  float radius;
};

/// The plane that best fits the waves over a probe.
struct ProbeAnswer {
  std::uint32_t id;
  float height;  ///< Metres above the calm level.
  vec2 slope;
};

/// Measures the waves on the GPU, and reads the answers only when it has long finished with them.
class Probes {
 public:
  static constexpr std::size_t kLatency = 3;

  explicit Probes(gl::Device& device) : device_(device) {}

  /// Returns the answers to the call kLatency calls ago. `waves` is Simulation::inputs() and the block `WaterWind`; or
  /// nothing for flat water, which takes no GPU work.
  std::vector<ProbeAnswer> measure(const std::vector<Probe>& probes, const gl::Inputs& waves);

 private:
  struct Batch {
    gl::Readback answers;
    std::vector<Probe> probes;
    bool flat = true;
  };

  gl::Device& device_;
  gl::Buffer buffer_{"water probes"};
  std::array<Batch, kLatency> batches_;
  std::size_t next_ = 0;
};

}  // namespace thaw::water
