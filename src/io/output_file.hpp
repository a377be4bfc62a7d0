#pragma once

#include <filesystem>
#include <fstream>

namespace manafield {

/// Writes beside the target and renames on commit(), so that a failure or a kill leaves the old file whole.
class OutputFile {
public:
    /// Throws an InputError if the target cannot be written.
    explicit OutputFile(const std::filesystem::path& target);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// For a writer that wants a name, in place of write().
    const std::filesystem::path& temporary() const { return temporary_; }
    void commit();

private:
    std::string describeFailure(std::error_code error) const;

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    std::ofstream stream_;
};

/// Throws an InputError now for a file that could not be written later, or that has none of the extensions.
void requireWritable(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions);
/// The path itself, or with -2, -3 and so on before its extension.
std::filesystem::path unusedPath(const std::filesystem::path& wanted);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace manafield
