#include "core/errors.hpp"
#include "io/scene_writer.hpp"
#include "platform/output_file.hpp"
#include "tests/support/process.hpp"

#include <gmock/gmock.h>

namespace manafield::test {

namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

TEST(OutputFiles, AreWrittenThroughLinksThatLeadToNoFileYet) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder.path() / "far");
    std::filesystem::create_symlink("far/b", folder.path() / "a");
    std::filesystem::create_symlink("c", folder.path() / "far/b");
    writeFile(folder.path() / "a", "text");
    EXPECT_EQ(folder.read("far/c"), "text");
    EXPECT_TRUE(is_symlink(folder.path() / "a") && is_symlink(folder.path() / "far/b"));
    std::filesystem::create_symlink("loop", folder.path() / "loop");
    EXPECT_THROW(writeFile(folder.path() / "loop", ""), InputError);
}

TEST(OutputFiles, SweepAwayAbandonedPartsButNoneThatIsBeingWritten) {
    const ScratchFolder folder;
    PartFile busy(folder.path(), PartFile::Naming::atOnce);
    busy.write("busy");
    for (const char* name : {".manafield-a1B2c3.part", "mine.part", ".manafield-notes.part"})
        folder.write(name, "");
    writeFile(folder.path() / "a", "");
    EXPECT_THAT(folder.names(), UnorderedElementsAre("a", "mine.part", ".manafield-notes.part",
                                                     busy.path().filename().string()));
    busy.become(folder.path() / "a");
    EXPECT_EQ(folder.read("a"), "busy");
    EXPECT_EQ(folder.names().size(), 3);
}

TEST(OutputFiles, KeepThePermissionsOfTheFileThatTheyReplace) {
    const ScratchFolder folder;
    folder.write("a.toml", "# private");
    const auto owner = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
    permissions(folder.path() / "a.toml", owner);
    writeScene(folder.path() / "a.toml", {});
    for (const char* name : {"a.toml", "a.old.toml"})
        EXPECT_EQ(status(folder.path() / name).permissions(), owner) << name;
}

TEST(SceneFiles, WithCommentsAreKeptBesideTheNewOneUnderAnUnusedName) {
    const ScratchFolder folder;
    folder.write("a.toml", "description = 'No #1'\ngizmo = [{name = \"\\\"#\"}]");
    EXPECT_EQ(writeScene(folder.path() / "a.toml", {}), std::nullopt);
    const std::string unfinished = "description = \"oops\nseed = 2 # mine";
    for (const auto& [text, kept] :
         {std::pair{"# notes", "a.old.toml"}, {unfinished.c_str(), "a.old-2.toml"}}) {
        folder.write("a.toml", text);
        EXPECT_THAT(writeScene(folder.path() / "a.toml", {}), testing::Optional(HasSubstr(kept)));
    }
    EXPECT_EQ(folder.read("a.toml"), "format = 1\n");
    EXPECT_EQ(folder.read("a.old.toml"), "# notes");
    EXPECT_EQ(folder.read("a.old-2.toml"), unfinished);
    EXPECT_EQ(folder.names().size(), 3);
}

} // namespace

} // namespace manafield::test
