#include "gl/shader_sources.hpp"

#include "core/embedded.hpp"
#include "core/errors.hpp"
#include "platform/file.hpp"
#include "platform/gl_error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace manafield::gl {

ShaderSources ShaderSources::builtIn() {
    ShaderSources sources;
    for (const EmbeddedFile& file : embeddedShaders())
        sources.files.emplace(file.name, file.bytes);
    return sources;
}

ShaderSources ShaderSources::fromFolder(const std::filesystem::path& folder) {
    ShaderSources sources;
    const auto read = [&](const std::filesystem::path& name) {
        std::string text = readFile(folder / name, 1'000'000);
        if (text.starts_with("\xEF\xBB\xBF"))
            text.erase(0, 3);
        sources.files[portableUtf8Of(name)] = std::move(text);
    };
    try {
        for (const EmbeddedFile& file : embeddedShaders())
            read(file.name);
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("--shaders needs a copy of the project's shaders/ folder: {}", error.what()));
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (entry.path().extension() == ".glsl" && entry.is_regular_file())
            read(entry.path().lexically_relative(folder));
    return sources;
}

ShaderSources::Expanded ShaderSources::expand(const std::string& name, const std::string& definitions) const {
    Expanded expanded;
    append(expanded, name, definitions + (checked ? "#define CHECKED\n" : ""));
    return expanded;
}

void ShaderSources::append(Expanded& expanded, const std::string& name, const std::string& definitions) const {
    const auto file = files.find(name);
    if (file == files.end())
        throw Error(fmt::format("{} includes {}, which is not among the shaders", expanded.files.at(0), name));
    if (std::find(expanded.files.begin(), expanded.files.end(), name) != expanded.files.end())
        throw Error(fmt::format("{} includes {} twice", expanded.files.at(0), name));
    const std::size_t index = expanded.files.size();
    expanded.files.push_back(name);
    if (index > 0)
        expanded.text += fmt::format("#line 1 {}\n", index);

    constexpr std::string_view include = "#include \"";
    std::istringstream lines(file->second);
    std::size_t number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        if (line.starts_with(include)) {
            append(expanded, line.substr(include.size(), line.rfind('"') - include.size()), "");
        } else if (line.starts_with("#version")) {
            expanded.text += fmt::format("{}\n{}", line, definitions);
        } else {
            expanded.text += line + '\n';
            continue;
        }
        expanded.text += fmt::format("#line {} {}\n", number + 1, index);
    }
}

} // namespace manafield::gl
