// The table of all parameters, and which of them do nothing at present.
#include "effects/toon/params.hpp"
#include "effects/water/flow/params.hpp"
#include "effects/water/ice/params.hpp"
#include "effects/water/params.hpp"
#include "engine/parts.hpp"
#include "render/sky/daylight.hpp"
#include "world/scene/weather.hpp"

namespace thaw::engine {

const params::Table& parameters() {
  static const params::Table kTable = [] {
    params::Table table;
    params::declare<render::QualityParams>(table);
    snow::declareParams(table);
    params::declare<toon::Params>(table);
    params::declare<water::Params, water::FlowParams, water::IceParams>(table);
    params::declare<scene::Weather>(table);
    render::declareParams(table);
    return table;
  }();
  return kTable;
}

params::Idle idleParameters(const params::Values& values) {
  params::Idle idle;
  params::explainIdle<snow::FieldParams, snow::GroundParams, toon::Params, scene::Weather, render::SkyParams,
                      render::FrameParams>(values, idle);
  idle.when(render::QualityParams{values}.quality == render::Quality::Low, "Low quality has no bloom.",
            {"render.bloom"});
  idle.when(render::QualityParams{values}.quality != render::Quality::Auto, "It needs quality auto.",
            {"render.target_fps"});
  const scene::Weather weather{values};
  snow::FieldParams{values}.explainIdle(idle, weather.snowfall);
  idle.when(weather.windSpeed == 0, "There is no wind.", {"toon.wind_tilt"});
  idle.when(weather.snowfall == 0, "No snow is falling.", {"toon.snowfall_growth"});
  idle.when(weather.snowfall == 0 && toon::Params{values}.growthSpeed == 0, "The growth speed is 0.",
            {"toon.target_snow_amount"});
  idle.when(weather.windSpeed <= snow::PackParams::kDriftingWind, "The wind is too gentle to lift snow.",
            {"snow.drift"});
  render::explainIdleWater(values, idle);
  return idle;
}

}  // namespace thaw::engine
