// The numbers that the snowpack's C++ and its GLSL share. Both include this file.

const int kPackPageSide = 32;  // Cells along a page.
const int kPackCellsPerMetre = 16;
// A page's slot in the atlas also holds the first cells of the next pages, for bilinear filtering.
const int kPackSlotSide = kPackPageSide + 1;
const int kPackTableSide = 256;  // The pages that are drawn, along each side of a square round the eye.
const int kPackGroupSize = 160;  // The threads in a work group of surface.comp.
const int kPackLiftsPerTexel = 4;  // In the records that it reads.
const int kPackRecordHead = 2;   // The texels before the lifts.
const int kPackZero = 32768;     // What stands for 0 in a record's signed numbers.
const int kPackQuantaPerMetre = 4096;
