#include "tests/support/x11.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <fmt/format.h>

#include <stdexcept>

namespace manafield::test {

struct X11::Connection {
    std::unique_ptr<Display, int (*)(Display*)> owner;
    Display* display = owner.get();

    Window root() const { return XDefaultRootWindow(display); }
    Atom atom(const char* name) const { return XInternAtom(display, name, False); }

    /// The one under the pointer.
    Window window() const {
        Window top = 0;
        Window child = 0;
        int ignored = 0;
        unsigned buttons = 0;
        XQueryPointer(display, root(), &top, &child, &ignored, &ignored, &ignored, &ignored, &buttons);
        return child;
    }

    void setText(Window on, Atom property, Atom type, const std::string& text) const {
        XChangeProperty(display, on, property, type, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    }

    void tell(const char* message, const std::array<unsigned long, 5>& words) const {
        XEvent event{};
        event.xclient.type = ClientMessage;
        event.xclient.window = window();
        event.xclient.message_type = atom(message);
        event.xclient.format = 32;
        std::copy(words.begin(), words.end(), event.xclient.data.l);
        XSendEvent(display, window(), False, NoEventMask, &event);
    }

    XEvent await(int type) const {
        XEvent event{};
        while (event.type != type)
            XNextEvent(display, &event);
        return event;
    }
};

X11::X11(const std::string& display)
    : connection_(new Connection{{XOpenDisplay(display.c_str()), XCloseDisplay}}) {
    if (!connection_->display)
        throw std::runtime_error("cannot open the display " + display);
}

std::array<int, 3> X11::colourAt(int x, int y) const {
    XImage* image = XGetImage(connection_->display, connection_->root(), x, y, 1, 1, XAllPlanes(), ZPixmap);
    const auto pixel = static_cast<int>(XGetPixel(image, 0, 0));
    XDestroyImage(image);
    return {pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255};
}

void X11::setDotsPerInch(int dots) const {
    connection_->setText(connection_->root(), XA_RESOURCE_MANAGER, XA_STRING,
                         fmt::format("Xft.dpi: {}\n", dots));
}

void X11::markMinimised(bool minimised) const {
    const Connection& x = *connection_;
    const std::array<long, 2> state{minimised ? IconicState : NormalState, 0};
    XChangeProperty(x.display, x.window(), x.atom("WM_STATE"), x.atom("WM_STATE"), 32, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(state.data()), 2);
}

void X11::drop(const std::string& path) const {
    const Connection& x = *connection_;
    const Window source = XCreateSimpleWindow(x.display, x.root(), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(x.display, x.atom("XdndSelection"), source, CurrentTime);
    constexpr unsigned long version = 5UL << 24U;
    x.tell("XdndEnter", {source, version, x.atom("text/uri-list")});
    x.tell("XdndDrop", {source});

    std::string uri = "file://";
    for (const char letter : path)
        uri += letter == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    const XSelectionRequestEvent request = x.await(SelectionRequest).xselectionrequest;
    x.setText(request.requestor, request.property, request.target, uri + "\r\n");
    XEvent answer{};
    answer.xselection = {
        SelectionNotify,  0,           True, x.display, request.requestor, request.selection, request.target,
        request.property, request.time};
    XSendEvent(x.display, request.requestor, False, NoEventMask, &answer);
    x.await(ClientMessage); // XdndFinished
}

} // namespace manafield::test
