#include "io/isolate.hpp"

#include <cstdint>

#include "base/error.hpp"
#include "base/language.hpp"

namespace thaw::io {
namespace {

enum class Outcome : std::uint8_t { Done, Refused, NoMemory };

}  // namespace

void Channel::transfer(void* bytes, std::size_t count) {
  if (count > 0 && (sending_ ? std::fwrite(bytes, count, 1, pipe_) : std::fread(bytes, count, 1, pipe_)) != 1)
    throw Broken();
}

void Channel::checkpoint() {
  Outcome outcome = Outcome::Done;
  carry(outcome);
  if (outcome == Outcome::NoMemory) refuse(Mishap::NoMemory);
  if (outcome == Outcome::Done) return;
  std::string cause;
  carry(cause);
  throw BadInput(cause);
}

void Channel::reportFailures(IsolatedWork work, std::string_view input) {
  try {
    work(*this, input);
  } catch (const std::bad_alloc&) {
    Outcome outcome = Outcome::NoMemory;
    carry(outcome);
  } catch (const std::exception& error) {
    Outcome outcome = Outcome::Refused;
    std::string cause = error.what();
    carry(outcome);
    carry(cause);
  }
}

void refuse(Mishap mishap) {
  if (mishap == Mishap::NoMemory) throw BadInput(tr("it is damaged, or needs more memory than there is to give it"));
  throw BadInput(mishap == Mishap::NoEnd ? tr("it is damaged: reading it did not end")
                                         : tr("it is damaged: reading it crashed"));
}

}  // namespace thaw::io
