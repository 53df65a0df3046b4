// Numbers that both the GDScript and the GLSL of the water in Godot need.
const float kSurveyMetres = 100.0f;  // The survey looks this far over and under the level. Where it sees nothing, that is the depth.
const float kBankMetres = 0.06f;     // Its view of the bed starts this far over the level, so as to hold the foot of the bank.
const float kFarShore = 100.0f;      // The distance to the shore where none is near.
