// Stands in for the GL contexts and the gpu engine in a build with MANAFIELD_GL off.
#include "engines/gpu/gpu_engine.hpp"
#include "platform/gl_device.hpp"
#include "platform/gl_headless.hpp"

namespace manafield {

namespace {

[[noreturn]] void refuse() {
    throw gl::Error("this manafield was built without GL, which the gpu engine, the window and pictures need");
}

} // namespace

bool gl::builtIn() {
    return false;
}

std::unique_ptr<gl::HeadlessContext> gl::HeadlessContext::open(std::string_view /*wanted*/) {
    refuse();
}

std::unique_ptr<gl::HeadlessContext> gl::HeadlessContext::openHardware() {
    return nullptr;
}

std::vector<gl::Device> gl::HeadlessContext::devices() {
    return {};
}

gl::HeadlessContext::~HeadlessContext() = default;

gl::Device gl::Device::current() {
    refuse();
}

std::unique_ptr<Engine> makeGpuEngine(const gl::ShaderSources& /*shaders*/, unsigned /*threads*/) {
    refuse();
}

std::size_t mostGpuParticles() {
    refuse();
}

} // namespace manafield
