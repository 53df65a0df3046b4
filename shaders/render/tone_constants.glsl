// render::Post includes this file too.
const int kTonedRows = 4;  // The pixels of a column that one invocation of render/tone.comp takes.
