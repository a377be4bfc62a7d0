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
    void commit();

private:
    std::string describeFailure(std::error_code error) const;

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    std::ofstream stream_;
};

} // namespace manafield
