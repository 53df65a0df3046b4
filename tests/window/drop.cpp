#ifdef __linux__

#include "window/drop.hpp"

#include <X11/Xlib.h>
#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <memory>

namespace thaw::test {
namespace {

std::string uriListOf(const std::vector<std::string>& paths) {
  std::string list;
  for (const std::string& path : paths) {
    list += "file://";
    for (const unsigned char byte : path)
      list += std::isalnum(byte) != 0 || byte == '/' ? std::string(1, byte) : fmt::format("%{:02X}", byte);
    list += "\r\n";
  }
  return list;
}

}  // namespace

bool dropFiles(const std::string& display, unsigned long window, int x, int y, const std::vector<std::string>& paths) {
  const std::unique_ptr<Display, int (*)(Display*)> connection(XOpenDisplay(display.c_str()), XCloseDisplay);
  Display* server = connection.get();
  if (server == nullptr) return false;
  const auto atom = [&](const char* name) { return XInternAtom(server, name, False); };
  const Window source = XCreateSimpleWindow(server, DefaultRootWindow(server), 0, 0, 1, 1, 0, 0, 0);
  const auto send = [&](const char* message, const std::array<unsigned long, 4>& words) {
    XEvent event{.xclient = {.type = ClientMessage, .window = window, .message_type = atom(message), .format = 32}};
    event.xclient.data.l[0] = static_cast<long>(source);
    std::ranges::copy(words, &event.xclient.data.l[1]);
    XSendEvent(server, window, False, NoEventMask, &event);
  };
  constexpr unsigned long kVersion = 5;
  XSetSelectionOwner(server, atom("XdndSelection"), source, CurrentTime);
  send("XdndEnter", {kVersion << 24U, atom("text/uri-list")});
  send("XdndPosition", {0, static_cast<unsigned long>(x << 16 | y), CurrentTime, atom("XdndActionCopy")});
  send("XdndDrop", {0, CurrentTime});

  // The limit is only there to end a test that has failed.
  constexpr int kLimitMs = 150'000;
  pollfd incoming{ConnectionNumber(server), POLLIN};
  while (XPending(server) > 0 || poll(&incoming, 1, kLimitMs) > 0) {
    XEvent event;
    XNextEvent(server, &event);
    if (event.type == ClientMessage && event.xclient.message_type == atom("XdndFinished")) return true;
    if (event.type != SelectionRequest) continue;
    const XSelectionRequestEvent& asked = event.xselectionrequest;
    const std::string list = uriListOf(paths);
    XChangeProperty(server, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
    XEvent answer{.xselection = {.type = SelectionNotify,
                                 .requestor = asked.requestor,
                                 .selection = asked.selection,
                                 .target = asked.target,
                                 .property = asked.property,
                                 .time = asked.time}};
    XSendEvent(server, asked.requestor, False, NoEventMask, &answer);
  }
  return false;
}

void askToClose(const std::string& display, unsigned long window) {
  const std::unique_ptr<Display, int (*)(Display*)> connection(XOpenDisplay(display.c_str()), XCloseDisplay);
  Display* server = connection.get();
  if (server == nullptr) return;
  const Atom protocols = XInternAtom(server, "WM_PROTOCOLS", False);
  XEvent event{.xclient = {.type = ClientMessage, .window = window, .message_type = protocols, .format = 32}};
  event.xclient.data.l[0] = static_cast<long>(XInternAtom(server, "WM_DELETE_WINDOW", False));
  XSendEvent(server, window, False, NoEventMask, &event);
}

}  // namespace thaw::test

#endif
