#pragma once

#include <deque>
#include <future>
#include <map>
#include <memory>

#include "effects/toon/form.hpp"
#include "io/model.hpp"

namespace thaw::toon {

struct GpuForm;

/// Makes forms, on all cores, and shares each among the props that need it.
class Forms {
 public:
  using Key = std::pair<const io::Model*, Lips>;
  struct Order {
    std::shared_ptr<const io::Model> model;
    Lips lips;
    std::size_t spare;  ///< The triangles that refinement may add.
  };
  using Orders = std::map<Key, Order>;

  /// Null if nobody holds it.
  [[nodiscard]] std::shared_ptr<const GpuForm> find(const Key& key) const;
  /// Makes them now. They last until the next release().
  void make(const Orders& orders);
  /// Starts on the first few dozen behind the frames, unless it is busy.
  void start(const Orders& orders);
  /// Takes in those that were started, if they are done or `wait` says so. Returns whether it did.
  bool collect(bool wait);
  [[nodiscard]] bool busy() const { return making_.valid(); }

  /// Holds the form of a removed object for a while, in case it comes back.
  void spare(std::shared_ptr<const GpuForm> form);
  /// Lets go of the new forms that nobody took.
  void release();

 private:
  using Made = std::vector<std::pair<Order, Form>>;

  static Made build(const std::vector<Order>& orders);
  void upload(const Made& made);

  std::map<Key, std::weak_ptr<const GpuForm>> shared_;
  std::vector<std::shared_ptr<const GpuForm>> fresh_;
  std::deque<std::shared_ptr<const GpuForm>> spared_;
  std::future<Made> making_;
};

}  // namespace thaw::toon
