// From a body's motion to its hull and its splash. A velocity head is the height to which a speed can pile water up.
const float kSunkHeights = 1.5f;  // A body whose base is this many of its heights down no longer stirs the surface.
const float kLegDraft = 0.5f;     // Of the velocity head. The solver's waves are about twice a leg's draft.
const float kLegDraftInRadii = 1.5f;
const float kBodyDraft = 0.2f;  // Of the velocity head: a character fills little of its box.
const float kSplashPerSpeed = 0.25f;
const float kStrongestFall = 2.0f;
