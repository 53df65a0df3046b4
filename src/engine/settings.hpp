#pragma once

#include "params/table.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"

/// The parameters, in the units that the scene's simulations take.
namespace thaw::engine {

scene::Snowpack::Settings packSettingsOf(const params::Values& values);
scene::Ice::Settings iceSettingsOf(const params::Values& values);

}  // namespace thaw::engine
