// The fills' pictures and tables inside a save, so that it opens when their files are gone.
#pragma once

#include "io/fill_files.hpp"
#include "io/save_blocks.hpp"

namespace manafield {

class SavedFills {
public:
    /// What stands for the fill's path in the save's scene.
    std::string add(const Fill& fill);
    void appendTo(std::string& content) const;

    /// Of all the blocks that are left.
    static FillSource read(Blocks& blocks);

private:
    /// One for each picture or table.
    std::vector<Fill> fills_;
};

} // namespace manafield
