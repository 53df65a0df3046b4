#include "effects/toon/shelter.frag"
