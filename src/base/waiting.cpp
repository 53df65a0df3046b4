#include "base/waiting.hpp"

#include <utility>

namespace thaw {
namespace {

thread_local const std::function<void()>* currentResponse = nullptr;

}  // namespace

void keepResponsive() {
  const std::function<void()>* respond = std::exchange(currentResponse, nullptr);
  if (respond == nullptr) return;
  (*respond)();  // If it throws, the work that is unwinding does not call it again.
  currentResponse = respond;
}

Responder::Responder(std::function<void()> respond) : respond_(std::move(respond)) { currentResponse = &respond_; }

Responder::~Responder() { currentResponse = nullptr; }

}  // namespace thaw
