// The kinds of ground, by the shading that each can do without. render::Ground includes this file too.
const int kAnyGround = 0;
const int kSnowOnly = 1;   // Nothing is bare.
const int kFreshSnow = 2;  // Nor is it marked, pushed or piled.
const int kPondBed = 3;    // Well under water. This kind and the next are plain: they have no marks and no fine relief.
const int kFarLand = 4;
const int kKindsOfGround = 5;
