#pragma once

#include "platform/file.hpp"
#include "platform/part_file.hpp"

#include <functional>

namespace manafield {

/// Writes beside the target and renames on commit(), so that a failure or a kill leaves the old file whole.
class OutputFile {
public:
    /// Throws an InputError if the target cannot be written.
    explicit OutputFile(const std::filesystem::path& target);

    void write(std::string_view bytes);
    /// For a writer that opens the file itself, in place of write().
    const PartFile& part() const { return *part_; }
    /// Those who may read and write the other file may then do so with this one.
    void copyPermissions(const std::filesystem::path& other);
    void commit();

private:
    template <class Error, class Work>
    void failingWith(const Work& work);

    std::string name_;
    std::filesystem::path target_;
    std::unique_ptr<PartFile> part_;
};

/// Whether the two lead to one file by any links and spellings, even if it is not there yet.
bool sameFile(const std::filesystem::path& a, const std::filesystem::path& b);
/// Throws an InputError now for a file that could not be written later, or that has none of the extensions.
void requireWritable(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions);
/// The path itself, or with -2, -3 and so on before its extension. One that `reusable` accepts does as well as
/// an unused one.
std::filesystem::path unusedPath(const std::filesystem::path& wanted,
                                 const std::function<bool(const std::filesystem::path&)>& reusable = {});
void writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace manafield
