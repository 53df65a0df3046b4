#pragma once

#include <map>

#include "effects/water/flow/flow.hpp"
#include "effects/water/ice/page.hpp"

namespace thaw::water {

/// All the ice that is frozen in place: a sheet for each of the flow's basins, and pages wherever the ice differs from
/// those, as round a hole, among reeds, in a current or on a puddle.
class IceCover {
 public:
  /// When there are more, the page of a body that was broken longest ago heals.
  static constexpr std::size_t kMostPages = Flow::kMostPages + 320;

  /// Fills in the bodies under the page at `place`.
  using GroundSource = std::function<void(ivec2 place, IceGround& ground)>;
  struct Sample {
    float thickness = 0;
    float age = 0;
  };

  IceCover(Flow& flow, GroundSource source) : flow_(flow), source_(std::move(source)) {}

  /// Replaces all ice by ice of one thickness, except where the water runs too fast.
  void lay(float thickness);
  /// Replaces all ice by these sheets. Pages are then put back with open() and finishEditing().
  void reset(std::vector<Sheet> sheets);
  /// Call it when what the source gives has changed, or the flow's pages have been replaced.
  /// A new basin starts with the ice of the last, or if it is the first with `laid` metres.
  void takeGround(float laid = 0);
  /// Freezes or melts. `snow` holds the metres that lie on each sheet. The pages follow within a few steps.
  void weather(const Exposure& exposure, std::span<const float> snow);
  /// Works on the pages that are behind the weather: one in turn, and any that are so far behind that it would show.
  void catchUp();

  /// Takes all ice out of an outline.
  void cut(std::span<const vec2> outline);
  /// Freezes a piece of ice in.
  void embed(std::span<const vec2> outline, Sample ice);
  /// A point at which running water has risen enough to tear a page's ice from the banks.
  [[nodiscard]] std::optional<vec2> liftedIn(const FlowPage& water) const;

  /// The page at a place, which starts as a copy of the sheets.
  IcePage& open(ivec2 place);
  void openAll(const Region& region);
  /// Call it after changing a page's cells.
  void finishEditing(IcePage& page);
  [[nodiscard]] const IcePage* find(ivec2 place) const;
  /// The ice at a point that lies on `page`.
  [[nodiscard]] Sample sample(const IcePage& page, vec2 point) const;

  [[nodiscard]] std::span<const Sheet> sheets() const { return sheets_; }
  [[nodiscard]] const std::vector<std::unique_ptr<IcePage>>& pages() const { return pages_; }
  [[nodiscard]] bool empty() const;
  [[nodiscard]] bool atRest() const { return pagesBehind_ == 0; }
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  using Key = std::pair<int, int>;
  struct CellWater;

  [[nodiscard]] CellWater waterOf(const IcePage& page, const FlowPage* water, int index) const;
  void update(IcePage& page);
  [[nodiscard]] bool isOverdue(const IcePage& page) const;
  [[nodiscard]] bool isNeeded(const IcePage& page) const;
  void close(std::size_t index);
  /// Calls `visit` with each cell in and round an outline, and its distance from that.
  void edit(std::span<const vec2> outline, const std::function<void(IcePage&, int, float)>& visit);

  Flow& flow_;
  GroundSource source_;
  std::vector<Sheet> sheets_;
  std::vector<double> lostGrowth_;  ///< These two have one for each sheet.
  std::vector<float> snow_;
  std::vector<std::unique_ptr<IcePage>> pages_;
  std::map<Key, IcePage*> index_;
  Exposure total_;  ///< All the weather so far.
  Exposure spell_;  ///< The weather since it last turned from frost to thaw, or back.
  bool isFreezing_ = false;
  std::size_t nextPage_ = 0;
  std::size_t pagesBehind_ = 0;  ///< How many more pages catchUp() has to look at.
  Exposure announced_;           ///< The weather so far, when the pages were last sent to catch up.
  std::uint64_t revision_ = 0;
};

}  // namespace thaw::water
