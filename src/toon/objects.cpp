#include "toon/objects.hpp"

#include "toon/params.hpp"

namespace thaw::toon {

void declareParams(params::Table& table) { Params{table}; }

Objects::Objects(gl::Device&, stage::Meshes&) {}
void Objects::step(const stage::World&, float) {}
void Objects::apply(const stage::World&, const scene::Cover&) {}
void Objects::apply(const stage::World&, const scene::Dust&) {}
void Objects::prepare(const stage::World&) {}
void Objects::draw(gl::Pass&, const stage::View&, Output) {}

}  // namespace thaw::toon
