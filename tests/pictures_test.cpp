#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/image.hpp"
#include "io/scene_writer.hpp"
#include "sim/simulation.hpp"
#include "tests/support/process.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace manafield::test {

namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class PictureFiles : public testing::Test {
protected:
    std::string path(const std::string& name) const { return (folder.path() / name).string(); }

    /// Has ffmpeg write raw pixels in the format of the name.
    void encode(const std::string& name, const std::string& pixelFormat, const std::string& size,
                const std::string& pixels, const Words& more = {}) const {
        folder.write("raw", pixels);
        Words command{"ffmpeg",    "-y",          "-f", "rawvideo", "-pixel_format",
                      pixelFormat, "-video_size", size, "-i",       "raw"};
        command.insert(command.end(), more.begin(), more.end());
        command.push_back(name);
        ASSERT_EQ(Process(command, folder.path()).wait().code, 0);
    }

    Scene sceneOf(const std::string& name, bool invert) const {
        folder.write("a.toml", fmt::format("fill = [{{shape = 'image', count = 99, path = '{}'}}]", name));
        return openScene(path("a.toml"), Words{fmt::format("fill.0.invert={}", invert)});
    }

    std::vector<std::uint8_t> weights(const std::string& name, bool invert = false) const {
        const Fill fill = sceneOf(name, invert).fills.at(0);
        return fill.picture->density(fill.invert).weights();
    }

    ScratchFolder folder;
};

TEST_F(PictureFiles, AreTurnedUprightInAllEightOrientations) {
    // Blocks of 8 x 8 pixels, which a JPEG keeps apart, in the shades 0 1 2 over 3 4 5.
    std::string pixels;
    for (int i = 0; i < 24 * 16; ++i)
        pixels += static_cast<char>(50 * (i % 24 / 8 + 3 * (i / 24 / 8)));
    for (const char* name : {"plain.jpg", "plain.png"})
        encode(name, "gray", "24x16", pixels);
    const auto shades = [&](const std::string& file) {
        folder.write("turned", file);
        const Image image = readImage(path("turned"), 1);
        std::string rows;
        for (int y = 4; y < image.size.y; y += 8, rows += ' ')
            for (int x = 4; x < image.size.x; x += 8)
                rows += std::to_string((*(image.pixels.begin() + (y * image.size.x + x)) + 25) / 50);
        return rows;
    };
    const std::array upright{"012 345 ",  "012 345 ",  "210 543 ",  "543 210 ",  "345 012 ",
                             "03 14 25 ", "30 41 52 ", "52 41 30 ", "25 14 03 ", "012 345 "};
    for (std::size_t code = 0; code < upright.size(); ++code) {
        const auto byte = static_cast<char>(code);
        for (const std::string& exif : {"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + byte + "\0\0"s,
                                        "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + byte + "\0\0\0"s}) {
            EXPECT_EQ(shades(folder.read("plain.jpg").insert(2, "\xFF\xE1\0\x1E"s + "Exif\0\0"s + exif)),
                      upright.at(code));
            EXPECT_EQ(shades(folder.read("plain.png").insert(33, "\0\0\0\x16"s + "eXIf" + exif + "sum.")),
                      upright.at(code));
        }
    }
    EXPECT_EQ(shades(folder.read("plain.jpg").insert(2, "\xFF\xE1\0\x10"s + "Exif\0\0MM\0*\xFF\xFF\xFF\xFF"s)),
              upright[0]);
}

TEST_F(PictureFiles, OfTheDocumentedFormatsAreReadAndNoOthersWhateverTheirName) {
    for (const char* name : {"a.png", "a.bmp", "a.gif", "a.tga"}) {
        encode(name, "gray", "2x1", "\0\xFF"s);
        EXPECT_THAT(weights(name), ElementsAre(0, testing::Ge(250))) << name;
    }
    for (const std::string& other :
         {"P5 1 1 255 \xFF"s, "P5 2 1 65535 \xFF\xFF\xFF\xFF"s, "P6 1 1 255 \xFF\xFF\xFF"s,
          "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x81"s,
          "8BPS\0\x01\0\0\0\0\0\0\0\x03\0\0\0\x01\0\0\0\x01\0\x08\0\x03"s + std::string(14, 0) + "\xFF\xFF\xFF",
          "\x53\x80\xF6\x34"s + std::string(84, 0) + "PICT\0\x01\0\x01"s + std::string(8, 0) +
              "\0\x08\0\xE0\xFF\xFF\xFF"s})
        for (const char* name : {"b.png", "b.tga"}) {
            folder.write(name, other);
            EXPECT_THAT([&] { weights(name); }, ThrowsMessage<InputError>(HasSubstr("is not a PNG, JPEG")))
                << other;
        }
}

TEST_F(PictureFiles, With16BitsKeepTheirProportionsHoweverDimTheyAre) {
    encode("full.png", "gray16be", "3x1", "\0\0\x55\x55\xFF\xFF"s);
    EXPECT_THAT(weights("full.png"), ElementsAre(0, 85, 255));
    EXPECT_THAT(weights("full.png", true), ElementsAre(255, 170, 0));
    encode("dim.png", "gray16be", "3x1", "\0\0\0\x0A\0\x1E"s);
    EXPECT_THAT(weights("dim.png"), ElementsAre(0, 85, 255));
    encode("clear.png", "rgba64be", "2x1", std::string(14, '\xFF') + "\x55\x55");
    EXPECT_THAT(weights("clear.png"), ElementsAre(255, 85));
}

TEST_F(PictureFiles, FillALogoOnAnyGroundAndNeverWhatIsTransparent) {
    for (const auto& [logo, ground] :
         {std::pair<std::uint8_t, std::uint8_t>{0, 0}, {0, 255}, {255, 0}, {255, 255}})
        for (const bool invert : {false, true}) {
            writePng(path("clear.png"), {{3, 1}, {logo, 255, logo, 100, ground, 0}, 2});
            EXPECT_THAT(weights("clear.png", invert), ElementsAre(255, 100, 0));
        }
    writePng(path("nearly.png"), {{3, 1}, {0, 255, 2, 255, 0, 0}, 2});
    EXPECT_THAT(weights("nearly.png"), ElementsAre(255, 255, 0));
    writePng(path("both.png"), {{4, 1}, {0, 255, 55, 255, 255, 255, 0, 0}, 2});
    EXPECT_THAT(weights("both.png"), ElementsAre(0, 55, 255, 0));
    EXPECT_THAT(weights("both.png", true), ElementsAre(255, 200, 0, 0));

    writePng(path("white.png"), {{1, 1}, {255}, 1});
    EXPECT_THAT([&] { weights("white.png", true); }, ThrowsMessage<InputError>(HasSubstr("all white")));
    writePng(path("none.png"), {{1, 1}, {255, 0}, 2});
    EXPECT_THAT([&] { weights("none.png"); }, ThrowsMessage<InputError>(HasSubstr("all transparent")));
}

TEST_F(PictureFiles, StayInvertedInASaveAndInASceneWhosePictureIsGone) {
    writePng(path("logo.png"), {{3, 1}, {0, 255, 255, 255, 0, 0}, 2});
    const Snapshot original = Simulation(sceneOf("logo.png", true), {}).snapshot();
    for (const Particle& particle : original.particles)
        ASSERT_LT(Torus().pointOf(particle.place).x, 1600.0 / 3);
    writeSave(path("a.mfsave"), original);
    std::filesystem::remove(path("logo.png"));
    writeScene(path("b.toml"), openScene(path("a.mfsave")));
    for (const char* name : {"a.mfsave", "b.toml"})
        EXPECT_EQ(Simulation(openScene(path(name)), {}).snapshot().hash(), original.hash()) << name;
}

} // namespace

} // namespace manafield::test
