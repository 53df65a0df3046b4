#include "effects/toon/forms.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "effects/toon/props.hpp"

namespace thaw::toon {

namespace {

constexpr std::size_t kFormsAtOnce = 64;

}  // namespace

std::shared_ptr<const GpuForm> Forms::find(const Key& key) const {
  const auto found = shared_.find(key);
  return found == shared_.end() ? nullptr : found->second.lock();
}

Forms::Made Forms::build(const std::vector<Order>& orders) {
  Made made(orders.size());
  inParallel(made.size(), [&](std::size_t i) {
    made[i] = {orders[i], makeForm(orders[i].model->mesh, orders[i].spare, orders[i].lips)};
  });
  return made;
}

void Forms::upload(const Made& made) {
  for (const auto& [order, form] : made)
    shared_[{order.model.get(), order.lips}] = fresh_.emplace_back(std::make_shared<const GpuForm>(order.model, form));
}

void Forms::make(const Orders& orders) {
  std::vector<Order> batch;
  for (const auto& [key, order] : orders) {
    batch.push_back(order);
    if (batch.size() == kFormsAtOnce) upload(build(std::exchange(batch, {})));
  }
  upload(build(batch));
}

void Forms::start(const Orders& orders) {
  if (busy() || orders.empty()) return;
  std::vector<Order> list;
  for (const auto& [key, order] : orders) {
    if (list.size() < kFormsAtOnce) list.push_back(order);
  }
  making_ = std::async(std::launch::async, build, std::move(list));
}

bool Forms::collect(bool wait) {
  if (!busy() || (!wait && making_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)) return false;
  upload(making_.get());
  return true;
}

void Forms::spare(std::shared_ptr<const GpuForm> form) {
  constexpr std::size_t kMostSpared = 8;
  std::erase(spared_, form);
  spared_.push_back(std::move(form));
  if (spared_.size() > kMostSpared) spared_.pop_front();
}

void Forms::release() {
  fresh_.clear();
  std::erase_if(shared_, [](const auto& entry) { return entry.second.expired(); });
}

}  // namespace thaw::toon
