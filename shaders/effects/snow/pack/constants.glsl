// The numbers that the snowpack's C++ and its GLSL share. Both include this file.

const int kPackPageSide = 32;  // Cells along a page.
const int kPackCellsPerMetre = 16;
// A page's slot in the atlas also holds the first cells of the next pages, for bilinear filtering.
const int kPackSlotSide = kPackPageSide + 1;
const int kPackTableSide = 256;  // The pages that are drawn, along each side of a square round the eye.
const int kPackGroupSize = 192;  // The threads in a work group of surface.comp.
const int kPackRecordHead = 6;   // The words before the lifts, in each record that it reads.
