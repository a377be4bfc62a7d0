#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace manafield::gl {

/// The text of every shader, by its path under shaders/.
class ShaderSources {
public:
    static ShaderSources builtIn();
    /// Throws an InputError if the folder lacks one of the built-in names.
    static ShaderSources fromFolder(const std::filesystem::path& folder);

    struct Expanded {
        std::string text;
        /// The file for each source string number in a compiler's message.
        std::vector<std::string> files;
    };

    /// Resolves `#include "path"` lines, and puts the definitions after the #version line.
    Expanded expand(const std::string& name, const std::string& definitions) const;

    /// Tests edit this to see that a broken shader is caught.
    std::map<std::string, std::string> files;
    /// Compiles a range check into each buffer access, which IndexCheck reads.
    bool checked = false;

    bool operator==(const ShaderSources&) const = default;

private:
    void append(Expanded& expanded, const std::string& name, const std::string& definitions) const;
};

} // namespace manafield::gl
