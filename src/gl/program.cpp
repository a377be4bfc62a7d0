#include "gl/program.hpp"

#include "platform/gl_device.hpp"

#include <fmt/format.h>

#include <regex>
#include <sstream>

namespace manafield::gl {

namespace {

GLenum stageOf(std::string_view name) {
    if (name.ends_with(".comp"))
        return GL_COMPUTE_SHADER;
    return name.ends_with(".vert") ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER;
}

std::string logOf(GLuint object, PFNGLGETSHADERINFOLOGPROC getLog) {
    std::string log(4096, '\0');
    GLsizei length = 0;
    getLog(object, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return log.substr(0, log.find_last_not_of('\n') + 1);
}

/// Drivers begin a message with the source's number and the line: "1:39(5)", "1(39)" or "ERROR: 1:39".
std::string withFileNames(const std::string& log, const std::vector<std::string>& files) {
    const std::regex place(R"(^(?:[A-Z]+: )?(\d{1,3})[:(](\d+)(?:\(\d+)?\)?)");
    std::istringstream lines(log);
    std::string named;
    for (std::string line; std::getline(lines, line);) {
        if (std::smatch match; std::regex_search(line, match, place) && std::stoul(match[1]) < files.size())
            line = fmt::format("{}:{}{}", files[std::stoul(match[1])], match.str(2), match.suffix().str());
        named += line + '\n';
    }
    return named;
}

Handle compile(const ShaderSources& sources, const std::string& name, std::uint32_t options) {
    const auto [text, files] = sources.expand(name, fmt::format("#define OPTIONS {}u\n", options));
    Handle shader(glCreateShader(stageOf(name)), glDeleteShader);
    const char* characters = text.c_str();
    glShaderSource(shader.name(), 1, &characters, nullptr);
    glCompileShader(shader.name());
    GLint compiled = 0;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled != 0)
        return shader;
    requireNoReset();
    throw Error(
        fmt::format("the shader {} did not compile:\n{}If you edited it, fix that line. Otherwise update the "
                    "graphics driver, or use --engine cpu.",
                    name, withFileNames(logOf(shader.name(), glGetShaderInfoLog), files)));
}

} // namespace

Program::Program(const ShaderSources& sources, std::initializer_list<std::string> names, std::uint32_t options)
    : handle_(glCreateProgram(), glDeleteProgram) {
    for (const std::string& file : names)
        glAttachShader(name(), compile(sources, file, options).name());
    glLinkProgram(name());
    GLint linked = 0;
    glGetProgramiv(name(), GL_LINK_STATUS, &linked);
    if (linked == 0) {
        requireNoReset();
        throw Error(
            fmt::format("{} did not link:\n{}", fmt::join(names, " and "), logOf(name(), glGetProgramInfoLog)));
    }
    glObjectLabel(GL_PROGRAM, name(), -1, names.begin()->c_str());
}

void Program::set(GLint location, glm::uvec4 value) const {
    glProgramUniform4ui(name(), location, value.x, value.y, value.z, value.w);
}

void Program::set(GLint location, glm::vec4 value) const {
    glProgramUniform4f(name(), location, value.x, value.y, value.z, value.w);
}

void Program::dispatch(std::size_t groups, Bindings bindings) const {
    if (groups == 0)
        return;
    use();
    GLuint index = 0;
    for (const Buffer& buffer : bindings)
        buffer.bind(GL_SHADER_STORAGE_BUFFER, index++);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    constexpr std::size_t mostGroupsPerAxis = 65535;
    const std::size_t rows = groupsFor(groups, mostGroupsPerAxis);
    glDispatchCompute(static_cast<GLuint>(groupsFor(groups, rows)), static_cast<GLuint>(rows), 1);
}

IndexCheck::IndexCheck() {
    counter_.resize(sizeof(GLuint));
    counter_.clear();
}

void IndexCheck::bind() const {
    counter_.bind(GL_ATOMIC_COUNTER_BUFFER, 0);
}

void IndexCheck::require() const {
    if (const GLuint faults = counter_.read<GLuint>().front(); faults > 0)
        throw Error(fmt::format("shaders indexed a buffer out of range {} times", faults));
}

} // namespace manafield::gl
